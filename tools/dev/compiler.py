"""Sets Emscripten up to compile C23."""

from __future__ import annotations

import functools
import os
import shutil
from pathlib import Path

from .project import paths_in, version_of

CLANG_VERSION = "22"
# Earlier ones, such as Debian 12's, come with a Clang that knows too little of C23.
FIRST_C23_EMSCRIPTEN = (3, 1, 60)


@functools.cache
def emscripten_version() -> tuple[int, ...]:
    return version_of("emcc")


def borrows_clang() -> bool:
    return bool(shutil.which("emcc")) and emscripten_version() < FIRST_C23_EMSCRIPTEN


def emscripten_environment() -> dict[str, str]:
    env = dict(os.environ)
    # Debian's emcc needs Debian's Node modules, which only Debian's Node finds unaided.
    if Path(shutil.which("emcc") or "").resolve().is_relative_to("/usr"):
        env["NODE_PATH"] = os.pathsep.join([*paths_in("NODE_PATH"), "/usr/share/nodejs"])
    if borrows_clang():
        env["EM_LLVM_ROOT"] = str(Path(shutil.which(f"clang-{CLANG_VERSION}") or "").parent)
        env["EM_LLVM_ADD_VERSION"] = env["EM_CLANG_ADD_VERSION"] = CLANG_VERSION
    return env
