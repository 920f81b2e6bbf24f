#!/usr/bin/env python3
"""beside.py BUILD [--shaders N] [--seed N]: the arithmetic beside a division follows the subnormal mode.

Random shaders interleave a guest's own instructions with divisions, in the same registers, masks and functions. What
those give, and the quotients, must be what the host computes, with no warning.
"""
import argparse
import random
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

HEADER = """#version 450
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer In { uvec2 operands[]; };
layout(binding = 1) writeonly buffer Out { uvec2 results[]; };
#define INPUT(i) operands[4u * gl_GlobalInvocationID.x + i / 2][i % 2]
float amd_div_scale_f32(float s, float d, float n) { return s; }
bool amd_div_scale_vcc_f32(float s, float d, float n) { return false; }
float amd_div_fmas_f32(float a, float b, float c, bool vcc) { return c; }
float amd_div_fixup_f32(float q, float d, float n) { return q; }
"""
OPERATIONS = {"mul": "{0} * {1}", "add": "{0} + {1}", "fma": "fma({0}, {1}, {2})", "div": "{0} / {1}", "neg": "-{0}"}
REGISTERS = {"scalars": ("float v0, v1, v2, v3, v4, v5, v6, v7;", [f"v{i}" for i in range(8)]),
             "vectors": ("vec4 v0, v1;", [f"v{i}.{c}" for i in range(2) for c in "xyzw"]),
             "array": ("float v[8];", [f"v[{i}]" for i in range(8)])}
INPUTS = ("small", "half_", "other", "subnormal", "n", "d")
SMALLEST_NORMAL = 2.0 ** -126

# Each gives a subnormal, or takes one, in most lanes; all are exact, so the host's doubles can follow them.
OWN = [("mul", ("small", "half_"), lambda x: x["small"] * x["half_"]),
       ("add", ("small", "other"), lambda x: x["small"] + x["other"]),
       ("fma", ("small", "half_", "subnormal"), lambda x: x["small"] * x["half_"] + 0.0),
       ("div", ("small", "4.0"), lambda x: x["small"] / 4),
       ("neg", ("subnormal",), lambda x: -0.0)]


def bits(value):
    return struct.unpack("I", struct.pack("f", value))[0]


def flushed(value):
    return bits(value) & (0x80000000 if abs(value) < SMALLEST_NORMAL else 0xffffffff)


