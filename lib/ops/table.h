// The operations. Markers, helpers' names, the decoder, the shader headers and the C API's list all come from here.
#pragma once

#include "ops/row.h"
#include "recipes/amd_division.h"
#include "recipes/compare.h"
#include "recipes/controlled.h"
#include "recipes/convert.h"
#include "recipes/convert_integers.h"
#include "recipes/cube.h"
#include "recipes/divide.h"
#include "recipes/modifiers.h"
#include "recipes/multiply_add.h"
#include "recipes/natively.h"
#include "recipes/on_device.h"
#include "recipes/reciprocals.h"
#include "recipes/scale_by.h"
#include "recipes/sign.h"
#include "recipes/square_root.h"
#include "recipes/to_integer.h"

namespace divscale::ops::table {

using namespace recipes;
using emit::Primitive;
using enum Carrier;
using spirv::Op;

inline constexpr unsigned all = 16 | 32 | 64;

inline constexpr unsigned combines = rounds | SumOrProduct | UsesIeee;

// Of what the hardware estimates, and we round to nearest whatever the mode.
inline constexpr unsigned estimates = (rounds & ~ReadsRounding) | UsesFma | HasFastPath;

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
    // Division.
    {.name = "div_scale", .operands = {"s", "d", "n"}, .marker_widths = 32 | 64,
     .traits = InDivision | rounds | ReadsScaleRules | HasFastPath, .magnitude = Magnitude::Unflushed,
     .exact = recipe<recipes::div_scale>},
    {.name = "div_scale_vcc", .result = Flag, .operands = {"s", "d", "n"}, .marker_widths = 32 | 64,
     .traits = InDivision | ReadsInputs | ReadsScaleRules | HasFastPath, .magnitude = Magnitude::Unflushed,
     .exact = recipe<div_scale_flag>, .own_denorm = only_by_the_manual},
    {.name = "div_fmas", .operands = {"a", "b", "c", {Flag, "vcc"}}, .marker_widths = 32 | 64,
     .traits = InDivision | (rounds & ~ReadsInputs) | UsesFma | HasFastPath, .magnitude = Magnitude::Unflushed,
     .exact = recipe<recipes::div_fmas>},
    {.name = "div_fixup", .operands = {"q", "d", "n"}, .marker_widths = all,
     .traits = InDivision | rounds | HasFastPath, .magnitude = Magnitude::Unflushed,
     .exact = recipe<recipes::div_fixup>},
    {.name = "div", .operands = {"n", "d"}, .marker_widths = all, .unproven_widths = all,
     .traits = InDivision | Arithmetic | rounds | UsesFma | HasFastPath, .magnitude = Magnitude::Quotient,
     .exact = recipe<divide>, .gains_from = gains_from_divisor,
     .native = {{Op::OpFDiv}, recipe<controlled::divide>, instruction<Primitive::FloatDivide>,
                DIVSCALE_STEP_EXACT_DIV}},

