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
#include "recipes/dot_product.h"
#include "recipes/ieee.h"
#include "recipes/instructions.h"
#include "recipes/modifiers.h"
#include "recipes/multiply_add.h"
#include "recipes/native.h"
#include "recipes/native_estimates.h"
#include "recipes/powers.h"
#include "recipes/reciprocals.h"
#include "recipes/scale_by.h"
#include "recipes/sign.h"
#include "recipes/square_root.h"
#include "recipes/through_singles.h"
#include "recipes/to_integer.h"
#include "recipes/two_over_pi.h"
#include "recipes/waves.h"

namespace divscale::ops::table {

using namespace recipes;
using emit::Primitive;
using enum Carrier;
using enum Method;
using enum Yields;
using spirv::Op;

inline constexpr unsigned all = 16 | 32 | 64;

inline constexpr unsigned combines = rounds | SumOrProduct;

inline constexpr unsigned narrows = (rounds & ~ReadsInputs) | ReadsWiderInputs;
inline constexpr unsigned orders = ReadsInputs | KeepsSubnormalsOnGfx7;

// The traits of an operation that AMD's hardware only estimates. Its recipe rounds to nearest in every mode.
inline constexpr unsigned estimates = (rounds & ~ReadsRounding) | HasFastPath;

inline Denorm always_flush(const Setting& /*setting*/) { return Denorm::Flush; }
inline Denorm only_of_halves(const Setting& s) { return s.format.width() == 16 ? s.mode.denorm : Denorm::Undeclared; }
inline Denorm always_flush_f32(const Setting& s) { return s.format.width() == 32 ? Denorm::Flush : s.mode.denorm; }

inline Denorm only_by_the_manual(const Setting& s) {
  return s.scale_rules == ScaleRules::Manual ? s.mode.denorm : Denorm::Undeclared;
}

// The commonest lists of implementations.
template <auto function>
inline constexpr Implementations portable = {{Portable, recipe<function>}};
template <auto cheap, auto function, unsigned needs = 0>
inline constexpr Implementations native_or_portable = {{Native, recipe<cheap>, needs}, {Portable, recipe<function>}};
template <auto cheap, auto function, unsigned needs = 0>
inline constexpr Implementations fast_native_or_portable = {
    {Fast, recipe<cheap>, needs | KeptSpecials}, {Native, recipe<cheap>, needs}, {Portable, recipe<function>}};

// Some drivers round doubles wrongly, so only a probe lets them.
template <Primitive rounding, auto function>
inline constexpr Implementations to_integer = {{Fast, recipe<native::to_integer<rounding>>, Single},
                                               {Native, recipe<native::to_integer<rounding>>},
                                               {Portable, recipe<function>}};

template <auto estimate, auto corrected, auto function, unsigned needs = 0>
inline constexpr Implementations root = {{Fast, recipe<through_singles::unary<estimate>>, InSingles | NoHalves},
                                         {Fast, recipe<estimate>},
                                         {Native, recipe<through_singles::unary<corrected>>, InSingles | Keeping},
                                         {Native, recipe<corrected>, Single},
                                         {TrustFma, recipe<function>, Single},
                                         {TrustFma, recipe<function>, needs},
                                         {Portable, recipe<function>}};

// A driver would fold the kernel of a constant, perhaps with an Fma that is not fused.
template <auto estimate, auto function>
inline constexpr Implementations kernel = {{Fast, recipe<through_singles::unary<estimate>>, InSingles},
                                           {Fast, recipe<estimate>},
                                           {Native, recipe<function>, Single},
                                           {TrustFma, recipe<function>, HiddenFactor},
                                           {Portable, recipe<function>}};

inline constexpr unsigned without_halves = InSingles | NoHalves | Keeping;

inline constexpr UpTo<Opcode, 12> comparisons = {
    Op::OpFOrdEqual,         Op::OpFUnordEqual,         Op::OpFOrdNotEqual,         Op::OpFUnordNotEqual,
    Op::OpFOrdLessThan,      Op::OpFUnordLessThan,      Op::OpFOrdGreaterThan,      Op::OpFUnordGreaterThan,
    Op::OpFOrdLessThanEqual, Op::OpFUnordLessThanEqual, Op::OpFOrdGreaterThanEqual, Op::OpFUnordGreaterThanEqual};

// clang-format off
inline constexpr auto rows = std::to_array<Row>({
    // Division.
    {.name = "div_scale", .operands = {"s", "d", "n"}, .marker_widths = 32 | 64,
     .traits = InDivision | rounds | ReadsScaleRules | HasFastPath | MayPassSubnormal,
     .implementations = portable<recipes::div_scale>},
    {.name = "div_scale_vcc", .result = Flag, .operands = {"s", "d", "n"}, .marker_widths = 32 | 64,
     .traits = InDivision | ReadsInputs | ReadsScaleRules | HasFastPath,
     .implementations = portable<div_scale_flag>, .own_denorm = only_by_the_manual},
    {.name = "div_fmas", .operands = {"a", "b", "c", {Flag, "vcc"}}, .marker_widths = 32 | 64,
     .traits = InDivision | (rounds & ~ReadsInputs) | HasFastPath | MayPassSubnormal,
     .implementations = {{TrustFma, recipe<recipes::div_fmas>, Nearest | HiddenFactor},
                         {Portable, recipe<recipes::div_fmas>}}},
    {.name = "div_fixup", .operands = {"q", "d", "n"}, .marker_widths = all,
     .traits = InDivision | rounds | HasFastPath | MayPassSubnormal, .implementations = portable<recipes::div_fixup>},
    {.name = "div", .operands = {"n", "d"}, .marker_widths = all, .unproven_widths = all,
     .traits = InDivision | Arithmetic | rounds | HasFastPath, .yields = Quotient,
     .implementations = {{Controlled, recipe<controlled::divide>}, {TrustFma, recipe<divide>},
                         {Portable, recipe<divide>}},
     .gains_from = gains_from_divisor,
     .own = {{Op::OpFDiv}, instruction<Primitive::FloatDivide>, DIVSCALE_STEP_EXACT_DIV}},

    // Sums and products.
    {.name = "add", .operands = {"a", "b"}, .marker_widths = all, .traits = combines | Plain, .yields = Sum,
     .implementations = {{Fast, recipe<through_singles::binary<native::add>>, without_halves},
                         {Native, recipe<through_singles::binary<native::add>>, without_halves},
                         {Fast, recipe<native::add>}, {Native, recipe<native::add>},
                         {Controlled, recipe<controlled::add>},
                         {TrustIeee, recipe<ieee::add>}, {Portable, recipe<in_integers::add>}},
     .own = {{Op::OpFAdd}, instruction<Primitive::FloatAdd>}},
    {.name = "subtract", .marker = "sub_fW", .operands = {"a", "b"}, .marker_widths = all, .unproven_widths = 64,
     .traits = combines | Plain, .yields = Sum,
     .implementations = {{Fast, recipe<recipes::subtract<through_singles::binary<native::add>>>, without_halves},
                         {Native, recipe<recipes::subtract<through_singles::binary<native::add>>>, without_halves},
                         {Fast, recipe<native::subtract>}, {Native, recipe<native::subtract>},
                         {Controlled, recipe<controlled::subtract>},
                         {TrustIeee, recipe<recipes::subtract<ieee::add>>},
                         {Portable, recipe<recipes::subtract<in_integers::add>>}},
     .own = {{Op::OpFSub}, instruction<Primitive::FloatSubtract>}},
    {.name = "mul", .operands = {"a", "b"}, .marker_widths = all,
     .traits = InDivision | Arithmetic | combines | Plain, .yields = Product,
     .implementations = {{Fast, recipe<through_singles::binary<native::multiply>>, without_halves},
                         {Native, recipe<through_singles::binary<native::multiply>>, without_halves},
                         {Fast, recipe<native::multiply>}, {Native, recipe<native::multiply>},
                         {Controlled, recipe<controlled::multiply>},
                         {TrustIeee, recipe<ieee::multiply>, Flushing}, {TrustIeee, recipe<ieee::multiply>, Single},
                         {TrustFma, recipe<multiply_by_fma>, Nearest | Branch},
                         {Portable, recipe<in_integers::multiply>}},
     .own = {{Op::OpFMul, Op::OpVectorTimesScalar}, instruction<Primitive::FloatMultiply>}},
    {.name = "fma", .operands = {"a", "b", "c"}, .marker_widths = all,
     .traits = InDivision | Arithmetic | combines | Plain, .yields = ProductSum,
     .implementations = {{Fast, recipe<through_singles::multiply_add>, without_halves},
                         {Native, recipe<through_singles::multiply_add>, without_halves},
                         {Fast, recipe<native::multiply_add>},
                         {Native, recipe<native::multiply_add>}, {Guarded, recipe<native::guarded_multiply_add>},
                         {Controlled, recipe<controlled::multiply_add>}, {TrustIeee, recipe<ieee::multiply_add>},
                         {TrustFma, recipe<multiply_add>, Nearest | HiddenFactor | Branch},
                         {Portable, recipe<multiply_add>}},
     .own = {{GLSLstd450Fma, spirv::op_fma}, instruction<Primitive::Fma>, DIVSCALE_STEP_EXACT_FMA}},
    {.name = "mad", .operands = {"a", "b", "c"}, .marker_widths = 16 | 32, .unproven_widths = 16 | 32,
     .traits = Arithmetic | combines | Plain, .yields = ProductSum,
     .implementations = {{Fast, recipe<native::multiply_then_add>},
                         {Native, recipe<native::multiply_then_add>}, {TrustIeee, recipe<ieee::multiply_then_add>},
                         {Portable, recipe<multiply_then_add>}},
     .own_denorm = always_flush},
    {.name = "mul_legacy", .operands = {"a", "b"}, .marker_widths = 32, .traits = Arithmetic | combines,
     .yields = Product,
     .implementations = {{Fast, recipe<native::multiply_legacy>},
                         {Native, recipe<native::multiply_legacy>}, {TrustIeee, recipe<legacy_product<ieee::multiply>>},
                         {Portable, recipe<legacy_product<in_integers::multiply>>}}},
    {.name = "mad_legacy", .operands = {"a", "b", "c"}, .marker_widths = 32, .traits = Arithmetic | combines,
     .yields = ProductSum,
     .implementations = {{Fast, recipe<native::multiply_then_add_legacy>},
                         {Native, recipe<native::multiply_then_add_legacy>},
                         {TrustIeee, recipe<legacy_product_sum<ieee::multiply_then_add>>},
                         {Portable, recipe<legacy_product_sum<multiply_then_add>>}},
     .own_denorm = always_flush_f32},
    {.name = "fma_legacy", .operands = {"a", "b", "c"}, .marker_widths = 32, .traits = Arithmetic | combines,
     .yields = ProductSum,
     .implementations = {{Fast, recipe<native::multiply_add_legacy>},
                         {Native, recipe<native::multiply_add_legacy>},
                         {TrustIeee, recipe<legacy_product_sum<ieee::multiply_add>>},
                         {Portable, recipe<legacy_product_sum<multiply_add>>}},
     .own_denorm = always_flush_f32},
    {.name = "mullit", .operands = {"a", "b", "c"}, .marker_widths = 32, .traits = combines,
     .implementations = portable<multiply_for_lighting>},
    {.name = "fma_mixlo", .operands = {{Wider, "a"}, {Wider, "b"}, {Wider, "c"}}, .marker_widths = 16,
     .traits = narrows | SumOrProduct, .implementations = portable<in_integers::multiply_add_to_half>},
    {.name = "dot2", .marker = "dot2_fW_f16", .operands = {{Integer, "a"}, {Integer, "b"}, "c"}, .marker_widths = 32,
     .implementations = {{Fast, recipe<through_singles::dot_product>}, {Portable, recipe<dot_product>}}},
    {.name = "ldexp", .operands = {"x", {Integer, "k"}}, .marker_widths = all, .traits = rounds, .yields = Scaled,
     .implementations = {{Fast, recipe<native::ldexp>},
                         {Native, recipe<native::ldexp>}, {Controlled, recipe<controlled::ldexp>},
                         {Portable, recipe<scale_by>}},
     .own = {{GLSLstd450Ldexp}, recipe<instructions::ldexp>}},

    // Order.
    {.name = "min", .operands = {"a", "b"}, .marker_widths = all, .traits = orders | PassesNans, .yields = Extreme,
     .implementations = {{Fast, recipe<native::minimum>, KeptSpecials},
                         {Native, recipe<native::minimum>}, {Controlled, recipe<minimum>},
                         {Portable, recipe<amd_minimum>}},
     .own = {{GLSLstd450FMin, GLSLstd450NMin}, instruction<Primitive::FloatMin>}},
    {.name = "max", .operands = {"a", "b"}, .marker_widths = all, .traits = orders | PassesNans, .yields = Extreme,
     .implementations = {{Fast, recipe<native::maximum>, KeptSpecials},
                         {Native, recipe<native::maximum>}, {Controlled, recipe<maximum>},
                         {Portable, recipe<amd_maximum>}},
     .own = {{GLSLstd450FMax, GLSLstd450NMax}, instruction<Primitive::FloatMax>}},
    {.name = "min3", .operands = {"a", "b", "c"}, .marker_widths = 16 | 32, .unproven_widths = 32,
     .traits = orders | PassesNans, .yields = Extreme,
     .implementations = fast_native_or_portable<native::minimum_of_three, minimum_of_three>},
    {.name = "max3", .operands = {"a", "b", "c"}, .marker_widths = 16 | 32, .traits = orders | PassesNans,
     .yields = Extreme, .implementations = fast_native_or_portable<native::maximum_of_three, maximum_of_three>},
    {.name = "med3", .operands = {"a", "b", "c"}, .marker_widths = 16 | 32, .traits = orders | PassesNans,
     .yields = Extreme, .implementations = fast_native_or_portable<native::median, median>},
    {.name = "min_legacy", .operands = {"a", "b"}, .marker_widths = 32, .unproven_widths = 32, .traits = orders,
     .yields = AnOperand, .implementations = native_or_portable<native::minimum_legacy, minimum_legacy>},
    {.name = "max_legacy", .operands = {"a", "b"}, .marker_widths = 32, .unproven_widths = 32, .traits = orders,
     .yields = AnOperand, .implementations = native_or_portable<native::maximum_legacy, maximum_legacy>},
    {.name = "cmp", .result = Flag, .operands = {"a", "b", {Integer, "predicate", 0xf}}, .marker_widths = all,
     .traits = ReadsInputs | AbsorbsNans,
     .implementations = fast_native_or_portable<native::compare_by, compare_by>},
    {.name = "cmp_class", .result = Flag, .operands = {"x", {Integer, "mask", 0x3ff}}, .marker_widths = all,
     .unproven_widths = 64, .implementations = portable<is_in_class>},

    // Parts of a number.
    {.name = "floor", .operands = {"x"}, .marker_widths = all, .traits = ReadsInputs | PassesNans | UsesFloats,
     .yields = WholeNumber, .implementations = to_integer<Primitive::Floor, round_down>,
     .own = {{GLSLstd450Floor}, instruction<Primitive::Floor>, DIVSCALE_STEP_EXACT_ROUND}},
    {.name = "ceil", .operands = {"x"}, .marker_widths = all, .traits = ReadsInputs | PassesNans | UsesFloats,
     .yields = WholeNumber, .implementations = to_integer<Primitive::Ceil, round_up>,
     .own = {{GLSLstd450Ceil}, instruction<Primitive::Ceil>, DIVSCALE_STEP_EXACT_ROUND}},
    {.name = "trunc", .operands = {"x"}, .marker_widths = all, .unproven_widths = 64,
     .traits = PassesNans | UsesFloats, .yields = WholeNumber,
     .implementations = to_integer<Primitive::Trunc, round_toward_zero>,
     .own = {{GLSLstd450Trunc}, instruction<Primitive::Trunc>, DIVSCALE_STEP_EXACT_ROUND}},
    {.name = "round_even", .marker = "rndne_fW", .operands = {"x"}, .marker_widths = all, .unproven_widths = 64,
     .traits = PassesNans | UsesFloats, .yields = WholeNumber,
     .implementations = to_integer<Primitive::RoundEven, round_ties_even>,
     .own = {{GLSLstd450RoundEven}, instruction<Primitive::RoundEven>, DIVSCALE_STEP_EXACT_ROUND}},
    {.name = "fract_below_one", .marker = "fract_fW", .operands = {"x"}, .marker_widths = all,
     .traits = (rounds & ~Overflows) | UsesFloats, .yields = Fraction,
     .implementations = {{Fast, recipe<native::fraction_below_one>, Single},
                         {Native, recipe<native::fraction_below_one>}, {TrustIeee, recipe<fraction_below_one>},
                         {Portable, recipe<fraction_below_one>}}},
    {.name = "frexp_mant", .operands = {"x"}, .marker_widths = all, .unproven_widths = 16,
     .traits = ReadsInputs | PassesNans, .yields = Normalized, .implementations = portable<frexp_fraction>},
    {.name = "frexp_exp_i32", .result = Integer, .operands = {"x"}, .marker_widths = 32 | 64,
     .traits = AbsorbsNans | ReadsInputs, .implementations = portable<frexp_exponent>},
    {.name = "frexp_exp_i16", .result = Integer, .operands = {"x"}, .marker_widths = 16,
     .traits = ReadsInputs, .implementations = portable<frexp_exponent>},
    {.name = "trig_preop", .operands = {"x", {Integer, "segment", 31}}, .marker_widths = 64,
     .traits = FlushesResults | HasFastPath, .implementations = portable<segment_of_two_over_pi>},

    // Conversions. OpFConvert is both widen and narrow; the decoder tells them apart by the widths.
    {.name = "widen", .marker = "cvt_fD_fW", .result = Wider, .operands = {"x"}, .marker_widths = 16 | 32,
     .traits = ReadsInputs | PassesNans, .yields = Widened,
     .implementations = {{Fast, recipe<through_singles::widen>, InSingles},
                         {Native, recipe<through_singles::widen>, InSingles},
                         {Controlled, recipe<controlled::widen>}, {Portable, recipe<recipes::widen>}},
     .own = {{Op::OpFConvert}, recipe<instructions::widen>}},
    {.name = "narrow", .marker = "cvt_fW_fD", .operands = {{Wider, "x"}}, .marker_widths = 16 | 32,
     .traits = narrows, .yields = Narrowed,
     .implementations = {{Fast, recipe<through_singles::narrow>, InSingles},
                         {Native, recipe<through_singles::narrow>, InSingles | Keeping},
                         {Controlled, recipe<controlled::narrow>}, {Portable, recipe<recipes::narrow>}},
     .own = {{}, recipe<instructions::narrow>}},
    {.name = "cvt_pkrtz", .marker = "cvt_pkrtz_fW_fD", .result = Integer, .operands = {{Wider, "a"}, {Wider, "b"}},
     .marker_widths = 16, .traits = FlushesResults,
     .implementations = {{Fast, recipe<through_singles::pack_toward_zero>, InSingles},
                         {Native, recipe<through_singles::pack_toward_zero>, InSingles | Keeping},
                         {Portable, recipe<recipes::pack_halves>}}},
    {.name = "cvt_i32", .result = Integer, .operands = {"x"}, .marker_widths = 32 | 64,
     .traits = AbsorbsNans, .implementations = fast_native_or_portable<native::to_signed, to_signed>},
    {.name = "cvt_u32", .result = Integer, .operands = {"x"}, .marker_widths = 32 | 64, .unproven_widths = 64,
     .traits = AbsorbsNans, .implementations = fast_native_or_portable<native::to_unsigned, to_unsigned>},
    {.name = "cvt_flr_i32", .result = Integer, .operands = {"x"}, .marker_widths = 32,
     .traits = ReadsInputs, .implementations = fast_native_or_portable<native::floor_to_signed, floor_to_signed>},
    {.name = "cvt_rpi_i32", .result = Integer, .operands = {"x"}, .marker_widths = 32,
     .implementations = portable<nearest_to_signed>},
    {.name = "cvt_i16", .result = Integer, .operands = {"x"}, .marker_widths = 16, .unproven_widths = 16,
     .implementations = portable<to_signed_short>},
    {.name = "cvt_u16", .result = Integer, .operands = {"x"}, .marker_widths = 16, .unproven_widths = 16,
     .implementations = portable<to_unsigned_short>},
    {.name = "from_i32", .marker = "cvt_fW_i32", .operands = {{Integer, "x"}}, .marker_widths = 32 | 64,
     .unproven_widths = 64, .traits = ReadsRounding, .yields = Everyday,
     .implementations = fast_native_or_portable<native::from_signed, from_signed>},
    {.name = "from_u32", .marker = "cvt_fW_u32", .operands = {{Integer, "x"}}, .marker_widths = 32 | 64,
     .unproven_widths = all, .traits = ReadsRounding, .yields = Everyday,
     .implementations = fast_native_or_portable<native::from_unsigned, from_unsigned>},
    {.name = "from_i16", .marker = "cvt_fW_i16", .operands = {{Integer, "x"}}, .marker_widths = 16,
     .traits = ReadsRounding, .yields = Everyday, .implementations = portable<from_signed>},
    {.name = "from_u16", .marker = "cvt_fW_u16", .operands = {{Integer, "x"}}, .marker_widths = 16,
     .traits = ReadsRounding | Overflows, .yields = Scaled, .implementations = portable<from_unsigned>},
    {.name = "cvt_pknorm_i16", .result = Integer, .operands = {"a", "b"}, .marker_widths = 16 | 32,
     .traits = AbsorbsNans | ReadsInputs,
     .implementations = native_or_portable<native::pack_signed_norms, pack_signed_norms, Single>,
     .own_denorm = only_of_halves},
    {.name = "cvt_pknorm_u16", .result = Integer, .operands = {"a", "b"}, .marker_widths = 16 | 32,
     .traits = AbsorbsNans | ReadsInputs,
     .implementations = native_or_portable<native::pack_unsigned_norms, pack_unsigned_norms, Single>,
     .own_denorm = only_of_halves},
    {.name = "cvt_pk_u8", .result = Integer, .operands = {"x", {Integer, "index", 3}, {Integer, "word"}},
     .marker_widths = 32, .traits = AbsorbsNans | ReadsInputs | ReadsRounding, .implementations = portable<pack_byte>},

    // Cube maps.
    {.name = "cubeid", .operands = {"x", "y", "z"}, .marker_widths = 32,
     .traits = AbsorbsNans, .yields = Everyday,
     .implementations = fast_native_or_portable<cube_face, cube_face>},
    {.name = "cubesc", .operands = {"x", "y", "z"}, .marker_widths = 32,
     .traits = PassesNans, .yields = AnOperand,
     .implementations = fast_native_or_portable<cube_s, cube_s>},
    {.name = "cubetc", .operands = {"x", "y", "z"}, .marker_widths = 32,
     .traits = PassesNans, .yields = AnOperand,
     .implementations = fast_native_or_portable<cube_t, cube_t>},
    {.name = "cubema", .operands = {"x", "y", "z"}, .marker_widths = 32,
     .traits = rounds, .yields = Scaled,
     .implementations = fast_native_or_portable<cube_major, cube_major>, .own_denorm = always_flush_f32},

    // Reciprocals and roots.
    {.name = "rcp", .operands = {"x"}, .marker_widths = all, .unproven_widths = 64,
     .traits = InDivision | Arithmetic | estimates,
     .implementations = root<fast::reciprocal, native::reciprocal, reciprocal, Branch>,
     .own_denorm = always_flush_f32},
    {.name = "rsq", .operands = {"x"}, .marker_widths = all, .traits = estimates,
     .implementations = root<fast::reciprocal_root, native::reciprocal_root, reciprocal_root>,
     .own_denorm = always_flush_f32},
    {.name = "root", .marker = "sqrt_fW", .operands = {"x"}, .marker_widths = all, .unproven_widths = 64,
     .traits = estimates & ~Overflows,
     .implementations = root<fast::estimate<Primitive::Sqrt>, native::square_root, square_root>,
     .own_denorm = always_flush_f32},
    {.name = "rcp_clamp", .operands = {"x"}, .marker_widths = 32 | 64, .unproven_widths = all, .traits = estimates,
     .implementations = root<clamping_infinity<fast::reciprocal>, clamping_infinity<native::reciprocal>,
                             clamping_infinity<reciprocal>, Branch>,
     .own_denorm = always_flush_f32},
    {.name = "rsq_clamp", .operands = {"x"}, .marker_widths = 32 | 64, .unproven_widths = all, .traits = estimates,
     .implementations = root<clamping_infinity<fast::reciprocal_root>, clamping_infinity<native::reciprocal_root>,
                             clamping_infinity<reciprocal_root>>,
     .own_denorm = always_flush_f32},
    {.name = "rcp_legacy", .operands = {"x"}, .marker_widths = 32, .unproven_widths = 32, .traits = estimates,
     .implementations = root<zeroing_infinity<fast::reciprocal>, zeroing_infinity<native::reciprocal>,
                             zeroing_infinity<reciprocal>, Branch>,
     .own_denorm = always_flush_f32},
    {.name = "rsq_legacy", .operands = {"x"}, .marker_widths = 32, .unproven_widths = 32, .traits = estimates,
     .implementations = root<zeroing_infinity<fast::reciprocal_root>, zeroing_infinity<native::reciprocal_root>,
                             zeroing_infinity<reciprocal_root>>,
     .own_denorm = always_flush_f32},

    // Powers, logarithms and waves.
    {.name = "exp", .operands = {"x"}, .marker_widths = 16 | 32, .traits = estimates, .yields = Scaled,
     .implementations = kernel<fast::power_of_two, power_of_two>, .own_denorm = always_flush_f32},
    {.name = "log", .operands = {"x"}, .marker_widths = 16 | 32, .traits = estimates,
     .implementations = kernel<fast::logarithm, logarithm>, .own_denorm = always_flush_f32},
    {.name = "log_clamp", .operands = {"x"}, .marker_widths = 32, .unproven_widths = 32, .traits = estimates,
     .implementations = kernel<clamping_infinity<fast::logarithm>, clamping_infinity<logarithm>>,
     .own_denorm = always_flush},
    {.name = "sin", .operands = {"x"}, .marker_widths = 16 | 32, .traits = estimates & ~Overflows,
     .implementations = kernel<fast::sine, sine>, .on_gfx7 = "sin_gfx7"},
    {.name = "cos", .operands = {"x"}, .marker_widths = 16 | 32, .traits = estimates & ~Overflows,
     .implementations = kernel<fast::cosine, cosine>, .own_denorm = always_flush, .on_gfx7 = "cos_gfx7"},
    {.name = "sin_gfx7", .operands = {"x"}, .marker_widths = 32, .unproven_widths = 32, .traits = estimates,
     .implementations = kernel<within_256_turns<fast::sine>, within_256_turns<sine>>},
    {.name = "cos_gfx7", .operands = {"x"}, .marker_widths = 32, .unproven_widths = 32, .traits = estimates,
     .implementations = kernel<within_256_turns<fast::cosine>, within_256_turns<cosine>>, .own_denorm = always_flush},

    // Output modifiers.
    {.name = "omod", .operands = {"x", {Integer, "field", 3}}, .marker_widths = all,
     .traits = (rounds & ~ReadsInputs) | MayPassSubnormal, .yields = Scaled,
     .implementations = fast_native_or_portable<native::output_multiplier, output_multiplier, Flushing>},
    {.name = "saturate", .marker = "clamp_fW", .operands = {"x"}, .marker_widths = all, .traits = ReadsDx10Clamp,
     .yields = Saturated, .implementations = fast_native_or_portable<native::saturate, saturate>},

    // Operations that only SPIR-V has. They have no marker.
    {.name = "negate", .operands = {"x"}, .yields = AnOperand, .implementations = portable<recipes::negate>,
     .own = {{Op::OpFNegate}, instruction<Primitive::FloatNegate>}},
    {.name = "abs", .operands = {"x"}, .yields = AnOperand, .implementations = portable<magnitude>,
     .own = {{GLSLstd450FAbs}, instruction<Primitive::FloatAbs>}},
    {.name = "round", .operands = {"x"}, .traits = PassesNans, .yields = WholeNumber,
     .implementations = portable<round_ties_even>,
     .own = {{GLSLstd450Round}, instruction<Primitive::RoundEven>, DIVSCALE_STEP_EXACT_ROUND}},
    {.name = "round_away", .operands = {"x"}, .traits = PassesNans, .yields = WholeNumber,
     .implementations = portable<round_ties_away>},
    {.name = "fract", .operands = {"x"}, .traits = (rounds & ~Overflows) | UsesFloats, .yields = Fraction,
     .implementations = native_or_portable<native::fraction, fraction>,
     .own = {{GLSLstd450Fract}, instruction<Primitive::Fract>, DIVSCALE_STEP_EXACT_ROUND}},
    {.name = "sqrt", .operands = {"x"}, .traits = ReadsRounding, .yields = Root,
     .implementations = {{Controlled, recipe<controlled::square_root>}},
     .own = {{GLSLstd450Sqrt}, instruction<Primitive::Sqrt>}},
    {.name = "clamp", .operands = {"x", "lowest", "highest"}, .traits = ReadsInputs | PassesNans, .yields = Extreme,
     .implementations = native_or_portable<instructions::clamped, clamped>,
     .own = {{GLSLstd450FClamp, GLSLstd450NClamp}, recipe<instructions::clamped>}},
    {.name = "compare", .result = Flag, .operands = {"a", "b"}, .traits = ReadsInputs, .yields = Truth,
     .implementations = native_or_portable<native::compare, recipes::compare>,
     .own = {comparisons, recipe<instructions::compare>}},
});
// clang-format on

}  // namespace divscale::ops::table
