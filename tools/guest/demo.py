#!/usr/bin/env python3
"""Translates a division from real compiler output for an AMD GPU, lowers it, and runs it on a Vulkan device.

Then it shows some other instructions that translators get wrong.
"""
import argparse
import sys
from pathlib import Path

from beyond_division import demonstrate_others
from ieee import F32
from toolchain import LISTINGS, ToolError, compile_glsl, execute, lower
from translate import Translator, read_listing

CASES = [(title, F32.bits(n), F32.bits(d)) for title, n, d in [
    ("an everyday quotient", 165, 15),
    ("another", 1.2, 4.3),
    ("a tiny numerator", 1.2e-38, 3.5e-30),
    ("a huge divisor", 1.2e30, 1.4e38),
    ("a subnormal quotient", 1.3e-30, 2.8e8),
    ("a subnormal divisor", 1e-30, 1e-40),
    ("two subnormals", 7e-42, 3e-42),
]]

NATIVE_DIVISION = """#version 450
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer In { vec2 operands[]; };
layout(binding = 1) writeonly buffer Out { vec2 results[]; };
void main() {
  const uint lane = gl_GlobalInvocationID.x;
  results[2u * lane] = vec2(operands[4u * lane].x / operands[4u * lane + 1u].x, 0.0);
}
"""


def demonstrate(build: Path, device: str) -> bool:
    program = read_listing((LISTINGS / "gfx1030.s").read_text())["div"]
    print("LLVM compiles a / b for AMD's gfx1030 to:\n", *(f"    {line}" for line in program), "", sep="\n")

    # One shader does for both: its placeholders are the naive translation, and lowering replaces them.
    naive = compile_glsl(Translator("select", bits=False, native_steps=True, naive=True).translate(program))
    modules = [lower(build, naive, "--require-fused"), naive, compile_glsl(NATIVE_DIVISION)]
    name, columns = execute(build, modules, [(n, d, 0, 1) for _, n, d in CASES], device)
    expected = [F32.divide(n, d) for _, n, d in CASES]

    print(f"Translated one instruction at a time, and run on {name}:\n")
    print(f"{'':22}{'a':>8} {'b':>8}   IEEE 754   divscale   naive      OpFDiv")
    for row, (title, n, d) in enumerate(CASES):
        cells = "".join(f"{column[row]:08x}{' ' if column[row] == expected[row] else '*'}  " for column in columns)
        print(f"{title:22}{F32.value(n):8.3g} {F32.value(d):8.3g}   {expected[row]:08x}   {cells}".rstrip())
    wrong = [sum(got != want for got, want in zip(column, expected)) for column in columns]
    print(f"\n* Wrong, of {len(CASES)}: divscale {wrong[0]}; the naive translation, which leaves the pre-scale out, "
          f"{wrong[1]}; the device's own OpFDiv {wrong[2]}.")
    return wrong[0] == 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build directory")
    parser.add_argument("--device", default="", help="an index, or part of a name; by default a GPU if there is one")
    args = parser.parse_args()
    try:
        sys.exit(0 if all([demonstrate(args.build, args.device), demonstrate_others(args.build, args.device)]) else 1)
    except ToolError as error:
        sys.exit(f"demo: {error}")


if __name__ == "__main__":
    main()
