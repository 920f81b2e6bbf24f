"""call_headers.py HEADER OUTPUT writes shader code that calls every function of divscale.glsl or divscale.hlsl.

Each op_ function has one form of them all, and runs the one whose name's hash is in the upper word of operand 3.
"""
import re
import sys
from collections import defaultdict
from pathlib import Path

FUNCTION = re.compile(r"^(\w+) ((?:amd|divscale_floor|divscale_ceil)_\w+?)(_preserve|_flush|)\((.*?)\) \{", re.M)


def name_hash(name):
    """As in headers_test.cpp."""
    value = 0
    for letter in name:
        value = (31 * value + ord(letter)) % 2**31
    return value


def main(header, output):
    forms = defaultdict(list)
    for result, name, suffix, parameters in FUNCTION.findall(header.read_text()):
        types = [parameter.split()[-2] for parameter in parameters.split(", ")]
        is_real = types[0] in ("float", "double")
        arguments = ", ".join(f"LOAD_{each}({index})" for index, each in enumerate(types))
        forms[("real" if is_real else "bits") + suffix].append(
            f"    case {name_hash(name)}u: STORE_{result}({name}{suffix}({arguments})); break;\n")
    output.write_text("".join(
        f"void op_{form}() {{\n  switch (operands[4u * lane + 3u].y) {{\n{''.join(cases)}  }}\n}}\n"
        for form, cases in forms.items()))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
