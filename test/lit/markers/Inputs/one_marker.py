"""Prints a module that calls one imported marker: NAME RESULT PARAMETER... A type may end in * or, for Private, &."""
import sys

DECLARATIONS = {
    "bool": "OpTypeBool", "void": "OpTypeVoid",
    **{f"{kind}{width}": f"OpTypeInt {width} {int(kind == 'i')}" for kind in "ui" for width in (16, 32, 64)},
    **{f"f{width}": f"OpTypeFloat {width}" for width in (16, 32, 64)},
}
CAPABILITIES = {"f16": "Float16", "f64": "Float64", "u16": "Int16", "i16": "Int16", "u64": "Int64", "i64": "Int64"}
types = {}


def declare(name):
    if name[-1] in "*&":
        storage = "Function" if name[-1] == "*" else "Private"
        label, text = f"%{storage}_{name[:-1]}", f"OpTypePointer {storage} {declare(name[:-1])}"
    elif "x" in name:
        label, text = f"%{name}", f"OpTypeVector {declare(name[:-2])} {name[-1]}"
    else:
        label, text = f"%{name}", DECLARATIONS[name]
    types[label] = text
    return label


marker, *signature = sys.argv[1:]
void, result, *parameters = map(declare, ["void", *signature])
values = [f"%v{i}" for i in range(len(parameters))]
print("OpCapability Shader\nOpCapability Linkage")
for capability in sorted({CAPABILITIES[label[1:]] for label in types if label[1:] in CAPABILITIES}):
    print("OpCapability", capability)
print('OpMemoryModel Logical GLSL450\nOpEntryPoint GLCompute %main "main"\nOpExecutionMode %main LocalSize 1 1 1')
print(f'OpDecorate %marker LinkageAttributes "{marker}" Import')
for label, text in types.items():
    print(label, "=", text)
print(f"%procedure = OpTypeFunction {void}\n%type = OpTypeFunction {result}", *parameters)
print(f"%marker = OpFunction {result} None %type")
for i, parameter in enumerate(parameters):
    print(f"%p{i} = OpFunctionParameter {parameter}")
print(f"OpFunctionEnd\n%main = OpFunction {void} None %procedure\n%entry = OpLabel")
for value, parameter in sorted(zip(values, parameters), key=lambda pair: "Function" not in pair[1]):
    print(value, "=", f"OpVariable {parameter} Function" if "Function" in parameter else f"OpUndef {parameter}")
print(f"%call = OpFunctionCall {result} %marker", *values)
print("OpReturn\nOpFunctionEnd")
