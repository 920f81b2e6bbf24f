"""calling_all.py [SUFFIX] prints a shader that calls every marker. The fuzzer and a benchmark use it too."""
import re
import sys
from pathlib import Path

MARKERS = [(result, name, [parameter.split()[0] for parameter in parameters.split(", ")]) for result, name, parameters
           in re.findall(r"(\w+) (\w+)\((.*)\)", Path(__file__).with_name("markers.txt").read_text())]


def shader_calling(calls, suffix):
    """Each call is one of MARKERS, and takes recent results. Values are words, or pairs of them."""
    def carrier(kind):
        return "uvec2" if kind == "f64" else "uint"

    def register(kind, index):
        return f"{'d' if kind == 'f64' else 'v'}{index % 8}"

    placeholders = {name: f"{carrier(result)} {name}{suffix}("
                          f"{', '.join(f'const {carrier(kind)} p{i}' for i, kind in enumerate(operands))}) "
                          f"{{ return {carrier(result)}(0u); }}" for result, name, operands in calls}
    return "\n".join([
        "#version 450", "layout(binding = 0) buffer Data { uvec2 data[]; };", *placeholders.values(), "void main() {",
        *(f"uint v{i} = data[{i}].x; uvec2 d{i} = data[{i}];" for i in range(8)),
        *(f"{register(result, index)} = {name}{suffix}("
          f"{', '.join(register(kind, index - 1 - i) for i, kind in enumerate(operands))});"
          for index, (result, name, operands) in enumerate(calls)),
        *(f"data[{i}] = d{i} + v{i};" for i in range(8)), "}"])


if __name__ == "__main__":
    print(shader_calling(MARKERS, "".join(sys.argv[1:])))
