"""Drives CMake, which alone decides what is stale."""

from __future__ import annotations

import os

from .compiler import emscripten_environment
from .project import CMAKE_BUILD, ROOT, run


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