class Shader:
    def __init__(self, rng):
        self.rng = rng
        self.declaration, self.registers = REGISTERS[rng.choice(sorted(REGISTERS))]
        self.depth = rng.choice([0, 0, 1, 2])
        self.lines = []
        self.results = []  # which sum, the mask's bits, and the host's value
        for block in range(rng.randint(2, 4)):
            self.block(2 * block)

    def write(self, target, value):
        self.lines.append(self.rng.choice([f"if (m) {target} = {value};", f"{target} = mix({target}, {value}, m);"]))

    def compute(self, target, operation, *operands):
        if self.depth == 0:
            return self.write(target, OPERATIONS[operation].format(*operands))
        self.lines.append(f"v_{operation}(result, {', '.join((*operands, '0.0', '0.0')[:3])});")
        self.write(target, "result")

    def collect(self, which, register, value):
        self.lines.append(f"if (m) sums[{which}] = 3u * sums[{which}] + floatBitsToUint({register});")
        self.results.append((which, self.mask, value))

    def own_instruction(self, free):
        operation, (first, *others), value = self.rng.choice(OWN)
        source, target = self.rng.choice(free), self.rng.choice(free)
        self.write(source, first)
        self.compute(target, operation, source, *others)
        self.collect(0, target, lambda x: flushed(value(x)))

    def block(self, bit):
        self.mask = 1 << bit
        self.lines.append(f"m = (masks & {self.mask}u) != 0u;")
        x, y, r, e, q, t, *free = self.rng.sample(self.registers, 8)
        steps = [(y, "amd_div_scale_f32(d, d, n)"), (x, "amd_div_scale_f32(n, d, n)"), (t, "neg", y),
                 (r, "div", "1.0", y), (e, "fma", t, r, "1.0"), (r, "fma", e, r, r), (q, "mul", x, r),
                 (e, "fma", t, q, x), (q, "fma", e, r, q), (e, "fma", t, q, x),
                 (q, f"amd_div_fmas_f32({e}, {r}, {q}, amd_div_scale_vcc_f32(n, d, n))"),
                 (q, f"amd_div_fixup_f32({q}, d, n)")]
        narrows_at = self.rng.randrange(2 * len(steps))
        for index, (target, *what) in enumerate(steps):
            if index == narrows_at:
                self.mask |= 2 << bit
                self.lines.append(f"m = m && (masks & {2 << bit}u) != 0u;")
            if self.rng.random() < 0.3:
                self.own_instruction(free)
            (self.write if len(what) == 1 else self.compute)(target, *what)
        self.collect(1, q, lambda x: bits(x["n"] / x["d"]))
        for _ in range(3):
            self.own_instruction(self.registers)

    def text(self):
        functions = []
        for name, form in OPERATIONS.items():
            value = form.format("a", "b", "c")
            if self.depth == 2:
                functions.append(f"float inner_{name}(float a, float b, float c) {{ return {value}; }}")
                value = f"inner_{name}(a, b, c)"
            functions.append(f"void v_{name}(out float result, float a, float b, float c) {{ result = {value}; }}")
        inputs = [f"const float {name} = uintBitsToFloat(INPUT({i}));" for i, name in enumerate(INPUTS)]
        return "\n".join([HEADER, *functions, "void main() {", *inputs, "const uint masks = INPUT(6);",
                          self.declaration,
                          *(f"{register} = 0.0;" for register in self.registers),
                          "uvec2 sums = uvec2(0u); bool m; float result;", *self.lines,
                          "results[2u * gl_GlobalInvocationID.x] = sums;", "}"])

    def expected(self, lane):
        sums = [0, 0]
        for which, mask, value in self.results:
            if lane["masks"] & mask == mask:
                sums[which] = (3 * sums[which] + value(lane)) % 2 ** 32
        return sums[1] << 32 | sums[0]


def make_lane(rng):
    return {"small": SMALLEST_NORMAL * rng.choice([1, 1.5, 3, 8]), "half_": rng.choice([0.5, 0.25]),
            "other": -SMALLEST_NORMAL * 1.25, "subnormal": SMALLEST_NORMAL / 8,
            "n": float(rng.randint(1, 999)), "d": float(rng.randint(1, 999)), "masks": rng.getrandbits(8)}


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("build", type=Path)
    parser.add_argument("--shaders", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    programs = options.build.resolve() / "bin"
    rng = random.Random(options.seed)
    lanes = [make_lane(rng) for _ in range(128)]
    orders = [["--require-fused", "--lower-float-controls"], ["--no-fuse", "--lower-float-controls"],
              ["--require-fused", "--lower-float-controls", "--lower-div-scale"]]
    failures = 0
    with tempfile.TemporaryDirectory() as folder:
        def run(*command, **more):
            return subprocess.run(command, cwd=folder, text=True, capture_output=True, **more)

        Path(folder, "operands").write_bytes(b"".join(
            struct.pack("8I", *(bits(lane[name]) for name in INPUTS), lane["masks"], 0) for lane in lanes))
        for number in range(options.shaders):
            shader = Shader(rng)
            run("glslangValidator", "--stdin", "-S", "comp", "-V", "-o", "in.spv", input=shader.text(), check=True)
            flags = orders[number % len(orders)]
            said = run(programs / "spirv-divscale", "--denorm32=flush", *flags, "in.spv", "-o", "out.spv").stderr
            output = said or run(programs / "spirv-divscale-device", "run", "operands", "out.spv", check=True).stdout
            if output.splitlines()[-1].split() != [f"{shader.expected(lane):x}" for lane in lanes]:
                failures += 1
                print(f"shader {number}, {' '.join(flags)}: {said or 'wrong results'}\n{shader.text()}")
    print(f"{options.shaders} shaders, {failures} failed")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