    // Sums and products.
    {.name = "add", .operands = {"a", "b"}, .marker_widths = all,
     .traits = combines, .magnitude = Magnitude::Sum, .yields = yields::combined,
     .exact = recipe<recipes::add>, .cheaper = {recipe<natively::add>, true},
     .native = {{Op::OpFAdd}, recipe<controlled::add>, instruction<Primitive::FloatAdd>}},
    {.name = "subtract", .marker = "sub_fW", .operands = {"a", "b"}, .marker_widths = all, .unproven_widths = 64,
     .traits = combines, .magnitude = Magnitude::Sum, .yields = yields::combined,
     .exact = recipe<recipes::subtract>, .cheaper = {recipe<natively::subtract>, true},
     .native = {{Op::OpFSub}, recipe<controlled::subtract>, instruction<Primitive::FloatSubtract>}},
    {.name = "mul", .operands = {"a", "b"}, .marker_widths = all,
     .traits = InDivision | Arithmetic | combines | UsesFma, .magnitude = Magnitude::Product,
     .yields = yields::combined, .exact = recipe<multiply>,
     .cheaper = {recipe<natively::multiply>, true},
     .native = {{Op::OpFMul, Op::OpVectorTimesScalar}, recipe<controlled::multiply>,
                instruction<Primitive::FloatMultiply>}},
    {.name = "fma", .operands = {"a", "b", "c"}, .marker_widths = all,
     .traits = InDivision | Arithmetic | combines | UsesFma, .magnitude = Magnitude::ProductSum,
     .yields = yields::combined, .exact = recipe<multiply_add>,
     .cheaper = {recipe<natively::multiply_add>, true, recipe<natively::guarded_multiply_add>},
     .native = {{GLSLstd450Fma, spirv::op_fma}, recipe<controlled::multiply_add>, instruction<Primitive::Fma>,
                DIVSCALE_STEP_EXACT_FMA}},
    {.name = "mad", .operands = {"a", "b", "c"}, .marker_widths = 32, .unproven_widths = 32,
     .traits = Arithmetic | combines, .yields = yields::combined,
     .exact = recipe<multiply_then_add>, .own_denorm = always_flush_f32,
     .cheaper = {recipe<natively::multiply_then_add>}},
    {.name = "mul_legacy", .operands = {"a", "b"}, .marker_widths = 32,
     .traits = Arithmetic | combines, .yields = yields::combined, .exact = recipe<multiply_legacy>,
     .cheaper = {recipe<natively::multiply_legacy>}},
    {.name = "mad_legacy", .operands = {"a", "b", "c"}, .marker_widths = 32,
     .traits = Arithmetic | combines, .yields = yields::combined,
     .exact = recipe<multiply_then_add_legacy>, .own_denorm = always_flush_f32,
     .cheaper = {recipe<natively::multiply_then_add_legacy>}},
    {.name = "fma_legacy", .operands = {"a", "b", "c"}, .marker_widths = 32,
     .traits = Arithmetic | combines, .yields = yields::combined,
     .exact = recipe<multiply_add_legacy>, .own_denorm = always_flush_f32,
     .cheaper = {recipe<natively::multiply_add_legacy>}},
    {.name = "ldexp", .operands = {"x", {Integer, "k"}}, .marker_widths = all,
     .traits = rounds, .yields = yields::scaled, .exact = recipe<scale_by>, .cheaper = {recipe<natively::ldexp>},
     .native = {{GLSLstd450Ldexp}, recipe<controlled::ldexp>, recipe<on_device::ldexp>}},

    // Order.
    {.name = "min", .operands = {"a", "b"}, .marker_widths = all,
     .traits = ReadsInputs | PassesNans | UsesIeee, .magnitude = Magnitude::AnOperand, .yields = yields::extreme,
     .exact = recipe<amd_minimum>, .cheaper = {recipe<natively::minimum>, true},
     .native = {{GLSLstd450FMin, GLSLstd450NMin}, recipe<minimum>, instruction<Primitive::FloatMin>}},
    {.name = "max", .operands = {"a", "b"}, .marker_widths = all,
     .traits = ReadsInputs | PassesNans | UsesIeee, .magnitude = Magnitude::AnOperand, .yields = yields::extreme,
     .exact = recipe<amd_maximum>, .cheaper = {recipe<natively::maximum>, true},
     .native = {{GLSLstd450FMax, GLSLstd450NMax}, recipe<maximum>, instruction<Primitive::FloatMax>}},
    {.name = "min3", .operands = {"a", "b", "c"}, .marker_widths = 16 | 32, .unproven_widths = 32,
     .traits = ReadsInputs | PassesNans | UsesIeee, .yields = yields::extreme, .exact = recipe<minimum_of_three>,
     .cheaper = {recipe<natively::minimum_of_three>}},
    {.name = "max3", .operands = {"a", "b", "c"}, .marker_widths = 16 | 32,
     .traits = ReadsInputs | PassesNans | UsesIeee, .yields = yields::extreme, .exact = recipe<maximum_of_three>,
     .cheaper = {recipe<natively::maximum_of_three>}},
    {.name = "med3", .operands = {"a", "b", "c"}, .marker_widths = 16 | 32,
     .traits = ReadsInputs | PassesNans | UsesIeee, .yields = yields::extreme, .exact = recipe<median>,
     .cheaper = {recipe<natively::median>}},
    {.name = "min_legacy", .operands = {"a", "b"}, .marker_widths = 32, .unproven_widths = 32,
     .traits = ReadsInputs, .yields = yields::an_operand, .exact = recipe<minimum_legacy>,
     .cheaper = {recipe<natively::minimum_legacy>}},
    {.name = "max_legacy", .operands = {"a", "b"}, .marker_widths = 32, .unproven_widths = 32,
     .traits = ReadsInputs, .yields = yields::an_operand, .exact = recipe<maximum_legacy>,
     .cheaper = {recipe<natively::maximum_legacy>}},
    {.name = "cmp", .result = Flag, .operands = {"a", "b", {Integer, "predicate", 0xf}}, .marker_widths = all,
     .traits = ReadsInputs, .exact = recipe<compare_by>,
     .cheaper = {recipe<natively::compare_by>}},
    {.name = "cmp_class", .result = Flag, .operands = {"x", {Integer, "mask", 0x3ff}}, .marker_widths = all,
     .unproven_widths = 64, .exact = recipe<is_in_class>},

