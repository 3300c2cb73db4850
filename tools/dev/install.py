"""Finds out which system and npm packages are missing, and installs them."""

from __future__ import annotations

import contextlib
import json
import os
import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .compiler import CLANG_VERSION, borrows_clang
from .project import ROOT, Failure, paths_in, run, version_of

SYSTEM_PREFIXES = ["/usr", "/usr/local", "/opt/homebrew", "/opt/local"]
CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


@dataclass(frozen=True)
class Requirement:
    name: str
    debian_package: str
    is_present: Callable[[], bool]


def program(name: str, command: str, debian_package: str = "") -> Requirement:
    return Requirement(name, debian_package or command, lambda: bool(shutil.which(command)))


def llvm_program(name: str) -> Requirement:
    return program(f"{name}-{CLANG_VERSION}", f"{name}-{CLANG_VERSION}")


def lent_to_emscripten(name: str, command: str, debian_package: str) -> Requirement:
    return Requirement(
        f"{name} {CLANG_VERSION}",
        f"{debian_package}-{CLANG_VERSION}",
        lambda: not borrows_clang() or bool(shutil.which(f"{command}-{CLANG_VERSION}")),
    )


def find_header(header: str) -> Path | None:
    prefixes = paths_in("CMAKE_PREFIX_PATH") + SYSTEM_PREFIXES
    folders = paths_in("CMAKE_INCLUDE_PATH") + [f"{prefix}/include" for prefix in prefixes]
    candidates = (Path(folder, header) for folder in folders)
    return next((file for file in candidates if file.is_file()), None)


def headers(name: str, header: str, debian_package: str) -> Requirement:
    return Requirement(f"the {name} headers", debian_package, lambda: bool(find_header(header)))


def find_chromium() -> str | None:
    chosen = os.environ.get("CHROMIUM")
    if chosen and not shutil.which(chosen):
        raise Failure(f"CHROMIUM is set to {chosen}, which is not a program.")
    return next(filter(None, map(shutil.which, [chosen] if chosen else CHROMIUM_NAMES)), None)


# Debian's packages of these are too old, so they are asked for and never installed.
CURRENT_TOOLS = [
    ("Node.js", "node", (26,), "https://nodejs.org"),
    ("CMake", "cmake", (4, 4), "https://cmake.org/download"),
]
STB = headers("stb", "stb/stb_image.h", "libstb-dev")
BUILD_TOOLS = [
    program("Emscripten", "emcc", "emscripten"),
    lent_to_emscripten("Clang", "clang", "clang"),
    lent_to_emscripten("LLD", "wasm-ld", "lld"),
    lent_to_emscripten("LLVM", "llvm-nm", "llvm"),
    program("Make", "make"),
    headers("cglm", "cglm/cglm.h", "libcglm-dev"),
    STB,
]
CHROMIUM = Requirement("Chromium", "chromium", lambda: bool(find_chromium()))
ASSIMP = program("Assimp", "assimp", "assimp-utils")
CLANG_FORMAT = llvm_program("clang-format")
CLANG_TIDY = llvm_program("clang-tidy")
LINTERS = [CLANG_FORMAT, CLANG_TIDY, *(program(name, name) for name in ("gcc", "flake8", "mypy"))]


def missing_among(requirements: Sequence[Requirement]) -> list[Requirement]:
    return [requirement for requirement in requirements if not requirement.is_present()]


def names_of(requirements: Sequence[Requirement]) -> str:
    return ", ".join(requirement.name for requirement in requirements)


def ask_to_install(missing: Sequence[Requirement]) -> Failure:
    packages = " ".join(requirement.debian_package for requirement in missing)
    return Failure(
        f"Please install {names_of(missing)}, then try again. "
        f"Debian's packages for them are: {packages}"
    )


def install_system_packages(requirements: Sequence[Requirement]) -> None:
    missing = missing_among(requirements)
    if not missing:
        return
    packages = [requirement.debian_package for requirement in missing]
    if not shutil.which("apt-get"):
        raise ask_to_install(missing)
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    if sudo and not shutil.which("sudo"):
        raise Failure(
            f"Missing {names_of(missing)}, and there is no sudo. "
            f"As root, run: apt-get install {' '.join(packages)}"
        )

    print(f"Installing {names_of(missing)}: {' '.join([*sudo, 'apt-get install', *packages])}")
    env = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    # One unreachable third-party source fails the update, yet Debian's own lists may be fine.
    with contextlib.suppress(Failure):
        run([*sudo, "apt-get", "update"], env=env)
    run([*sudo, "apt-get", "install", "--yes", "--no-install-recommends", *packages], env=env)
    if still_missing := missing_among(missing):
        raise Failure(f"Still cannot find {names_of(still_missing)} after installing.")
    install_system_packages(requirements)  # Only now is it known whether Emscripten needs Clang.


def require_current_tools() -> None:
    for name, command, oldest, address in CURRENT_TOOLS:
        version = version_of(command) if shutil.which(command) else ()
        if version < oldest:
            found = f"this is {dotted(version)}" if version else "there is none"
            raise Failure(
                f"Plinth needs {name} {dotted(oldest)} or newer, and {found}. "
                f"Install it from {address} and put it first on PATH."
            )


def dotted(version: Sequence[int]) -> str:
    return ".".join(map(str, version))


def locked_packages(lock_file: Path) -> dict[str, dict[str, Any]]:
    packages = json.loads(lock_file.read_bytes())["packages"]
    return {path: package for path, package in packages.items() if path}


def npm_packages_match_lock(folder: Path) -> bool:
    """Compares the lock file with npm's own record of what it has installed."""
    try:
        wanted = locked_packages(folder / "package-lock.json")
        installed = locked_packages(folder / "node_modules" / ".package-lock.json")
    except (OSError, ValueError):
        return False
    return installed.keys() <= wanted.keys() and all(
        installed[path].get("version") == package.get("version")
        if path in installed
        else package.get("optional", False)  # Such as binaries for other platforms.
        for path, package in wanted.items()
    )


def install_npm_packages(folder: Path) -> None:
    if not npm_packages_match_lock(folder):
        print(f"Installing the npm packages of {(folder / 'package.json').relative_to(ROOT)}")
        # No package needs its scripts, and ours would come back here. Inside `npm install --global`
        # or `npm pack --dry-run`, those flags are inherited.
        flags = ["--ignore-scripts", "--global=false", "--dry-run=false", "--no-audit", "--no-fund"]
        run(["npm", "ci", "--include=dev", *flags], folder)


def set_up(requirements: Sequence[Requirement]) -> None:
    """Makes sure of Node and CMake, of the system packages and of the project's npm packages."""
    require_current_tools()
    install_system_packages(requirements)
    install_npm_packages(ROOT)
