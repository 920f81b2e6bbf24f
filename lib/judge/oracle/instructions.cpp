// docs/markers.md, row by row. What rounds goes through the Oracle; the rest is exact in doubles.
#include "judge/oracle/instructions.h"

#include <algorithm>
#include <bit>

namespace divscale::judge {
namespace {

using O = Oracle&;
using X = const Operands&;

double read(O o, Encoding x) { return o.format().value(o.operand(x)); }
int32_t as_signed(Encoding x) { return static_cast<int32_t>(x); }
Encoding truth(bool holds) { return holds ? 1 : 0; }

// ---- Arithmetic

Encoding sub(O o, X x) { return o.add(x[0], x[1] ^ o.format().sign_bit()); }
Encoding mul(O o, X x) { return o.mul(x[0], x[1]); }
Encoding fma(O o, X x) { return o.fma(x[0], x[1], x[2]); }
Encoding mad(O o, X x) { return o.add(o.mul(x[0], x[1]), x[2]); }
Encoding ldexp(O o, X x) { return o.ldexp(x[0], std::clamp(as_signed(x[1]), -100000, 100000)); }

template <auto instruction>
Encoding legacy(O o, X x) {
  return instruction(o, read(o, x[0]) == 0 || read(o, x[1]) == 0 ? Operands{0, 0, x[2]} : x);
}

template <auto instruction>
Encoding flushing(O o, X x) {
  Oracle own = o.with(Mode::flush);
  return instruction(own, x);
}

Encoding mullit(O o, X x) {
  const Encoding lowest = 0xff7fffff;
  return read(o, x[2]) > 0 && read(o, x[1]) > f32.value(lowest) ? legacy<mul>(o, x) : lowest;
}

// ---- Order

bool is_signalling(const Format& f, Encoding x) { return f.is_nan(x) && (x & f.quiet_bit()) == 0; }

// With -0 below +0.
bool is_below(const Format& f, Encoding a, Encoding b) {
  return f.value(a) < f.value(b) || (f.value(a) == f.value(b) && f.sign(a) > f.sign(b));
}

template <bool is_max>
Encoding extreme(O o, X x) {
  const Format& f = o.format();
  const Encoding a = o.operand(x[0]);
  const Encoding b = o.operand(x[1]);
  if (o.mode().ieee() && is_signalling(f, a)) return o.passed(a);
  if (o.mode().ieee() && is_signalling(f, b)) return o.passed(b);
  if (f.is_nan(b)) return a;
  if (f.is_nan(a)) return b;
  return is_below(f, a, b) == is_max ? b : a;
}

template <bool is_max>
Encoding extreme_of_three(O o, X x) {
  return extreme<is_max>(o, {extreme<is_max>(o, x), x[2]});
}

Encoding med3(O o, X x) {
  const Format& f = o.format();
  if (f.is_nan(x[0]) || f.is_nan(x[1]) || f.is_nan(x[2])) return extreme_of_three<false>(o, x);
  std::array sorted{o.operand(x[0]), o.operand(x[1]), o.operand(x[2])};
  std::sort(sorted.begin(), sorted.end(), [&](Encoding a, Encoding b) { return is_below(f, a, b); });
  return sorted[1];
}

Encoding min_legacy(O o, X x) { return o.operand(read(o, x[0]) < read(o, x[1]) ? x[0] : x[1]); }
Encoding max_legacy(O o, X x) { return o.operand(read(o, x[0]) >= read(o, x[1]) ? x[0] : x[1]); }

Encoding cmp(O o, X x) {
  const double a = read(o, x[0]);
  const double b = read(o, x[1]);
  const std::array outcomes{a<b, a == b, a> b, true};
  return x[2] >> (std::find(outcomes.begin(), outcomes.end(), true) - outcomes.begin()) & 1;
}

Encoding cmp_class(O o, X x) {
  const Format& f = o.format();
  const double v = f.value(x[0]);
  const double least = f.value(f.smallest_normal());
  const std::array classes{is_signalling(f, x[0]),
                           f.is_nan(x[0]),
                           std::isinf(v) && v < 0,
                           v <= -least,
                           v < 0,
                           std::signbit(v),
                           v == 0,
                           v < least,
                           std::isfinite(v),
                           true};
  return x[1] >> (std::find(classes.begin(), classes.end(), true) - classes.begin()) & 1;
}

// ---- Parts of a number

template <Direction direction>
Encoding to_integer(O o, X x) {
  return o.to_integer(x[0], direction);
}

Encoding fract(O o, X x) {
  const Format& f = o.format();
  const Encoding difference = o.fract(x[0]);
  return f.is_nan(difference) ? difference : std::min(f.magnitude(difference), f.one() - 1);
}

Encoding frexp_mant(O o, X x) {
  int exponent = 0;
  return o.format().is_nan(x[0]) ? o.passed(x[0]) : o.round(std::frexp(read(o, x[0]), &exponent));
}

Encoding frexp_exp(O o, X x) {
  int exponent = 0;
  if (o.format().is_finite(x[0])) std::frexp(read(o, x[0]), &exponent);
  return static_cast<uint32_t>(exponent) & (o.format().width == 16 ? 0xffffU : 0xffffffffU);
}

Encoding trig_preop(O o, X x) {
  const int exponent = f64.exponent(x[0]);
  return o.two_over_pi(53 * static_cast<int>(x[1] % 32) + std::max(exponent - 1077, 0), exponent >= 1968 ? 128 : 0);
}

// ---- Conversions

double to_whole(double x, Direction direction) {
  return f64.value(Oracle(f64).to_integer(std::bit_cast<Encoding>(x), direction));
}

// As a word; 0 for a NaN.
Encoding saturated(double whole, double lowest, double highest) {
  return std::isnan(whole) ? 0 : static_cast<uint32_t>(static_cast<int64_t>(std::clamp(whole, lowest, highest)));
}

Encoding cvt_i32(O o, X x) { return saturated(std::trunc(read(o, x[0])), INT32_MIN, INT32_MAX); }
Encoding cvt_u32(O o, X x) { return saturated(std::trunc(read(o, x[0])), 0, UINT32_MAX); }

Encoding cvt_i16(O o, X x) { return saturated(std::trunc(read(o, x[0])), INT16_MIN, INT16_MAX) & 0xffff; }
Encoding cvt_u16(O o, X x) { return saturated(std::trunc(read(o, x[0])), 0, UINT16_MAX); }

template <const Format& to, class Integer>
Encoding from_integer(O o, X x) {
  return o.at(to).round(static_cast<Integer>(x[0]));
}

template <int halves>
Encoding floor_to_i32(O o, X x) {
  const Format& f = o.format();
  const Encoding number = f.is_nan(x[0]) ? f.sign(x[0]) | f.infinity() : x[0];
  return saturated(std::floor(read(o, number) + 0.5 * halves), INT32_MIN, INT32_MAX);
}

template <const Format& to>
Encoding convert(O o, X x) {
  const Format& from = o.format();
  if (!from.is_nan(x[0])) return o.at(to).round(read(o, x[0]));
  const Encoding nan = (from.sign(x[0]) != 0 ? to.sign_bit() : 0) | to.infinity();
  const int gained = to.fraction_bits - from.fraction_bits;
  if (gained > 0) return nan | from.fraction(o.passed(x[0])) << gained;
  return nan | to.quiet_bit() | from.fraction(x[0]) >> -gained;
}

Encoding cvt_pkrtz(O o, X x) {
  Oracle own(o.format(), o.mode().with(f16, Direction::toward_zero));
  return convert<f16>(own, {x[0]}) | convert<f16>(own, {x[1]}) << 16;
}

template <int lowest, int scale>
Encoding cvt_pknorm(O o, X x) {
  const auto half = [&](Encoding value) {
    return saturated(to_whole(read(o, value) * scale, Direction::nearest_even), lowest * scale, scale) & 0xffff;
  };
  return half(x[0]) | half(x[1]) << 16;
}

Encoding cvt_pk_u8(O o, X x) {
  const Encoding place = x[1] % 4 * 8;
  const Encoding byte = saturated(to_whole(read(o, x[0]), o.mode().rounding(f32)), 0, 255);
  return (x[2] & ~(Encoding{255} << place)) | byte << place;
}

// ---- Mixed widths. A product of two f32 is exact in a double.

Encoding fma_mixlo(O o, X x) {
  if (!f32.is_finite(x[0]) || !f32.is_finite(x[1]) || !f32.is_finite(x[2])) {
    Oracle nearest = o.with(Direction::nearest_even);
    return convert<f16>(o, {fma(nearest, x)});
  }
  const double product = read(o, x[0]) * read(o, x[1]);
  const double addend = read(o, x[2]);
  const bool cancels = product == -addend && std::signbit(product) != std::signbit(addend);
  if (cancels) return o.mode().rounding(f16) == Direction::down ? f16.sign_bit() : 0;
  return o.at(f16).sum(std::array{product, addend});
}

Encoding dot2(O /*ignored*/, X x) {
  const std::array halves{x[0] & 0xffff, x[1] & 0xffff, x[0] >> 16, x[1] >> 16};
  Oracle of_halves(f16);
  Oracle own(f32, Mode::flush);
  for (const Encoding half : halves)
    if (f16.is_nan(half)) return convert<f32>(of_halves, {half});
  if (f32.is_nan(x[2])) return own.passed(x[2]);
  return own.sum(std::array{f16.value(halves[0]) * f16.value(halves[1]), f16.value(halves[2]) * f16.value(halves[3]),
                            read(own, x[2])});
}

// ---- Cube maps

// 0 to 5: twice the major axis, and one if it is negative.
size_t face_of(O o, X x) {
  Oracle own = o.with(Mode::flush);
  const auto size = [&](size_t axis) { return std::abs(read(own, x.at(axis))); };
  size_t axis = size(1) >= size(0) ? 1 : 0;
  if (size(2) >= size(0) && size(2) >= size(1)) axis = 2;
  return 2 * axis + (read(own, x.at(axis)) < 0 ? 1 : 0);
}

// By face: the coordinate, counted from 1, and negative where it is negated.
Encoding coordinate_on_face(O o, X x, const std::array<int, 6>& coordinates) {
  const int which = coordinates.at(face_of(o, x));
  const Encoding value = x.at(static_cast<size_t>(std::abs(which) - 1)) ^ (which < 0 ? f32.sign_bit() : 0);
  return f32.is_nan(value) ? o.passed(value) : value;
}

Encoding cubema(O o, X x) {
  const Encoding major = x.at(face_of(o, x) / 2);
  if (f32.is_zero(o.with(Mode::flush).operand(major)))
    return o.mode().rounding(f32) == Direction::down ? f32.sign(major) : 0;
  return o.ldexp(major, 1);
}

// ---- Reciprocals and roots

Encoding rcp(O o, X x) { return o.rcp(x[0]); }
Encoding rsq(O o, X x) { return o.rsq(x[0]); }

template <auto instruction>
Encoding clamping(O o, X x) {
  const Encoding result = instruction(o, x);
  return o.format().is_infinite(result) ? result - 1 : result;
}

template <auto instruction>
Encoding zeroing(O o, X x) {
  const Encoding result = instruction(o, x);
  return f32.is_infinite(result) ? f32.sign(result) : result;
}

// ---- Powers, logarithms and waves

Encoding exp(O o, X x) { return o.exp(x[0]); }
Encoding log(O o, X x) { return o.log(x[0]); }
Encoding sin(O o, X x) { return o.sin(x[0]); }
Encoding cos(O o, X x) { return o.cos(x[0]); }

template <auto wave>
Encoding on_gfx7(O o, X x) {
  return wave(o, f32.is_finite(x[0]) && std::abs(f32.value(x[0])) > 256 ? Operands{} : x);
}

bool is_whole(double x) { return x == std::floor(x); }
bool is_power_of_two(double x) { return x <= 0 || f64.fraction(std::bit_cast<Encoding>(x)) == 0; }
bool is_quarter_turn(double x) { return is_whole(4 * x); }

// ---- Output modifiers

Encoding omod(O o, X x) {
  const Format& f = o.format();
  if (x[1] % 4 == 0 || o.mode().ieee() || o.mode().keeps_results(f) || !f.is_finite(x[0])) return x[0];
  return f.exponent(x[0]) == 0 ? 0 : o.ldexp(x[0], std::array{0, 1, 2, -1}.at(x[1] % 4));
}

Encoding clamp(O o, X x) {
  const Format& f = o.format();
  if (f.is_nan(x[0])) return o.mode().dx10_clamp() ? 0 : x[0];
  if (f.sign(x[0]) != 0) return 0;
  return f.value(x[0]) > 1 ? f.one() : x[0];
}

// ---- Division

template <Rules rules>
Encoding scale(O o, X x) {
  return o.div_scale(x[0], x[1], x[2], rules).value;
}

template <Rules rules>
Encoding scale_flag(O o, X x) {
  return truth(o.div_scale(x[0], x[1], x[2], rules).flag);
}

using G = Generator;
constexpr const char* manual = "scale-rules=manual";

constexpr MarkerOracle estimate(const char* stem, Operands (G::*generate)(), Encoding (*result)(O, X),
                                bool (*is_exact_at)(double)) {
  return {stem, generate, result, trusts_fma, stem, nullptr, is_exact_at};
}

constexpr auto table = std::to_array<MarkerOracle>({
    {"div_scale", &G::scale, scale<Rules::hardware>, trusts_nothing, "scale"},
    {"div_scale", &G::scale, scale<Rules::manual>, trusts_nothing, "scale-manual", manual},
    {"div_scale_vcc", &G::scale, scale_flag<Rules::hardware>, trusts_nothing, "scale-vcc"},
    {"div_scale_vcc", &G::scale, scale_flag<Rules::manual>, trusts_nothing, "scale-vcc-manual", manual},
    {"div_fmas", &G::fmas, [](O o, X x) { return o.div_fmas(x[0], x[1], x[2], x[3] != 0); }, trusts_fma, "fmas"},
    {"div_fixup", &G::fixup, [](O o, X x) { return o.div_fixup(x[0], x[1], x[2]); }, trusts_nothing, "fixup"},
    {"div", &G::division, [](O o, X x) { return o.div(x[0], x[1]); }, trusts_fma},

    {"add", &G::addition, [](O o, X x) { return o.add(x[0], x[1]); }, trusts_ieee},
    {"sub", &G::addition, sub, trusts_ieee},
    {"mul", &G::product, mul, trusts_fma | trusts_ieee},
    {"fma", &G::fma, fma, trusts_fma | trusts_ieee},
    {"mad", &G::fma, flushing<mad>, trusts_ieee},
    {"mul_legacy", &G::product, legacy<mul>, trusts_ieee},
    {"mad_legacy", &G::fma, flushing<legacy<mad>>, trusts_ieee},
    {"fma_legacy", &G::fma, flushing<legacy<fma>>, trusts_ieee},
    {"mullit", &G::fma, mullit},
    {"fma_mixlo_f16", &G::mixed_fma, fma_mixlo},
    {"dot2_f32_f16", &G::dot_product, dot2},
    {"ldexp", &G::any_ldexp, ldexp},

    {"min", &G::sum, extreme<false>, trusts_ieee},
    {"max", &G::sum, extreme<true>, trusts_ieee},
    {"min3", &G::sum, extreme_of_three<false>, trusts_ieee},
    {"max3", &G::sum, extreme_of_three<true>, trusts_ieee},
    {"med3", &G::sum, med3, trusts_ieee},
    {"min_legacy", &G::sum, min_legacy},
    {"max_legacy", &G::sum, max_legacy},
    {"cmp", &G::comparison, cmp},
    {"cmp_class", &G::selection, cmp_class},

    {"floor", &G::rounding, to_integer<Direction::down>},
    {"ceil", &G::rounding, to_integer<Direction::up>},
    {"trunc", &G::rounding, to_integer<Direction::toward_zero>},
    {"rndne", &G::rounding, to_integer<Direction::nearest_even>},
    {"fract", &G::rounding, fract, trusts_ieee},
    {"frexp_mant", &G::reciprocal, frexp_mant},
    {"frexp_exp_i32", &G::reciprocal, frexp_exp},
    {"frexp_exp_i16", &G::reciprocal, frexp_exp},
    {"trig_preop", &G::selection, trig_preop},

    {"cvt_i32", &G::rounding, cvt_i32},
    {"cvt_u32", &G::rounding, cvt_u32},
    {"cvt_flr_i32", &G::rounding, floor_to_i32<0>},
    {"cvt_rpi_i32", &G::rounding, floor_to_i32<1>},
    {"cvt_i16", &G::rounding, cvt_i16},
    {"cvt_u16", &G::rounding, cvt_u16},
    {"cvt_f32_i32", &G::integer, from_integer<f32, int32_t>},
    {"cvt_f32_u32", &G::integer, from_integer<f32, uint32_t>},
    {"cvt_f64_i32", &G::integer, from_integer<f64, int32_t>},
    {"cvt_f64_u32", &G::integer, from_integer<f64, uint32_t>},
    {"cvt_f16_i16", &G::integer, from_integer<f16, int16_t>},
    {"cvt_f16_u16", &G::integer, from_integer<f16, uint16_t>},
    {"cvt_f16", &G::narrowing, convert<f16>},
    {"cvt_f32", &G::narrowing, convert<f32>},
    {"cvt_f64", &G::reciprocal, convert<f64>},
    {"cvt_pkrtz_f16", &G::narrowing, cvt_pkrtz},
    {"cvt_pknorm_i16", &G::norms, cvt_pknorm<-1, 32767>},
    {"cvt_pknorm_u16", &G::norms, cvt_pknorm<0, 65535>},
    {"cvt_pk_u8", &G::selection, cvt_pk_u8},

    {"cubeid", &G::sum, [](O o, X x) { return o.round(static_cast<double>(face_of(o, x))); }},
    {"cubesc", &G::sum, [](O o, X x) { return coordinate_on_face(o, x, {-3, 3, 1, 1, 1, -1}); }},
    {"cubetc", &G::sum, [](O o, X x) { return coordinate_on_face(o, x, {-2, -2, 3, -3, -2, -2}); }},
    {"cubema", &G::sum, cubema},

    {"rcp", &G::reciprocal, rcp, trusts_fma},
    {"rsq", &G::root, rsq, trusts_fma},
    {"sqrt", &G::root, [](O o, X x) { return o.estimating().sqrt(x[0]); }, trusts_fma},
    {"rcp_clamp", &G::reciprocal, clamping<rcp>, trusts_fma},
    {"rsq_clamp", &G::root, clamping<rsq>, trusts_fma},
    {"rcp_legacy", &G::reciprocal, zeroing<rcp>, trusts_fma},
    {"rsq_legacy", &G::root, zeroing<rsq>, trusts_fma},

    estimate("exp", &G::power, exp, is_whole),
    estimate("log", &G::logarithm, log, is_power_of_two),
    estimate("log_clamp", &G::logarithm, clamping<log>, is_power_of_two),
    estimate("sin", &G::turns, sin, is_quarter_turn),
    estimate("cos", &G::turns, cos, is_quarter_turn),
    estimate("sin_gfx7", &G::turns, on_gfx7<sin>, [](double x) { return std::abs(x) > 256 || is_quarter_turn(x); }),
    estimate("cos_gfx7", &G::turns, on_gfx7<cos>, [](double x) { return std::abs(x) > 256 || is_quarter_turn(x); }),

    {"omod", &G::selection, omod},
    {"clamp", &G::rounding, clamp},
});

}  // namespace

bool MarkerOracle::allows(Oracle& oracle, const Operands& x, Encoding value) const {
  const Encoding nearest = result(oracle, x);
  if (value == nearest || !is_estimate(oracle.format())) return value == nearest;
  const auto is_number = [](Encoding y) { return !f32.is_zero(y) && f32.magnitude(y) < f32.infinity() - 1; };
  const bool passes_one = generate == &Generator::turns && f32.magnitude(value) > f32.one();
  return is_number(nearest) && is_number(value) && !is_exact_at(f32.value(x[0])) && !passes_one &&
         (value == nearest + 1 || value + 1 == nearest);
}

std::span<const MarkerOracle> marker_oracles() { return table; }

}  // namespace divscale::judge