    // Parts of a number.
    {.name = "floor", .operands = {"x"}, .marker_widths = all,
     .traits = ReadsInputs | PassesNans | UsesFloats, .magnitude = Magnitude::Integer, .yields = yields::no_subnormal,
     .exact = recipe<round_down>, .cheaper = {recipe<natively::to_integer<Primitive::Floor>>, true},
     .native = {{GLSLstd450Floor}, recipe<round_down>, instruction<Primitive::Floor>, DIVSCALE_STEP_EXACT_ROUND}},
    {.name = "ceil", .operands = {"x"}, .marker_widths = all,
     .traits = ReadsInputs | PassesNans | UsesFloats, .magnitude = Magnitude::Integer, .yields = yields::no_subnormal,
     .exact = recipe<round_up>, .cheaper = {recipe<natively::to_integer<Primitive::Ceil>>, true},
     .native = {{GLSLstd450Ceil}, recipe<round_up>, instruction<Primitive::Ceil>, DIVSCALE_STEP_EXACT_ROUND}},
    {.name = "trunc", .operands = {"x"}, .marker_widths = all, .unproven_widths = 64,
     .traits = PassesNans | UsesFloats, .magnitude = Magnitude::Integer, .yields = yields::no_subnormal,
     .exact = recipe<round_toward_zero>, .cheaper = {recipe<natively::to_integer<Primitive::Trunc>>, true},
     .native = {{GLSLstd450Trunc}, recipe<round_toward_zero>, instruction<Primitive::Trunc>,
                DIVSCALE_STEP_EXACT_ROUND}},
    {.name = "round_even", .marker = "rndne_fW", .operands = {"x"}, .marker_widths = all, .unproven_widths = 64,
     .traits = PassesNans | UsesFloats, .magnitude = Magnitude::Integer, .yields = yields::no_subnormal,
     .exact = recipe<round_ties_even>, .cheaper = {recipe<natively::to_integer<Primitive::RoundEven>>, true},
     .native = {{GLSLstd450RoundEven}, recipe<round_ties_even>, instruction<Primitive::RoundEven>,
                DIVSCALE_STEP_EXACT_ROUND}},
    {.name = "fract_below_one", .marker = "fract_fW", .operands = {"x"}, .marker_widths = all,
     .traits = (rounds & ~Overflows) | UsesFloats | UsesIeee, .yields = yields::fraction,
     .exact = recipe<fraction_below_one>,
     .cheaper = {recipe<natively::fraction_below_one>}},
    {.name = "frexp_mant", .operands = {"x"}, .marker_widths = all, .unproven_widths = 16,
     .traits = ReadsInputs | PassesNans, .yields = yields::no_subnormal, .exact = recipe<frexp_fraction>},
    {.name = "frexp_exp_i32", .result = Integer, .operands = {"x"}, .marker_widths = 32 | 64,
     .traits = ReadsInputs, .exact = recipe<frexp_exponent>},

