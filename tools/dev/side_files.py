"""Decides which files beside the models may be served: the MTLs and images that they refer to.

A model is a stranger's text, so a reference is never taken as an absolute path, and never leads
to a hidden folder, to another kind of file, or through a symbolic link to somewhere else.
"""

from __future__ import annotations

import os
import posixpath
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path

from .models import OBJ_ENDINGS, is_inside
from .references import IMAGE_ENDINGS, SIDE_FILE_ENDINGS, block_count, names_in, names_in_block

# Where an image usually is when its reference gives no usable folder.
TEXTURE_FOLDERS = ("textures", "../textures")


def fold(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def has_ending(path: str | Path, endings: str | tuple[str, ...]) -> bool:
    return str(path).lower().endswith(endings)


def descend(folder: Path, names: Sequence[str]) -> Path | None:
    """The file at the end of a path, ignoring case and Unicode normal form."""
    path = folder
    try:
        for name in names:
            if not os.path.lexists(path / name):
                name = min(entry for entry in os.listdir(path) if fold(entry) == fold(name))
            path /= name
    except (OSError, ValueError):
        return None
    return path if os.path.isfile(path) else None


def follow(folder: Path, reference: str) -> Path | None:
    """The side file that a relative reference leads to, if it is safe to serve."""
    names = posixpath.normpath(reference).split("/")
    climbs = names.count("..")
    base = Path(os.path.normpath(folder.joinpath(*names[:climbs])))
    if any(name.startswith(".") for name in names[climbs:-1]):
        return None
    file = descend(base, names[climbs:])
    if file and is_inside(file, base) and has_ending(file.resolve(), SIDE_FILE_ENDINGS):
        return file
    return None


def resolve(folder: Path, reference: str) -> Path | None:
    """Tries a reference in the viewer's order: as written, then ever shorter tails of it."""
    names = [name for name in reference.split("/") if name]
    attempts = ["/".join(names[start:]) for start in range(len(names))]
    if has_ending(reference, IMAGE_ENDINGS):
        attempts += [f"{usual}/{names[-1]}" for usual in TEXTURE_FOLDERS]
    return next(filter(None, (follow(folder, attempt) for attempt in attempts)), None)


def libraries_in_block(model: Path, index: int) -> list[Path]:
    names = [name for name in names_in_block(model, index) if has_ending(name, ".mtl")]
    found = [resolve(model.parent, name) for name in names]
    if index == 0 and not (found and all(found)):
        # An MTL renamed along with its OBJ.
        stem = model.name[:model.name.lower().rindex(".obj")]
        found.append(follow(model.parent, f"{stem}.mtl"))
    return [library for library in found if library]


def libraries_of(named: Sequence[Path]) -> Iterator[tuple[Path, Path]]:
    """Each MTL with its model's folder. Every model's head is read before any model's body."""
    yield from ((file, file.parent) for file in named if has_ending(file, ".mtl"))
    blocks = {file: block_count(file) for file in named if has_ending(file, OBJ_ENDINGS)}
    for index in range(max(blocks.values(), default=0)):
        for model, count in blocks.items():
            if index < count:
                yield from ((found, model.parent) for found in libraries_in_block(model, index))


def referred_files(named: Sequence[Path], file_name: str) -> Iterator[Path]:
    """The MTLs that the named files refer to, and those of their images that have this name."""
    wanted = fold(file_name)
    for library, model_folder in libraries_of(named):
        yield library
        for name in names_in(library):
            if fold(posixpath.basename(name)) == wanted:
                found = (resolve(folder, name) for folder in (library.parent, model_folder))
                yield from filter(None, found)


def find_side_file(named: Sequence[Path], requested: Path) -> Path | None:
    """The file to send for an absolute path that the viewer made from a reference, if any."""
    if not has_ending(requested, SIDE_FILE_ENDINGS):
        return None
    # The disk is asked first, so that a missing file costs no search through the models.
    folders = (".", *TEXTURE_FOLDERS) if has_ending(requested, IMAGE_ENDINGS) else (".",)
    places = (Path(os.path.normpath(requested.parent / name / requested.name)) for name in folders)
    file = next(filter(None, (descend(Path("/"), place.parts[1:]) for place in places)), None)
    if file is None:
        return None
    return next((found for found in referred_files(named, file.name) if found.samefile(file)), None)
