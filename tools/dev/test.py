"""`npm test [-- PATH... --NODE_FLAG...]`: sets up, builds and runs the tests, or some of them."""

from __future__ import annotations

import os
import sys

from .build import build
from .install import ASSIMP, BUILD_TOOLS, CHROMIUM, find_chromium, set_up
from .project import Failure, run, run_main, source_files


def main() -> None:
    flags = [argument for argument in sys.argv[1:] if argument.startswith("-")]
    paths = [argument for argument in sys.argv[1:] if argument not in flags] or ["tests"]
    tests = source_files(".test.js", below=paths)
    if not tests:
        raise Failure(f"There are no tests in {', '.join(paths)}")
    set_up([*BUILD_TOOLS, CHROMIUM, ASSIMP])
    build("sanitized")
    env = {**os.environ, "CHROMIUM": find_chromium() or ""}
    run(["node", "--test", "--test-concurrency=2", "--test-reporter=spec", *flags, *tests], env=env)


if __name__ == "__main__":
    run_main(main)
