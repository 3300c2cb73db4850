"""Turns the command line's files and folders into the files to open."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path

from .project import Failure, walk

OBJ_ENDINGS = (".obj", ".obj.gz")
MODEL_ENDINGS = (*OBJ_ENDINGS, ".zip")


def is_inside(file: Path, folder: Path) -> bool:
    """Whether a file lies below a folder once symbolic links are followed."""
    return Path(os.path.realpath(file)).is_relative_to(os.path.realpath(folder))


def models_in(folder: Path) -> list[Path]:
    models = [
        file for file in walk(folder)
        if file.name.lower().endswith(MODEL_ENDINGS) and file.is_file() and is_inside(file, folder)
    ]
    if not models:
        raise Failure(f"There is no model ({', '.join(MODEL_ENDINGS)}) in {folder}")
    return models


def expand_arguments(arguments: Iterable[Path]) -> list[Path]:
    """Absolute paths, each once, in the order given."""
    files: list[Path] = []
    for argument in arguments:
        path = Path(os.path.abspath(argument))
        if path.is_dir():
            files += models_in(path)
        elif path.is_file():
            files.append(path)
        else:
            raise Failure(f"There is no file or folder {argument}")
    return list(dict.fromkeys(files))
