"""`npm run fuzz -- [--seconds N] [TARGET...]`: runs the libFuzzer targets in tests/fuzz.

They are built natively, with AddressSanitizer and UBSan. Corpora, logs and the inputs that failed
stay in build/fuzz/TARGET; `build/fuzz/TARGET/fuzzer INPUT` repeats a failure.
"""

from __future__ import annotations

import argparse
import shutil
import struct
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .compiler import CLANG_VERSION
from .install import STB, Requirement, find_header, install_system_packages, llvm_program
from .project import BUILD, ROOT, Failure, output_of, run, run_main, source_files, walk

AT_ONCE = 2
MOST_INPUT_BYTES = 4096
SOURCES = ROOT / "tests" / "fuzz"
SHARED_SOURCES = [
    "src/core",
    "src/formats",
    "src/mesh",
    "src/analysis",
    "src/scene/tessellation.c",
    "tests/fuzz/harness.c",
]
OUTPUT = BUILD / "fuzz"

# Each target, with the endings of the files in tests/cases that seed it.
TARGETS = {
    "obj": (".obj",),
    "mtl": (".mtl",),
    "bmp": (".bmp",),
    "tga": (".tga",),
    "image": (".png", ".jpg", ".bmp", ".tga"),
    "builder": (".obj",),
    "stl": (".stl",),
    "ply": (".ply",),
    "gltf": (".stl",),  # It takes bare accessors, so any floats will do.
    "patches": (".bpt", ".obj"),
}
# Two by two pixels, run-length coded, since no case has a TGA.
TGA_SEED = struct.pack("<2xB9xHHBB", 10, 2, 2, 24, 0) + b"\x83rgb"

CLANG = llvm_program("clang")
FLAGS = ["-std=gnu23", "-O1", "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]


def has_libfuzzer() -> bool:
    if not shutil.which(CLANG.name):
        return False
    return any(Path(output_of(CLANG.name, "-print-resource-dir")).rglob("libclang_rt.fuzzer*"))


FUZZ_TOOLS = [
    CLANG,
    Requirement("libFuzzer", f"libclang-rt-{CLANG_VERSION}-dev", has_libfuzzer),
    STB,
]


def compile_source(source: Path) -> Path:
    compiled = OUTPUT / "objects" / source.with_suffix(".o")
    compiled.parent.mkdir(parents=True, exist_ok=True)
    includes = ["-Isrc", f"-isystem{(find_header('stb/stb_image.h') or ROOT).parent}"]
    run([CLANG.name, *FLAGS, "-fsanitize=fuzzer-no-link", *includes, "-c", source, "-o", compiled])
    return compiled


def link(target: str, shared: list[Path]) -> None:
    (OUTPUT / target).mkdir(exist_ok=True)
    objects = [compile_source((SOURCES / f"{target}.c").relative_to(ROOT)), *shared]
    run([CLANG.name, *FLAGS, "-fsanitize=fuzzer", *objects, "-o", OUTPUT / target / "fuzzer"])


def seed_corpus(target: str) -> Path:
    corpus = OUTPUT / target / "corpus"
    corpus.mkdir(exist_ok=True)
    for file in walk(ROOT / "tests" / "cases"):
        if file.suffix in TARGETS[target]:
            shutil.copyfile(file, corpus / f"{file.parent.name}-{file.name}")
    if ".tga" in TARGETS[target]:
        (corpus / "runs.tga").write_bytes(TGA_SEED)
    return corpus


def survives(target: str, seconds: int) -> bool:
    folder = OUTPUT / target
    options = [
        f"-max_total_time={seconds}",
        f"-max_len={MOST_INPUT_BYTES}",
        "-timeout=10",
        f"-dict={SOURCES / 'words.dict'}",
        f"-artifact_prefix={folder}/",
    ]
    log = folder / "log"
    with log.open("wb") as output:
        command = [str(folder / "fuzzer"), *options, str(seed_corpus(target))]
        passed = subprocess.run(command, stderr=output).returncode == 0
    last_line = log.read_text(errors="replace").splitlines()[-1]
    outcome = last_line if passed else f"FAILED; see {log.relative_to(ROOT)}"
    print(f"{target}: {outcome}", flush=True)
    return passed


def main() -> None:
    parser = argparse.ArgumentParser(prog="npm run fuzz --", description="Runs the fuzzers.")
    parser.add_argument("--seconds", type=int, default=600, help="for each target (default 600)")
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(TARGETS))
    arguments = parser.parse_args()
    targets: list[str] = list(dict.fromkeys(arguments.targets or TARGETS))
    if unknown := [target for target in targets if target not in TARGETS]:
        raise Failure(f"There is no target {unknown[0]}. Choose from: {', '.join(TARGETS)}")
    if arguments.seconds < 1:
        raise Failure("--seconds must be at least 1.")
    install_system_packages(FUZZ_TOOLS)

    sources = source_files(".c", below=SHARED_SOURCES)
    with ThreadPoolExecutor(AT_ONCE) as pool:
        shared = list(pool.map(compile_source, sources))
        list(pool.map(lambda target: link(target, shared), targets))
        results = list(pool.map(lambda target: survives(target, arguments.seconds), targets))
    if failed := [target for target, passed in zip(targets, results) if not passed]:
        raise Failure(f"These targets failed: {', '.join(failed)}")


if __name__ == "__main__":
    run_main(main)
