#include "emit/spelling.h"

namespace divscale::emit {

Spelling spelling_of(Primitive primitive) {
  using spirv::Op;
  const auto core = [](Op opcode, std::string_view glsl, std::string_view hlsl = {}) {
    return Spelling{opcode, GLSLstd450Bad, glsl, hlsl};
  };
  const auto extended = [](GLSLstd450 instruction, std::string_view glsl, std::string_view hlsl = {}) {
    return Spelling{Op::OpExtInst, instruction, glsl, hlsl};
  };
  switch (primitive) {
    case Primitive::Constant:
    case Primitive::Parameter:
    case Primitive::Global:
    case Primitive::Call:
    case Primitive::Branch:
    case Primitive::Fork: break;
    case Primitive::Select: return core(Op::OpSelect, "$0 ? $1 : $2");
    case Primitive::MakePair: return core(Op::OpCompositeConstruct, "uvec2($0, $1)", "uint2($0, $1)");
    case Primitive::Low: return core(Op::OpCompositeExtract, "$0.x");
    case Primitive::High: return core(Op::OpCompositeExtract, "$0.y");
    case Primitive::ToFloat: return core(Op::OpBitcast, "uintBitsToFloat($0)", "asfloat($0)");
    case Primitive::ToBits: return core(Op::OpBitcast, "floatBitsToUint($0)", "asuint($0)");
    case Primitive::Not: return core(Op::OpLogicalNot, "!$0");
    case Primitive::And: return core(Op::OpLogicalAnd, "$0 && $1");
    case Primitive::Or: return core(Op::OpLogicalOr, "$0 || $1");
    case Primitive::Differ: return core(Op::OpLogicalNotEqual, "$0 != $1");
    case Primitive::Add: return core(Op::OpIAdd, "$0 + $1");
    case Primitive::Subtract: return core(Op::OpISub, "$0 - $1");
    case Primitive::Multiply: return core(Op::OpIMul, "$0 * $1");
    case Primitive::MultiplyFull: return core(Op::OpUMulExtended, "divscale_multiply_full($0, $1)");
    case Primitive::BitAnd: return core(Op::OpBitwiseAnd, "$0 & $1");
    case Primitive::BitOr: return core(Op::OpBitwiseOr, "$0 | $1");
    case Primitive::BitXor: return core(Op::OpBitwiseXor, "$0 ^ $1");
    case Primitive::ShiftLeft: return core(Op::OpShiftLeftLogical, "$0 << $1");
    case Primitive::ShiftRight: return core(Op::OpShiftRightLogical, "$0 >> $1");
    case Primitive::HighestBit: return extended(GLSLstd450FindUMsb, "uint(findMSB($0))", "firstbithigh($0)");
    case Primitive::SignedMin: return extended(GLSLstd450SMin, "uint(min(int($0), int($1)))");
    case Primitive::SignedMax: return extended(GLSLstd450SMax, "uint(max(int($0), int($1)))");
    case Primitive::Equal: return core(Op::OpIEqual, "$0 == $1");
    case Primitive::Less: return core(Op::OpULessThan, "$0 < $1");
    case Primitive::SignedLess: return core(Op::OpSLessThan, "int($0) < int($1)");
    case Primitive::WordToFloat: return core(Op::OpConvertUToF, "float($0)");
    case Primitive::FloatToWord: return core(Op::OpConvertFToU, "uint($0)");
    case Primitive::SignedToFloat: return core(Op::OpConvertSToF, "float(int($0))");
    case Primitive::FloatToSigned: return core(Op::OpConvertFToS, "uint(int($0))");
    case Primitive::FloatAdd: return core(Op::OpFAdd, "$0 + $1");
    case Primitive::FloatSubtract: return core(Op::OpFSub, "$0 - $1");
    case Primitive::FloatMultiply: return core(Op::OpFMul, "$0 * $1");
    case Primitive::FloatDivide: return core(Op::OpFDiv, "$0 / $1");
    case Primitive::FloatNegate: return core(Op::OpFNegate, "-$0");
    case Primitive::FloatAbs: return extended(GLSLstd450FAbs, "abs($0)");
    case Primitive::FloatLess: return core(Op::OpFOrdLessThan, "$0 < $1");
    case Primitive::FloatEqual: return core(Op::OpFOrdEqual, "$0 == $1");
    case Primitive::FloatMin: return extended(GLSLstd450NMin, "min($0, $1)");
    case Primitive::FloatMax: return extended(GLSLstd450NMax, "max($0, $1)");
    case Primitive::FloatConvert: return core(Op::OpFConvert, "$0");
    // glslang does not mark a precise fma(), so drivers reassociate it. Source gets portable code, which may split it.
    case Primitive::Fma: return extended(GLSLstd450Fma, "$0 * $1 + $2");
    case Primitive::Sqrt: return extended(GLSLstd450Sqrt, "sqrt($0)");
    case Primitive::InverseSqrt: return extended(GLSLstd450InverseSqrt, "inversesqrt($0)", "rsqrt($0)");
    case Primitive::Exp2: return extended(GLSLstd450Exp2, "exp2($0)");
    case Primitive::Log2: return extended(GLSLstd450Log2, "log2($0)");
    case Primitive::Sin: return extended(GLSLstd450Sin, "sin($0)");
    case Primitive::Cos: return extended(GLSLstd450Cos, "cos($0)");
    case Primitive::PackHalves:
      return extended(GLSLstd450PackHalf2x16, "packHalf2x16(vec2($0, $1))", "f32tof16($0) | f32tof16($1) << 16");
    case Primitive::UnpackHalf: return extended(GLSLstd450UnpackHalf2x16, "unpackHalf2x16($0).x", "f16tof32($0)");
    case Primitive::Ldexp: return extended(GLSLstd450Ldexp, "ldexp($0, int($1))");
    case Primitive::Floor: return extended(GLSLstd450Floor, "floor($0)");
    case Primitive::Ceil: return extended(GLSLstd450Ceil, "ceil($0)");
    case Primitive::Trunc: return extended(GLSLstd450Trunc, "trunc($0)");
    case Primitive::RoundEven: return extended(GLSLstd450RoundEven, "roundEven($0)", "round($0)");
    case Primitive::Fract: return extended(GLSLstd450Fract, "fract($0)", "frac($0)");
  }
  return {};
}

}  // namespace divscale::emit
