#!/usr/bin/env python3
"""Writes the modules that divscale-benchmark times: real compiler output, repeated, as glslang compiles it."""
import argparse
import random
import re
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tools/guest"))
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "lit/markers/Inputs"))
from calling_all import MARKERS, shader_calling  # noqa: E402
from toolchain import LISTINGS, compile_glsl, run  # noqa: E402
from translate import SHAPES, Translator, read_listing  # noqa: E402

DIVISION = read_listing((LISTINGS / "gfx1030.s").read_text())["div"]
FENCE = "s_mov_b32 s3, 0"


def listing(module: bytes) -> list[str]:
    return run("spirv-dis", "--no-indent", "-", data=module).decode().splitlines(keepends=True)


def repeat(lines: list[str], first: int, end: int, times: int) -> bytes:
    """Assembles a module with some lines repeated. glslang and spirv-opt would take quadratic time over so many."""
    body = "".join(lines[first:end])
    own_ids = set(re.findall(r"^(%\w+) =", body, re.M)) | set(re.findall(r"%param\w*", body))

    def repeated(text: str) -> str:
        template = re.sub(r"%\w+", lambda found: found[0] + "_@" * (found[0] in own_ids), text)
        return text if template == text else "".join(template.replace("@", str(copy)) for copy in range(times))

    text = "".join([*map(repeated, lines[:first]), repeated(body), *lines[end:]])
    return run("spirv-as", "--target-env", "vulkan1.1", "-", "-o", "-", data=text.encode())


def module(shape: str, divisions: int, native_steps: bool = False) -> bytes:
    """Each division takes the quotient of the one before."""
    source = Translator(shape, bits=False, native_steps=native_steps).translate([FENCE, *DIVISION, FENCE])
    lines = listing(compile_glsl(source))
    first, last = (number for number, line in enumerate(lines) if line.startswith("OpStore %s3 "))
    return repeat(lines, first + 1, last, divisions)


def ssa_module(divisions: int) -> bytes:
    """Each division loads its operands and stores its quotient."""
    words = compile_glsl(Translator("select", bits=False, native_steps=True).translate(DIVISION))
    lines = listing(run("spirv-opt", "--ssa-rewrite", "--eliminate-dead-code-aggressive", "-", "-o", "-", data=words))
    label = next(number for number, line in enumerate(lines) if "OpLabel" in line)
    return repeat(lines, label + 1, lines.index("OpReturn\n"), divisions)


def all_markers(count: int) -> bytes:
    """In about the proportions of a translated game's arithmetic."""
    shares = {"mad": 30, "mul": 28, "add": 14, "fma": 8, "max": 6, "min": 4, "clamp": 4, "fract": 3, "floor": 1,
              "mul_legacy": 2}
    deck = [marker for marker in MARKERS for _ in range(shares.get(marker[1][4:].removesuffix("_f32"), 0))]
    return compile_glsl(shader_calling(random.Random(1).choices(deck, k=count), "_mode1c0"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--divisions", type=int, nargs="+", default=[100, 1000, 10000])
    parser.add_argument("--huge", action="store_true", help="also a module of 100 MB")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)

    def write(name: str, words: bytes) -> None:
        (args.folder / f"{name}.spv").write_bytes(words)

    write("small", module("branch", 1))
    for count in (600, 6000):
        write(f"all_markers-{count}", all_markers(count))
    for count in args.divisions:
        for shape in SHAPES:
            write(f"{shape}-{count}", module(shape, count))
        native = module("select", count, native_steps=True)
        write(f"native-{count}", native)
        write(f"ssa-{count}", ssa_module(count))
        write(f"no_marker-{count}", native.replace(b"amd_", b"own_"))
    if args.huge:
        write("huge", module("call", 17200))


if __name__ == "__main__":
    main()
