#!/usr/bin/env python3
"""A shader that would spill past SwiftShader's stack frame as one block must compile, and give the right bits.

Usage: long_shader.py BIN_FOLDER GLSLANG
"""
import random
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

LANES = 64
REGISTERS = 24
FACTORS = 8
STEPS = 330  # of two markers each. As one block they take about 580 KiB.


def below_half(word):
    return struct.unpack("f", struct.pack("I", word & 0x807fffff | 0x3e800000))[0]


def bits_of(value):
    return struct.unpack("I", struct.pack("f", value))[0]


def rounded(value):
    """A double is so much wider that rounding a sum or a product of floats twice is rounding it once."""
    return struct.unpack("f", struct.pack("f", value))[0]


def steps():
    """Each is v[target] = v[source] * k[factor] + v[target]. No result is dead, and all stay everyday values."""
    return [(i % REGISTERS, (i - 1) % REGISTERS, i // 3 % FACTORS) for i in range(STEPS)]


def shader():
    def start(i):
        return f"uintBitsToFloat(operands[8u * lane + {i % 8}u] * {2 * i + 1}u & 0x807fffffu | 0x3e800000u)"

    return "\n".join([
        "#version 450",
        f"layout(local_size_x = {LANES}) in;",
        "layout(binding = 0) readonly buffer In { uint operands[]; };",
        "layout(binding = 1) writeonly buffer Out { uvec2 results[]; };",
        "float amd_add_f32(const float a, const float b) { return a; }",
        "float amd_mul_f32(const float a, const float b) { return a; }",
        "void main() {",
        "const uint lane = gl_GlobalInvocationID.x;",
        *(f"float v{i} = {start(i)};" for i in range(REGISTERS)),
        *(f"const float k{i} = {start(REGISTERS + i)};" for i in range(FACTORS)),
        *(f"v{target} = amd_add_f32(amd_mul_f32(v{source}, k{factor}), v{target});"
          for target, source, factor in steps()),
        f"results[2u * lane] = uvec2({' ^ '.join(f'floatBitsToUint(v{i})' for i in range(REGISTERS))}, 0u);",
        "}"])


def expected(words):
    values = [below_half(words[i % 8] * (2 * i + 1)) for i in range(REGISTERS + FACTORS)]
    for target, source, factor in steps():
        values[target] = rounded(rounded(values[source] * values[REGISTERS + factor]) + values[target])
    result = 0
    for value in values[:REGISTERS]:
        result ^= bits_of(value)
    return result


def main():
    programs, glslang = Path(sys.argv[1]).resolve(), sys.argv[2]
    generator = random.Random(1)
    lanes = [[generator.getrandbits(32) for _ in range(8)] for _ in range(LANES)]
    with tempfile.TemporaryDirectory() as folder:
        def run(*command):
            return subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE, text=True).stdout

        Path(folder, "long.comp").write_text(shader())
        Path(folder, "operands").write_bytes(b"".join(struct.pack("8I", *words) for words in lanes))
        run(glslang, "--quiet", "-V", "long.comp", "-o", "long.spv")
        run(programs / "spirv-divscale", "--guest-mode=1c0", "long.spv", "-o", "lowered.spv")
        device, results = run(programs / "spirv-divscale-device", "run", "operands", "lowered.spv").splitlines()
    wrong = sum(int(result, 16) != expected(words) for result, words in zip(results.split(), lanes, strict=True))
    print(f"{device}: {wrong} of {LANES} lanes wrong")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