    // Conversions. The decoder tells the first two apart by their widths.
    {.name = "widen", .marker = "cvt_fD_fW", .result = Wider, .operands = {"x"}, .marker_widths = 16 | 32,
     .traits = ReadsInputs | PassesNans, .magnitude = Magnitude::AnOperand, .yields = yields::no_subnormal,
     .exact = recipe<recipes::widen>,
     .native = {{Op::OpFConvert}, recipe<controlled::widen>, recipe<on_device::widen>}},
    {.name = "narrow", .marker = "cvt_fW_fD", .operands = {{Wider, "x"}}, .marker_widths = 16 | 32,
     .traits = rounds, .magnitude = Magnitude::Narrowed, .yields = yields::scaled,
     .exact = recipe<recipes::narrow>,
     .native = {{}, recipe<controlled::narrow>, recipe<on_device::narrow>}},
    {.name = "cvt_pkrtz", .marker = "cvt_pkrtz_fW_fD", .result = Integer, .operands = {{Wider, "a"}, {Wider, "b"}},
     .marker_widths = 16, .traits = FlushesResults, .exact = recipe<pack_halves>},
    {.name = "cvt_i32", .result = Integer, .operands = {"x"}, .marker_widths = 32 | 64, .exact = recipe<to_signed>,
     .cheaper = {recipe<natively::to_signed>}},
    {.name = "cvt_u32", .result = Integer, .operands = {"x"}, .marker_widths = 32 | 64, .unproven_widths = 64,
     .exact = recipe<to_unsigned>,
     .cheaper = {recipe<natively::to_unsigned>}},
    {.name = "cvt_flr_i32", .result = Integer, .operands = {"x"}, .marker_widths = 32,
     .traits = ReadsInputs, .exact = recipe<floor_to_signed>},
    {.name = "cvt_rpi_i32", .result = Integer, .operands = {"x"}, .marker_widths = 32,
     .exact = recipe<nearest_to_signed>},
    {.name = "from_i32", .marker = "cvt_fW_i32", .operands = {{Integer, "x"}}, .marker_widths = 32,
     .traits = ReadsRounding, .yields = yields::everyday, .exact = recipe<from_signed>,
     .cheaper = {recipe<natively::from_signed>}},
    {.name = "from_u32", .marker = "cvt_fW_u32", .operands = {{Integer, "x"}}, .marker_widths = 32,
     .unproven_widths = 32, .traits = ReadsRounding, .yields = yields::everyday, .exact = recipe<from_unsigned>,
     .cheaper = {recipe<natively::from_unsigned>}},
    {.name = "cvt_pknorm_i16", .result = Integer, .operands = {"a", "b"}, .marker_widths = 32,
     .exact = recipe<pack_signed_norms>},
    {.name = "cvt_pknorm_u16", .result = Integer, .operands = {"a", "b"}, .marker_widths = 32,
     .exact = recipe<pack_unsigned_norms>},
    {.name = "cvt_pk_u8", .result = Integer, .operands = {"x", {Integer, "index", 3}, {Integer, "word"}},
     .marker_widths = 32, .traits = ReadsInputs | ReadsRounding, .exact = recipe<pack_byte>},

    // Cube maps.
    {.name = "cubeid", .operands = {"x", "y", "z"}, .marker_widths = 32,
     .yields = yields::everyday, .exact = recipe<cube_face>},
    {.name = "cubesc", .operands = {"x", "y", "z"}, .marker_widths = 32,
     .traits = PassesNans, .yields = yields::an_operand, .exact = recipe<cube_s>},
    {.name = "cubetc", .operands = {"x", "y", "z"}, .marker_widths = 32,
     .traits = PassesNans, .yields = yields::an_operand, .exact = recipe<cube_t>},
    {.name = "cubema", .operands = {"x", "y", "z"}, .marker_widths = 32,
     .traits = rounds, .yields = yields::scaled, .exact = recipe<cube_major>, .own_denorm = always_flush_f32},

