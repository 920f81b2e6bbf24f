"""What the guest programs must return, the operands that they are given, and the forms that their modules take."""
import random
import struct
import sys
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tools/guest"))
import toolchain  # noqa: E402
import translate  # noqa: E402
from ieee import F32, F64  # noqa: E402

# The functions of divisions.ll, on bit patterns.
MODELS = {
    "div": lambda f, a, b, c: f.divide(a, b),
    "div_flush": lambda f, a, b, c: f.divide_flushing(a, b),
    "rcp": lambda f, a, b, c: f.divide(f.bits(1.0), a),
    "by15": lambda f, a, b, c: f.divide(a, f.bits(15.0)),
    "modifiers": lambda f, a, b, c: f.divide(a ^ f.sign, b & ~f.sign),
    "chain": lambda f, a, b, c: f.divide(f.divide(a, b), f.divide(c, b)),
    "vec2": lambda f, a, b, c: f.divide(a, c),
    "self": lambda f, a, b, c: f.divide(a, a),
    "three_over": lambda f, a, b, c: f.divide(f.bits(3.0), a),
    "neg_rcp": lambda f, a, b, c: f.divide(f.bits(-1.0), a),
    "neg_div": lambda f, a, b, c: f.divide(a, b ^ f.sign),
    "neg_abs": lambda f, a, b, c: f.divide(a & ~f.sign, b | f.sign),
    "neg_result": lambda f, a, b, c: f.divide(a, b) ^ f.sign,
    "mod2_f64": lambda f, a, b, c: f.divide(a & ~f.sign, b ^ f.sign),
    "chain_f64": lambda f, a, b, c: f.divide(f.divide(a, b), f.divide(b, a)),
}
MODELS |= {f"{name}_f64": MODELS[name] for name in ("div", "rcp", "by15", "self")} | {"mod_f64": MODELS["modifiers"]}

# What spirv-opt does to glslang's output before the pass sees it.
FORMS = {"glslang": (), "ssa": ("--ssa-rewrite", "--eliminate-dead-code-aggressive"), "optimized": ("-O",)}


def format_of(function):
    return F64 if function.endswith("_f64") else F32


def read_listings(folder=toolchain.LISTINGS):
    return {path.stem: translate.read_listing(path.read_text()) for path in sorted(folder.glob("*.s"))}


def is_subnormal_tie(f, n, d):
    """The one case where the f64 steps, followed one by one, may miss the quotient."""
    if n & f.infinity == f.infinity or d & f.infinity == f.infinity or f.value(d) == 0:
        return False
    quotient = abs(Fraction(f.value(n)) / Fraction(f.value(d)) / Fraction(f.value(1)))
    return quotient.denominator == 2 and quotient < 1 << f.fraction_bits


def make_lanes(f, count, seed):
    """A third any bits, a third everyday values, a third on the edges of the rules. One lane in eight is inactive."""
    rng = random.Random(seed)
    top = f.infinity >> f.fraction_bits
    bias, gap, ones = top // 2, 96 if f is F32 else 768, (1 << f.fraction_bits) - 1

    def number(exponent):
        fraction = rng.choice([0, 1, ones, ones - 1, rng.randrange(ones), rng.randrange(ones), rng.randrange(ones)])
        return rng.choice([0, f.sign]) | min(max(exponent, 0), top) << f.fraction_bits | fraction

    def operands(kind):
        if kind == 0:
            return [rng.getrandbits(f.width) for _ in range(3)]
        if kind == 1:
            return [number(bias + rng.randint(-20, 20)) for _ in range(3)]
        d = rng.choice([0, 1, f.fraction_bits + 1, bias, top - 2, top, rng.randrange(top)]) + rng.randint(-1, 1)
        gaps = [0, gap, -gap, bias, -bias, -bias - f.fraction_bits, -d, f.fraction_bits + 1 - d]
        return [number(d + rng.choice(gaps) + rng.randint(-1, 1)), number(d), number(d + rng.choice(gaps))]

    lanes = []
    while len(lanes) < count:
        a, b, c = operands(len(lanes) % 3)
        if f is F32 or not any(is_subnormal_tie(f, n, d) for n, d in [(a, b), (b, a), (a, f.bits(15.0))]):
            lanes.append((a, b, c, rng.randrange(4) << 1 | (rng.randrange(8) != 0)))
    return lanes


def protect_placeholders(module):
    """Sets DontInline on the markers, which GLSL cannot say."""
    op_name, op_function, dont_inline = 5, 54, 2
    words = list(struct.unpack(f"<{len(module) // 4}I", module))
    markers, at = set(), 5
    while at < len(words):
        opcode = words[at] & 0xffff
        if opcode == op_name and module[4 * at + 8:].startswith(b"amd_"):
            markers.add(words[at + 1])
        if opcode == op_function and words[at + 2] in markers:
            words[at + 3] |= dont_inline
        at += words[at] >> 16
    return struct.pack(f"<{len(words)}I", *words)


@dataclass(frozen=True)
class Style:
    """One way to turn a program into a module."""
    shape: str
    bits: bool
    native_steps: bool
    form: str
    debug: str = ""  # a flag of glslang
    tools: str = ""  # the folder of glslang and spirv-opt, if not on the PATH

    def __str__(self):
        steps = "native" if self.native_steps else "markers"
        return f"{self.shape} {'bits' if self.bits else 'floats'} {steps} {self.form} {self.debug} {self.tools}".strip()

    def compile(self, program):
        source = translate.Translator(self.shape, self.bits, self.native_steps).translate(program)
        module = toolchain.compile_glsl(source, *self.debug.split(), glslang=Path(self.tools, "glslangValidator"))
        if not FORMS[self.form]:
            return module
        return toolchain.run(Path(self.tools, "spirv-opt"), "--skip-validation", *FORMS[self.form], "-", "-o", "-",
                             data=protect_placeholders(module))


def all_styles(forms=FORMS, debug=("",), tools=("",)):
    return [Style(shape, bits, native_steps, form, flag, folder)
            for shape in translate.SHAPES for bits in (False, True) for native_steps in (False, True)
            for form in forms for flag in debug for folder in tools]
