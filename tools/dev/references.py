"""Reads the names of the MTL files and images that an OBJ or MTL file mentions.

Files are read a block at a time, on demand, so that a huge model costs only as much as is needed
to find a name.
"""

from __future__ import annotations

import codecs
import functools
import gzip
import re
import zlib
from collections.abc import Iterator
from pathlib import Path

IMAGE_ENDINGS = (
    ".avif", ".bmp", ".dib", ".gif", ".jpeg", ".jpg", ".png", ".tga", ".webp",
    # The viewer cannot decode these, and needs them to say so.
    ".dds", ".exr", ".hdr", ".ktx2", ".psd", ".tif", ".tiff",
)
SIDE_FILE_ENDINGS = (".mtl", *IMAGE_ENDINGS)

BLOCK_BYTES = 1 << 20
LONGEST_STATEMENT = 4096
# The viewer may be told to read names in any of these; only a reading that names a file counts.
LEGACY_ENCODINGS = ("cp1252", "cp1250", "cp1251", "gb18030", "big5", "cp932", "cp949")

STATEMENT = re.compile(
    rb"^[ \t]*(?:mtllib|map_\w+|bump|norm|disp|decal|refl)[ \t]+(.{1,%d})" % LONGEST_STATEMENT,
    re.IGNORECASE | re.MULTILINE,
)
NUMBER = r"\s+[-+.\d][-+.,\de]*"
MAP_OPTIONS = re.compile(
    rf"^(?:-(?:[ost](?:{NUMBER}){{1,3}}|mm(?:{NUMBER}){{1,2}}|\w+\s+\S+)\s+)*", re.IGNORECASE
)
# Names may hold spaces, so it is the ending that tells where one stops.
NAME = re.compile(
    rf"""[\s"']*(.+?(?:{'|'.join(map(re.escape, SIDE_FILE_ENDINGS))}))(?![^\s"'#\0])""",
    re.IGNORECASE,
)


def is_compressed(file: Path) -> bool:
    return file.suffix.lower() == ".gz"


def block_count(file: Path) -> int:
    """A compressed file has only its head: reaching a later block means inflating all before."""
    if not file.is_file():
        return 0
    return 1 if is_compressed(file) else file.stat().st_size // BLOCK_BYTES + 1


def read_block(file: Path, index: int) -> bytes:
    """A block and the statement that runs over its end, with UTF-16 turned into UTF-8."""
    with gzip.open(file) if is_compressed(file) else open(file, "rb") as stream:
        mark = stream.read(2)
        stream.seek(index * BLOCK_BYTES)
        block: bytes = stream.read(BLOCK_BYTES + LONGEST_STATEMENT)
    if mark in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        block = (block if index == 0 else mark + block).decode("utf-16", "replace").encode()
    return block.removeprefix(codecs.BOM_UTF8)


def readings_of(text: bytes) -> list[str]:
    try:
        return [text.decode()]
    except UnicodeDecodeError:
        return [text.decode(encoding, "replace") for encoding in LEGACY_ENCODINGS]


def names_in_statement(arguments: str) -> Iterator[str]:
    rest = MAP_OPTIONS.sub("", arguments)
    while match := NAME.match(rest):
        yield match[1].replace("\\", "/")
        rest = rest[match.end():]
        if rest.lstrip("\"' \t").startswith("#"):
            return


@functools.lru_cache(maxsize=1 << 16)
def names_in_version(file: Path, index: int, _modified: int) -> list[str]:
    block = read_block(file, index)
    # Nearly every block of a model is only numbers, and this is far quicker than the pattern.
    if file.suffix.lower() != ".mtl" and b"mtllib" not in block.lower():
        return []
    lines = re.sub(rb"\r\n?", b"\n", block).replace(b"\\\n", b" ")
    return list(dict.fromkeys(
        name
        for arguments in STATEMENT.findall(lines)
        for reading in readings_of(arguments)
        for name in names_in_statement(reading)
    ))


def names_in_block(file: Path, index: int) -> list[str]:
    """The names in one block of the file as it is now, with forward slashes."""
    try:
        return names_in_version(file, index, file.stat().st_mtime_ns)
    except (OSError, EOFError, zlib.error):
        return []  # The viewer reads the same file, and reports what is wrong with it.


def names_in(file: Path) -> Iterator[str]:
    for index in range(block_count(file)):
        yield from names_in_block(file, index)
