#!/usr/bin/env python3
"""Installs what is missing, builds Plinth, serves it on 127.0.0.1 and opens it in a browser."""

from __future__ import annotations

import argparse
import os
import sys

from tools.dev.build import build
from tools.dev.install import BUILD_TOOLS, set_up
from tools.dev.project import ROOT, SITE, Failure, run_main


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "paths", nargs="*", metavar="FILE_OR_FOLDER",
        help="models to open in place of the demo, and any further MTL files or images",
    )
    parser.add_argument(
        "--port", type=int, metavar="N", help="the port to listen on (default: a free one)"
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument("--build-only", action="store_true", help="stop after the build")
    return parser.parse_intermixed_args()


def become_plinth_view(arguments: argparse.Namespace) -> None:
    flags = [] if arguments.port is None else [f"--port={arguments.port}"]
    if arguments.no_browser:
        flags.append("--no-browser")
    sys.stdout.flush()
    os.execvp("node", ["node", ROOT / "cli" / "plinth.js", "view", *flags, "--", *arguments.paths])


def main() -> None:
    arguments = parse_arguments()
    # A slip of the keyboard should not cost a first build.
    for path in arguments.paths:
        if not os.path.exists(path):
            raise Failure(f"There is no file or folder {path}")
    set_up(BUILD_TOOLS)
    build()
    if arguments.build_only:
        print(f"The site is in {SITE}")
    else:
        become_plinth_view(arguments)


if __name__ == "__main__":
    run_main(main)