    // Reciprocals and roots.
    {.name = "rcp", .operands = {"x"}, .marker_widths = all, .unproven_widths = 64,
     .traits = InDivision | Arithmetic | estimates, .exact = recipe<reciprocal>, .own_denorm = always_flush_f32},
    {.name = "rsq", .operands = {"x"}, .marker_widths = 16 | 32,
     .traits = estimates, .exact = recipe<reciprocal_root>, .own_denorm = always_flush_f32},
    {.name = "root", .marker = "sqrt_fW", .operands = {"x"}, .marker_widths = all, .unproven_widths = 64,
     .traits = estimates & ~Overflows, .exact = recipe<square_root>, .own_denorm = always_flush_f32},
    {.name = "rcp_clamp", .operands = {"x"}, .marker_widths = 32, .unproven_widths = 32,
     .traits = estimates, .exact = recipe<clamping_infinity<reciprocal>>, .own_denorm = always_flush_f32},
    {.name = "rsq_clamp", .operands = {"x"}, .marker_widths = 32, .unproven_widths = 32,
     .traits = estimates, .exact = recipe<clamping_infinity<reciprocal_root>>, .own_denorm = always_flush_f32},
    {.name = "rcp_legacy", .operands = {"x"}, .marker_widths = 32, .unproven_widths = 32,
     .traits = estimates, .exact = recipe<zeroing_infinity<reciprocal>>, .own_denorm = always_flush_f32},
    {.name = "rsq_legacy", .operands = {"x"}, .marker_widths = 32, .unproven_widths = 32,
     .traits = estimates, .exact = recipe<zeroing_infinity<reciprocal_root>>, .own_denorm = always_flush_f32},

    // Output modifiers.
    {.name = "omod", .operands = {"x", {Integer, "field", 3}}, .marker_widths = all,
     .traits = rounds & ~ReadsInputs, .magnitude = Magnitude::Unflushed, .yields = yields::scaled,
     .exact = recipe<output_multiplier>},
    {.name = "saturate", .marker = "clamp_fW", .operands = {"x"}, .marker_widths = all,
     .traits = ReadsDx10Clamp, .yields = yields::saturated, .exact = recipe<saturate>,
     .cheaper = {recipe<natively::saturate>}},

    // SPIR-V's alone.
    {.name = "negate", .operands = {"x"}, .magnitude = Magnitude::AnOperand, .yields = yields::an_operand,
     .exact = recipe<recipes::negate>,
     .native = {{Op::OpFNegate}, recipe<recipes::negate>, instruction<Primitive::FloatNegate>}},
    {.name = "abs", .operands = {"x"}, .magnitude = Magnitude::AnOperand, .yields = yields::an_operand,
     .exact = recipe<magnitude>,
     .native = {{GLSLstd450FAbs}, recipe<magnitude>, instruction<Primitive::FloatAbs>}},
    {.name = "round", .operands = {"x"}, .traits = PassesNans, .magnitude = Magnitude::Integer,
     .exact = recipe<round_ties_even>,
     .native = {{GLSLstd450Round}, recipe<round_ties_even>, instruction<Primitive::RoundEven>,
                DIVSCALE_STEP_EXACT_ROUND}},
    {.name = "round_away", .operands = {"x"}, .traits = PassesNans, .magnitude = Magnitude::Integer,
     .exact = recipe<round_ties_away>},
    {.name = "fract", .operands = {"x"}, .traits = (rounds & ~Overflows) | UsesFloats, .magnitude = Magnitude::Fraction,
     .exact = recipe<fraction>, .cheaper = {recipe<natively::fraction>},
     .native = {{GLSLstd450Fract}, recipe<fraction>, instruction<Primitive::Fract>, DIVSCALE_STEP_EXACT_ROUND}},
    {.name = "sqrt", .operands = {"x"}, .traits = ReadsRounding, .magnitude = Magnitude::Root,
     .native = {{GLSLstd450Sqrt}, recipe<controlled::square_root>, instruction<Primitive::Sqrt>}},
    {.name = "clamp", .operands = {"x", "lowest", "highest"}, .traits = ReadsInputs | PassesNans,
     .magnitude = Magnitude::AnOperand, .exact = recipe<clamped>, .cheaper = {recipe<on_device::clamped>},
     .native = {{GLSLstd450FClamp, GLSLstd450NClamp}, recipe<clamped>, recipe<on_device::clamped>}},
    {.name = "compare", .result = Flag, .operands = {"a", "b"}, .magnitude = Magnitude::Truth,
     .native = {comparisons, recipe<recipes::compare>, recipe<on_device::compare>}},
});
// clang-format on

}  // namespace divscale::ops::table
