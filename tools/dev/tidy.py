"""Runs clang-tidy on the C sources as Emscripten compiles them."""

from __future__ import annotations

import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .build import build
from .install import CLANG_TIDY
from .project import BUILD, CMAKE_BUILD, ROOT, Failure, output_of, source_files

DATABASE_NAME = "compile_commands.json"


def write_database() -> Path:
    """Keeps one of CMake's commands for each file: clang-tidy would check a file once for each."""
    commands = json.loads((CMAKE_BUILD / DATABASE_NAME).read_bytes())
    # Sanitized builds keep their assertions, from which the analyzer learns what cannot happen.
    commands.sort(key=lambda entry: "-fsanitize" in entry["command"])
    one_each = {entry["file"]: entry for entry in commands}
    folder = BUILD / "tidy"
    folder.mkdir(exist_ok=True)
    (folder / DATABASE_NAME).write_text(json.dumps(list(one_each.values())))
    return folder


def implicit_emcc_flags() -> list[str]:
    sysroot = Path(output_of("em-config", "CACHE"), "sysroot")
    return [
        "--target=wasm32-unknown-emscripten",
        f"--sysroot={sysroot}",
        f"-isystem{sysroot / 'include' / 'compat'}",
        "-msimd128",
        "-fno-sanitize=all",
        "-Wno-unused-command-line-argument",
    ]


def clang_tidy() -> None:
    build()  # Some headers are generated.
    command = [CLANG_TIDY.name, "--quiet", f"-p={write_database()}"]
    command += [f"--extra-arg={flag}" for flag in implicit_emcc_flags()]

    def passes(file: Path) -> bool:
        result = subprocess.run([*command, str(file)], cwd=ROOT, capture_output=True, text=True)
        if result.returncode != 0:
            print(result.stdout or result.stderr, end="", flush=True)
        return result.returncode == 0

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        failed = list(pool.map(passes, source_files(".c", below=["src", "tests"]))).count(False)
    if failed:
        raise Failure(f"clang-tidy found problems in {failed} of the files.")
