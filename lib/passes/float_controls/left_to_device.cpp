#include "passes/float_controls/left_to_device.h"

#include "graph/common.h"
#include "spirv/newer.h"

namespace divscale::passes::float_controls {
namespace {

using namespace graph;

struct Named {
  spirv::Word number;
  std::string_view name;
};

// Older SPIRV-Headers cannot name opcodes. Instructions that have helpers are listed too, since some are left alone.
// clang-format off
#define OP(name) {spirv::word(Op::name), #name}
constexpr auto core_arithmetic = std::to_array<Named>({
    OP(OpFConvert), OP(OpFNegate), OP(OpFAdd), OP(OpFSub), OP(OpFMul), OP(OpFDiv), OP(OpFRem), OP(OpFMod),
    OP(OpVectorTimesScalar), OP(OpMatrixTimesScalar), OP(OpVectorTimesMatrix), OP(OpMatrixTimesVector),
    OP(OpMatrixTimesMatrix), OP(OpOuterProduct), OP(OpDot),
    OP(OpFOrdEqual), OP(OpFUnordEqual), OP(OpFOrdNotEqual), OP(OpFUnordNotEqual), OP(OpFOrdLessThan),
    OP(OpFUnordLessThan), OP(OpFOrdGreaterThan), OP(OpFUnordGreaterThan), OP(OpFOrdLessThanEqual),
    OP(OpFUnordLessThanEqual), OP(OpFOrdGreaterThanEqual), OP(OpFUnordGreaterThanEqual),
    OP(OpDPdx), OP(OpDPdy), OP(OpFwidth), OP(OpDPdxFine), OP(OpDPdyFine), OP(OpFwidthFine), OP(OpDPdxCoarse),
    OP(OpDPdyCoarse), OP(OpFwidthCoarse),
    OP(OpGroupFAdd), OP(OpGroupFMin), OP(OpGroupFMax), OP(OpGroupNonUniformAllEqual), OP(OpGroupNonUniformFAdd),
    OP(OpGroupNonUniformFMul), OP(OpGroupNonUniformFMin), OP(OpGroupNonUniformFMax), OP(OpSubgroupAllEqualKHR),
    OP(OpGroupFAddNonUniformAMD), OP(OpGroupFMinNonUniformAMD), OP(OpGroupFMaxNonUniformAMD), OP(OpGroupFMulKHR),
    OP(OpAtomicFAddEXT), OP(OpAtomicFMinEXT), OP(OpAtomicFMaxEXT), OP(OpCooperativeMatrixMulAddNV),
    {spirv::word(spirv::op_fma), "OpFmaKHR"},
    {spirv::word(spirv::op_cooperative_matrix_mul_add), "OpCooperativeMatrixMulAddKHR"},
    {spirv::word(spirv::op_cooperative_vector_matrix_mul), "OpCooperativeVectorMatrixMulNV"},
    {spirv::word(spirv::op_cooperative_vector_matrix_mul_add), "OpCooperativeVectorMatrixMulAddNV"},
});
#undef OP

#define GLSL(name) {GLSLstd450##name, #name}
constexpr auto glsl_arithmetic = std::to_array<Named>({
    GLSL(Round), GLSL(RoundEven), GLSL(Trunc), GLSL(FAbs), GLSL(FSign), GLSL(Floor), GLSL(Ceil), GLSL(Fract),
    GLSL(Radians), GLSL(Degrees), GLSL(Sin), GLSL(Cos), GLSL(Tan), GLSL(Asin), GLSL(Acos), GLSL(Atan), GLSL(Sinh),
    GLSL(Cosh), GLSL(Tanh), GLSL(Asinh), GLSL(Acosh), GLSL(Atanh), GLSL(Atan2), GLSL(Pow), GLSL(Exp), GLSL(Log),
    GLSL(Exp2), GLSL(Log2), GLSL(Sqrt), GLSL(InverseSqrt), GLSL(Determinant), GLSL(MatrixInverse), GLSL(Modf),
    GLSL(ModfStruct), GLSL(FMin), GLSL(FMax), GLSL(FClamp), GLSL(FMix), GLSL(Step), GLSL(SmoothStep), GLSL(Fma),
    GLSL(Frexp), GLSL(FrexpStruct), GLSL(Ldexp), GLSL(PackHalf2x16), GLSL(UnpackHalf2x16), GLSL(PackDouble2x32),
    GLSL(UnpackDouble2x32), GLSL(Length), GLSL(Distance), GLSL(Cross), GLSL(Normalize), GLSL(FaceForward),
    GLSL(Reflect), GLSL(Refract), GLSL(InterpolateAtCentroid), GLSL(InterpolateAtSample), GLSL(InterpolateAtOffset),
    GLSL(NMin), GLSL(NMax), GLSL(NClamp),
});
#undef GLSL
// clang-format on

std::string name_in(std::span<const Named> table, spirv::Word number) {
  const auto row = std::find_if(table.begin(), table.end(), [&](const Named& named) { return named.number == number; });
  return row != table.end() ? std::string(row->name) : "";
}

// The width of the IEEE floats in a scalar, a vector or a matrix, cooperative ones included; else 0.
unsigned float_width_in(const Module& module, Id type) {
  // Each of these types has its element type as its first operand.
  const auto element_of = [&](Instruction holder) { return module.definition(holder.operand(0)); };
  Instruction declaration = module.definition(type);
  if (declaration.opcode() == Op::OpTypeMatrix) declaration = element_of(declaration);
  if (declaration.opcode() == Op::OpTypeVector || declaration.opcode() >= spirv::first_extension_opcode) {
    declaration = element_of(declaration);
  }
  const auto number = declaration.as<spirv::NumberType>();
  return number.is_ieee_float() && is_float_width(number.width()) ? number.width() : 0;
}

// For an opcode newer than SPIRV-Headers, the word where its type would be.
Id likely_type(Instruction instruction) {
  return instruction.result() != 0 ? instruction.type() : instruction.operand(0);
}

// An opcode newer than SPIRV-Headers that seems to give floats. Nothing says that it is not arithmetic.
bool is_unknown_with_floats(const Module& module, Instruction instruction) {
  return instruction.opcode() >= spirv::first_extension_opcode && instruction.result() == 0 &&
         float_width_in(module, likely_type(instruction)) != 0;
}

// Empty for an instruction that only moves floats, or gives the same for a subnormal as for zero.
std::string kind_of(const Module& module, Instruction instruction) {
  if (const GLSLstd450 glsl = module.glsl_instruction(instruction); glsl != GLSLstd450Bad) {
    return name_in(glsl_arithmetic, glsl);
  }
  if (const auto extended = instruction.as<spirv::ExtInst>()) {
    const bool is_debug = module.definition(extended.type()).opcode() == Op::OpTypeVoid;
    return is_debug ? "" : "extended instruction " + std::to_string(extended.number());
  }
  if (instruction.opcode() == Op::OpSpecConstantOp) return name_in(core_arithmetic, instruction.operand(0));
  const spirv::Word opcode = spirv::word(instruction.opcode());
  std::string name = name_in(core_arithmetic, opcode);
  return name.empty() && is_unknown_with_floats(module, instruction) ? "opcode " + std::to_string(opcode) : name;
}

bool touches(const Module& module, Instruction instruction, const PerWidth<bool>& widths) {
  const GLSLstd450 glsl = module.glsl_instruction(instruction);
  if (glsl == GLSLstd450PackHalf2x16 || glsl == GLSLstd450UnpackHalf2x16) return widths[16];
  // Headers that lack a type, such as a cooperative matrix, cannot tell what it holds.
  if (!module.definition(likely_type(instruction))) return true;

  const auto has_width = [&](Id type) {
    return float_width_in(module, type) != 0 && widths[float_width_in(module, type)];
  };
  const std::span<const Id> operands = id_operands(instruction);
  return has_width(likely_type(instruction)) ||
         std::any_of(operands.begin(), operands.end(), [&](Id operand) { return has_width(module.type_of(operand)); });
}

}  // namespace

void LeftToDevice::note(Instruction instruction, const PerWidth<bool>& widths, std::string_view circumstance) {
  const Module& module = context_.module();
  std::string kind = kind_of(module, instruction);
  if (kind.empty() || !touches(module, instruction, widths)) return;

  if (!circumstance.empty()) kind.append(" ").append(circumstance);
  context_.add_finding(DIVSCALE_FINDING_LEFT_TO_DEVICE, instruction, kind + " treats subnormals as the device does",
                       "");
  ++counts_[kind];
}

void LeftToDevice::warn() {
  std::string kinds;
  for (const auto& [kind, count] : counts_) {
    kinds += (kinds.empty() ? "" : ", ") + kind + " (" + std::to_string(count) + ")";
  }
  if (kinds.empty()) return;
  context_.report().say(DIVSCALE_DIAGNOSTIC_LEFT_TO_DEVICE,
                        "these instructions are left to the device, and may not follow the subnormal mode: " + kinds);
}

}  // namespace divscale::passes::float_controls
