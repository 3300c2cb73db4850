"""Where things are in the checkout, and how the development commands run programs."""

from __future__ import annotations

import os
import re
import shlex
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
CMAKE_BUILD = BUILD / "cmake"
SITE = BUILD / "site"

NOT_SOURCE = (BUILD, ROOT / "tests" / "cases")
EXIT_INTERRUPTED = 130


class Failure(Exception):
    """A problem that the user can act on. It is shown without a traceback."""


def run(
    command: Sequence[str | Path], folder: Path = ROOT, env: Mapping[str, str] | None = None
) -> None:
    words = [str(word) for word in command]
    sys.stdout.flush()
    status = subprocess.run(words, cwd=folder, env=env).returncode
    if status != 0:
        shown = shlex.join(words[:4]) + (" ..." if len(words) > 4 else "")
        raise Failure(f"`{shown}` failed with status {status}.")


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


def version_of(program: str) -> tuple[int, ...]:
    found = re.search(r"\d+(\.\d+)+", output_of(program, "--version"))
    if not found:
        raise Failure(f"`{program} --version` gives no version.")
    return tuple(map(int, found[0].split(".")))


def paths_in(variable: str) -> list[str]:
    return [path for path in os.environ.get(variable, "").split(os.pathsep) if path]


def npm_program(name: str) -> Path:
    return ROOT / "node_modules" / ".bin" / name


def run_main(main: Callable[[], None]) -> None:
    try:
        main()
    except Failure as failure:
        sys.exit(f"error: {failure}")
    except KeyboardInterrupt:
        sys.exit(EXIT_INTERRUPTED)


def walk(folder: Path, skipped: Sequence[Path] = ()) -> Iterator[Path]:
    """The files below a folder in order of name, without hidden ones and npm packages."""
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(
            name for name in folders
            if not name.startswith(".")
            and name != "node_modules"
            and Path(parent, name) not in skipped
        )
        yield from (Path(parent, name) for name in sorted(files) if not name.startswith("."))


def source_files(*endings: str, below: Sequence[str] = ()) -> list[Path]:
    """The project's own files with these endings, relative to the root.

    `below` narrows them to some files and folders.
    """
    scopes = [ROOT / path for path in below] or [ROOT]
    return [
        file.relative_to(ROOT)
        for file in walk(ROOT, NOT_SOURCE)
        if file.name.endswith(endings) and any(map(file.is_relative_to, scopes))
    ]
