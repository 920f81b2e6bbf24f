"""The demo's second part: inputs from emulators' bug reports, through a marker and through its nearest in SPIR-V."""
from dataclasses import dataclass
from pathlib import Path

from toolchain import compile_glsl, execute, lower


@dataclass
class Case:
    title: str
    marker: str
    native: str  # of a, b and c, as a uint
    operands: tuple[int, ...]
    expected: int  # under MODE 1c0


CASES = [
    Case("-inf * 0", "mul_legacy_f32", "floatBitsToUint(a * b)", (0xff800000, 0), 0),
    Case("a product that cancels", "mad_f32", "floatBitsToUint(fma(a, b, c))", (0x3f800800, 0x3f800800, 0xbf801000), 0),
    Case("clamp(NaN)", "clamp_f32", "floatBitsToUint(clamp(a, 0.0, 1.0))", (0x7fc00000,), 0),
    Case("fract(-2^-31)", "fract_f32", "floatBitsToUint(fract(a))", (0xb0000000,), 0x3f7fffff),
    Case("70000 as a half", "cvt_pkrtz_f16_f32", "packHalf2x16(vec2(a, b))", (0x4788b800, 0), 0x7bff),
    Case("-5.5 as a uint", "cvt_u32_f32", "uint(a)", (0xc0b00000,), 0),
    Case("1e10 as an int", "cvt_i32_f32", "uint(int(a))", (0x501502f9,), 0x7fffffff),
]


def shader(functions: str, values: list[str]) -> bytes:
    """Each lane computes one of the values."""
    cases = "".join(f"case {lane}u: value = {value}; break;\n" for lane, value in enumerate(values))
    return compile_glsl(f"""#version 450
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer In {{ uvec2 operands[]; }};
layout(binding = 1) writeonly buffer Out {{ uvec2 results[]; }};
{functions}
void main() {{
  const uint lane = gl_GlobalInvocationID.x;
  const uint x0 = operands[4u * lane].x, x1 = operands[4u * lane + 1u].x, x2 = operands[4u * lane + 2u].x;
  const float a = uintBitsToFloat(x0), b = uintBitsToFloat(x1), c = uintBitsToFloat(x2);
  uint value = 0u;
  switch (lane) {{ {cases} }}
  results[2u * lane] = uvec2(value, 0u);
}}""")


def demonstrate_others(build: Path, device: str) -> bool:
    def call(case: Case, kind: str = "") -> str:
        return f"amd_{case.marker}({', '.join(f'{kind}x{i}' for i in range(len(case.operands)))})"

    placeholders = "\n".join(f"uint {call(case, 'uint ')} {{ return 0u; }}" for case in CASES)
    modules = [lower(build, shader(placeholders, [call(case) for case in CASES]), "--guest-mode=1c0"),
               shader("", [case.native for case in CASES])]
    padded = [(*case.operands, 0, 0) for case in CASES]
    _, columns = execute(build, modules, [(x[0], x[1], x[2], 0) for x in padded], device)

    print(f"\nOther instructions, under the MODE that games use:\n\n{'':48}AMD        divscale   the device's")
    for row, case in enumerate(CASES):
        cells = "".join(f"{column[row]:08x}{' ' if column[row] == case.expected else '*'}  " for column in columns)
        print(f"{'v_' + case.marker:22}{case.title:26}{case.expected:08x}   {cells}".rstrip())
    return columns[0] == [case.expected for case in CASES]
