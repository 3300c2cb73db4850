#!/usr/bin/env python3
"""Installs what is missing, builds Plinth, serves it on 127.0.0.1 and opens it in a browser."""

from __future__ import annotations

import argparse
import threading
import webbrowser
from pathlib import Path

from tools.dev.build import build
from tools.dev.install import BUILD_TOOLS, set_up
from tools.dev.models import expand_arguments
from tools.dev.project import SITE, run_main
from tools.dev.server import DEFAULT_PORT, listen


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "paths", nargs="*", type=Path, metavar="FILE_OR_FOLDER",
        help="models to open in place of the demo, and any further MTL files or images",
    )
    parser.add_argument(
        "--port", type=int, metavar="N",
        help=f"the port to listen on (default: the first free one from {DEFAULT_PORT})",
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument("--build-only", action="store_true", help="stop after the build")
    return parser.parse_intermixed_args()


def main() -> None:
    arguments = parse_arguments()
    files = expand_arguments(arguments.paths)
    set_up(BUILD_TOOLS)
    build()
    if arguments.build_only:
        print(f"The site is in {SITE}")
        return
    with listen(arguments.port, SITE, files) as server:
        address = server.page_address()
        print(f"Plinth is at {address}\nPress Ctrl+C to stop.", flush=True)
        if not arguments.no_browser:
            # Some browser commands return only when the browser quits.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.serve_forever()


if __name__ == "__main__":
    run_main(main)
