#include "graph/purity.h"

namespace divscale::graph {
namespace {

// These write or read through a pointer.
constexpr std::array impure_extended = {GLSLstd450Bad,
                                        GLSLstd450Modf,
                                        GLSLstd450Frexp,
                                        GLSLstd450InterpolateAtCentroid,
                                        GLSLstd450InterpolateAtSample,
                                        GLSLstd450InterpolateAtOffset};
constexpr std::array integer_arithmetic = {Op::OpUConvert, Op::OpSConvert, Op::OpSNegate,
                                           Op::OpIAdd,     Op::OpISub,     Op::OpIMul};

}  // namespace

// Integer division and dynamic indices are missing, since a wrong operand makes them undefined.
Purity purity_of(const Module& module, Instruction instruction) {
  const Op opcode = instruction.opcode();
  const auto is_among = [&](Op first, Op last) { return opcode >= first && opcode <= last; };
  if (is_among(Op::OpLogicalEqual, Op::OpSLessThanEqual) || is_among(Op::OpShiftRightLogical, Op::OpBitCount) ||
      is_among(Op::OpAny, Op::OpAll) || std::count(integer_arithmetic.begin(), integer_arithmetic.end(), opcode) != 0) {
    return Purity::Repeatable;
  }
  const bool computes =
      is_among(Op::OpVectorShuffle, Op::OpCopyObject) || is_among(Op::OpConvertFToU, Op::OpQuantizeToF16) ||
      is_among(Op::OpBitcast, Op::OpFMul) || is_among(Op::OpFRem, Op::OpDot) || is_among(Op::OpIsNan, Op::OpIsInf) ||
      is_among(Op::OpFOrdEqual, Op::OpFUnordGreaterThanEqual) ||
      std::count(impure_extended.begin(), impure_extended.end(), module.glsl_instruction(instruction)) == 0;
  return computes ? Purity::Pure : Purity::None;
}

}  // namespace divscale::graph
