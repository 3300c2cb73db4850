"""`npm run format [-- PATH...]`: formats the C and web sources, or some of them, in place."""

from __future__ import annotations

import sys
from collections.abc import Sequence

from .install import CLANG_FORMAT, set_up
from .project import npm_program, run, run_main, source_files


def clang_format(flags: Sequence[str], below: Sequence[str] = ()) -> None:
    if files := source_files(".c", ".h", below=below):
        run([CLANG_FORMAT.name, *flags, *files])


def prettier(flags: Sequence[str], below: Sequence[str] = ()) -> None:
    if files := source_files(".js", ".mjs", ".ts", ".css", ".html", below=below):
        run([npm_program("prettier"), "--log-level=warn", *flags, *files])


def main() -> None:
    set_up([CLANG_FORMAT])
    clang_format(["-i"], below=sys.argv[1:])
    prettier(["--write"], below=sys.argv[1:])


if __name__ == "__main__":
    run_main(main)
