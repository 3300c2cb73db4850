"""Drives CMake, which alone decides what is stale."""

from __future__ import annotations

import os
import shutil
from pathlib import Path

from .install import paths_in
from .project import CMAKE_BUILD, ROOT, run


def emscripten_environment() -> dict[str, str]:
    """Debian's emcc needs Debian's Node modules, which only Debian's Node finds unaided."""
    env = dict(os.environ)
    if Path(shutil.which("emcc") or "").resolve().is_relative_to("/usr"):
        env["NODE_PATH"] = os.pathsep.join([*paths_in("NODE_PATH"), "/usr/share/nodejs"])
    return env


def is_configured() -> bool:
    # A failed configuration leaves a cache, but nothing to build with.
    return any((CMAKE_BUILD / name).exists() for name in ("Makefile", "build.ninja"))


def build(*extra_targets: str) -> None:
    """Brings the site, and any further targets, up to date."""
    env = emscripten_environment()
    folder = CMAKE_BUILD.relative_to(ROOT)
    if not is_configured():
        settings = ["-DCMAKE_BUILD_TYPE=Release", "-DCMAKE_TARGET_MESSAGES=OFF"]
        run(["emcmake", "cmake", "-S", ".", "-B", folder, *settings], env=env)
    jobs = str(os.cpu_count() or 1)
    run(["cmake", "--build", folder, "-j", jobs, "--target", "all", *extra_targets], env=env)
