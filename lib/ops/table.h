// The operations. Markers, helpers' names, the decoder, the shader headers and the C API's list all come from here.
#pragma once

#include "ops/row.h"
#include "recipes/amd_division.h"
#include "recipes/compare.h"
#include "recipes/controlled.h"
#include "recipes/divide.h"
#include "recipes/multiply_add.h"
#include "recipes/on_device.h"
#include "recipes/sign.h"
#include "recipes/to_integer.h"

namespace divscale::ops::table {

using namespace recipes;
using emit::Primitive;
using spirv::Op;

inline Denorm always_flush_f32(const Setting& s) { return s.format.width() == 32 ? Denorm::Flush : s.mode.denorm; }

inline Denorm only_by_the_manual(const Setting& s) {
  return s.scale_rules == ScaleRules::Manual ? s.mode.denorm : Denorm::Undeclared;
}

inline constexpr UpTo<Opcode, 12> comparisons = {
    Op::OpFOrdEqual,         Op::OpFUnordEqual,         Op::OpFOrdNotEqual,         Op::OpFUnordNotEqual,
    Op::OpFOrdLessThan,      Op::OpFUnordLessThan,      Op::OpFOrdGreaterThan,      Op::OpFUnordGreaterThan,
    Op::OpFOrdLessThanEqual, Op::OpFUnordLessThanEqual, Op::OpFOrdGreaterThanEqual, Op::OpFUnordGreaterThanEqual};

// clang-format off
inline constexpr auto rows = std::to_array<Row>({
    {.name = "div_scale", .operands = {"s", "d", "n"}, .marker_widths = 32 | 64,
     .traits = Original | ReadsDenorm | ReadsScaleRules, .magnitude = Magnitude::Unflushed,
     .exact = recipe<recipes::div_scale>},
    {.name = "div_scale_vcc", .result = Carrier::Flag, .operands = {"s", "d", "n"}, .marker_widths = 32 | 64,
     .traits = Original | ReadsDenorm | ReadsScaleRules, .magnitude = Magnitude::Unflushed,
     .exact = recipe<div_scale_flag>, .own_denorm = only_by_the_manual},
    {.name = "div_fmas", .operands = {"a", "b", "c", {Carrier::Flag, "vcc"}}, .marker_widths = 32 | 64,
     .traits = Original | ReadsDenorm | UsesFma, .magnitude = Magnitude::Unflushed,
     .exact = recipe<recipes::div_fmas>},
    {.name = "div_fixup", .operands = {"q", "d", "n"}, .marker_widths = 16 | 32 | 64,
     .traits = Original | ReadsDenorm, .magnitude = Magnitude::Unflushed,
     .exact = recipe<recipes::div_fixup>},
    {.name = "rcp", .operands = {"x"}, .marker_widths = 16 | 32 | 64,
     .traits = Original | Arithmetic | ReadsDenorm | UsesFma,
     .exact = recipe<reciprocal>, .own_denorm = always_flush_f32},
    {.name = "mul", .operands = {"a", "b"}, .marker_widths = 16 | 32 | 64,
     .traits = Original | Arithmetic | ReadsDenorm | UsesFma | ReadsRounding, .magnitude = Magnitude::Product,
     .exact = recipe<multiply>,
     .native = {{Op::OpFMul, Op::OpVectorTimesScalar}, recipe<controlled::multiply>,
                instruction<Primitive::FloatMultiply>}},
    {.name = "fma", .operands = {"a", "b", "c"}, .marker_widths = 16 | 32 | 64,
     .traits = Original | Arithmetic | ReadsDenorm | UsesFma | ReadsRounding, .magnitude = Magnitude::ProductSum,
     .exact = recipe<multiply_add>,
     .native = {{GLSLstd450Fma, spirv::op_fma}, recipe<controlled::multiply_add>, instruction<Primitive::Fma>,
                DIVSCALE_STEP_EXACT_FMA}},
    {.name = "div", .operands = {"n", "d"}, .marker_widths = 16 | 32 | 64,
     .traits = Original | Arithmetic | ReadsDenorm | UsesFma | ReadsRounding, .magnitude = Magnitude::Quotient,
     .exact = recipe<divide>, .gains_from = gains_from_divisor,
     .native = {{Op::OpFDiv}, recipe<controlled::divide>, instruction<Primitive::FloatDivide>,
                DIVSCALE_STEP_EXACT_DIV}},

    {.name = "negate", .operands = {"x"}, .magnitude = Magnitude::AnOperand,
     .exact = recipe<recipes::negate>,
     .native = {{Op::OpFNegate}, recipe<recipes::negate>, instruction<Primitive::FloatNegate>}},
    {.name = "abs", .operands = {"x"}, .magnitude = Magnitude::AnOperand,
     .exact = recipe<magnitude>,
     .native = {{GLSLstd450FAbs}, recipe<magnitude>, instruction<Primitive::FloatAbs>}},

    {.name = "floor", .operands = {"x"}, .marker_widths = 16 | 32 | 64,
     .traits = ReadsDenorm | UsesFloats, .magnitude = Magnitude::Integer,
     .exact = recipe<round_down>,
     .native = {{GLSLstd450Floor}, recipe<round_down>, instruction<Primitive::Floor>, DIVSCALE_STEP_EXACT_ROUND}},
    {.name = "ceil", .operands = {"x"}, .traits = ReadsDenorm, .magnitude = Magnitude::Integer,
     .exact = recipe<round_up>,
     .native = {{GLSLstd450Ceil}, recipe<round_up>, instruction<Primitive::Ceil>, DIVSCALE_STEP_EXACT_ROUND}},
    {.name = "trunc", .operands = {"x"}, .magnitude = Magnitude::Integer,
     .exact = recipe<round_toward_zero>,
     .native = {{GLSLstd450Trunc}, recipe<round_toward_zero>, instruction<Primitive::Trunc>,
                DIVSCALE_STEP_EXACT_ROUND}},
    {.name = "round_even", .operands = {"x"}, .magnitude = Magnitude::Integer,
     .exact = recipe<round_ties_even>,
     .native = {{GLSLstd450RoundEven}, recipe<round_ties_even>, instruction<Primitive::RoundEven>,
                DIVSCALE_STEP_EXACT_ROUND}},
    {.name = "round", .operands = {"x"}, .magnitude = Magnitude::Integer,
     .exact = recipe<round_ties_even>,
     .native = {{GLSLstd450Round}, recipe<round_ties_even>, instruction<Primitive::RoundEven>,
                DIVSCALE_STEP_EXACT_ROUND}},
    {.name = "round_away", .operands = {"x"}, .magnitude = Magnitude::Integer,
     .exact = recipe<round_ties_away>},
    {.name = "fract", .operands = {"x"}, .traits = ReadsDenorm | ReadsRounding,
     .magnitude = Magnitude::Fraction,
     .exact = recipe<fraction>,
     .native = {{GLSLstd450Fract}, recipe<fraction>, instruction<Primitive::Fract>, DIVSCALE_STEP_EXACT_ROUND}},

    {.name = "add", .operands = {"a", "b"}, .traits = ReadsRounding, .magnitude = Magnitude::Sum,
     .native = {{Op::OpFAdd}, recipe<controlled::add>, instruction<Primitive::FloatAdd>}},
    {.name = "subtract", .operands = {"a", "b"}, .traits = ReadsRounding, .magnitude = Magnitude::Sum,
     .native = {{Op::OpFSub}, recipe<controlled::subtract>, instruction<Primitive::FloatSubtract>}},
    {.name = "sqrt", .operands = {"x"}, .traits = ReadsRounding, .magnitude = Magnitude::Root,
     .native = {{GLSLstd450Sqrt}, recipe<controlled::square_root>, instruction<Primitive::Sqrt>}},
    {.name = "ldexp", .operands = {"x", {Carrier::Other, "k"}}, .traits = ReadsRounding,
     .native = {{GLSLstd450Ldexp}, recipe<controlled::ldexp>, recipe<on_device::ldexp>}},

    {.name = "min", .operands = {"a", "b"}, .magnitude = Magnitude::AnOperand,
     .native = {{GLSLstd450FMin, GLSLstd450NMin}, recipe<minimum>, instruction<Primitive::FloatMin>}},
    {.name = "max", .operands = {"a", "b"}, .magnitude = Magnitude::AnOperand,
     .native = {{GLSLstd450FMax, GLSLstd450NMax}, recipe<maximum>, instruction<Primitive::FloatMax>}},
    {.name = "clamp", .operands = {"x", "lowest", "highest"}, .magnitude = Magnitude::AnOperand,
     .native = {{GLSLstd450FClamp, GLSLstd450NClamp}, recipe<clamped>, recipe<on_device::clamped>}},
    {.name = "compare", .result = Carrier::Flag, .operands = {"a", "b"}, .magnitude = Magnitude::Truth,
     .native = {comparisons, recipe<recipes::compare>, recipe<on_device::compare>}},

    // The decoder tells these two apart by their widths.
    {.name = "widen", .result = Carrier::Other, .operands = {"x"}, .magnitude = Magnitude::AnOperand,
     .native = {{Op::OpFConvert}, recipe<controlled::widen>, recipe<on_device::widen>}},
    {.name = "narrow", .operands = {{Carrier::Other, "x"}}, .traits = ReadsRounding, .magnitude = Magnitude::Narrowed,
     .native = {{}, recipe<controlled::narrow>, recipe<on_device::narrow>}},
});
// clang-format on

}  // namespace divscale::ops::table
