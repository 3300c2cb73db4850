"""npm's `prepare` script: builds what the package ships, for `npm pack` or an install from git.

It runs inside other people's installs, so it never installs a system package.
"""

from __future__ import annotations

import os
import sys
from pathlib import Path

from .build import build
from .install import BUILD_TOOLS, ask_to_install, missing_among, set_up
from .project import ROOT, run, run_main


def is_installing_own_dependencies() -> bool:
    """Whether this is a plain `npm ci` or `npm install` in the checkout, which needs no build.

    An install from git does one of those in its clone too, and then runs this script again.
    """
    return (
        os.environ.get("npm_command") in ("ci", "install", "install-ci-test", "install-test")
        and os.environ.get("npm_config_global") != "true"
        and Path(os.environ.get("npm_config_local_prefix", "/")).resolve() == ROOT
    )


def main() -> None:
    if is_installing_own_dependencies():
        return
    # The output of `npm pack --json` has to stay JSON.
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    if missing := missing_among(BUILD_TOOLS):
        raise ask_to_install(missing)
    set_up([])
    build()
    run(["node", "tools/build-types.js"])


if __name__ == "__main__":
    run_main(main)
