"""`npm run lint [-- CHECK...]`: runs every linter and type checker, or the named ones."""

from __future__ import annotations

import sys
from collections.abc import Callable

from .build import build
from .format import clang_format, prettier
from .install import BUILD_TOOLS, LINTERS, install_npm_packages, set_up
from .project import (
    CMAKE_BUILD, ROOT, Failure, npm_program, run, run_main, source_files, version_of
)
from .tidy import clang_tidy

OLDEST_GCC = 16
# These need neither GL nor Emscripten.
PORTABLE_FOLDERS = ["src/core", "src/formats", "src/mesh", "src/analysis"]


def compile_with_gcc() -> None:
    """Clang lets some things pass that other compilers of C23 refuse."""
    if version_of("gcc") < (OLDEST_GCC,):
        raise Failure(f"This check needs GCC {OLDEST_GCC} or newer.")
    build()  # It copies the libraries' headers.
    flags = ["-std=gnu23", "-fsyntax-only", "-Wall", "-Werror", "-Isrc"]
    headers = f"-isystem{CMAKE_BUILD / 'generated'}"
    run(["gcc", *flags, headers, *source_files(".c", below=PORTABLE_FOLDERS)])


def check_types(project: str) -> None:
    run([npm_program("tsc"), "--project", project])


def check_benchmark_types() -> None:
    install_npm_packages(ROOT / "tools" / "bench")
    check_types("tools/bench")


CHECKS: dict[str, Callable[[], None]] = {
    "clang-format": lambda: clang_format(["--dry-run", "--Werror"]),
    "clang-tidy": clang_tidy,
    "gcc": compile_with_gcc,
    "prettier": lambda: prettier(["--check"]),
    "eslint": lambda: run([npm_program("eslint"), "--max-warnings=0", "."]),
    "tsc-page": lambda: check_types("tsconfig.json"),
    "tsc-worker": lambda: check_types("tsconfig.worker.json"),
    "tsc-tools": lambda: check_types("tsconfig.tools.json"),
    "tsc-samples": lambda: check_types("tools/samples/tsconfig.json"),
    "tsc-cli": lambda: check_types("tsconfig.cli.json"),
    "tsc-bench": check_benchmark_types,
    "flake8": lambda: run(["flake8", *source_files(".py")]),
    "mypy": lambda: run(["mypy"]),
}


def passes(name: str) -> bool:
    print(f"== {name}", flush=True)
    try:
        CHECKS[name]()
    except Failure as failure:
        print(failure)
        return False
    return True


def main() -> None:
    names = sys.argv[1:] or list(CHECKS)
    if unknown := [name for name in names if name not in CHECKS]:
        raise Failure(f"There is no check {unknown[0]}. Choose from: {', '.join(CHECKS)}")
    set_up([*BUILD_TOOLS, *LINTERS])
    if failed := [name for name in names if not passes(name)]:
        raise Failure(f"These checks failed: {', '.join(failed)}")
    print("Every check passed.")


if __name__ == "__main__":
    run_main(main)
