// The programs that are listed in full: the shapes that compilers have rules for.
#include "judge/programs/draws.h"
#include "judge/programs/generators.h"
#include "judge/programs/notation.h"

namespace divscale::judge::programs {
namespace {

constexpr auto inner_expressions = std::to_array<std::string_view>(
    {// A compiler knows the sign or the range of these.
     "abs(a)", "neg(abs(a))", "sign(a)", "mul(a, a)", "neg(mul(a, a))", "fma(a, a, 1)", "add(abs(a), abs(b))",
     "clamp(a)", "max(a, 0)", "min(a, 1)", "min(a, -0)", "min(max(a, 0), 1)", "max(min(a, 1), 0)", "max(a, neg(a))",
     "floor(a)", "trunc(a)", "rndne(a)", "fract(a)", "sqrt(a)", "rcp(a)", "cvt_f32_i32(a)", "cvt_f32_u32(and(a, 1))",
     "cvt_f32_u32(?0)", "cvt_f32_i32(cvt_i32(a))",
     // It contracts, reorders or cancels these.
     "mul(a, b)", "add(a, b)", "sub(a, b)", "sub(a, again)", "add(a, neg(again))", "sub(a, floor(a))", "mul(a, 2)",
     "mul(a, 0.1)", "add(a, 1)", "add(a, whole)", "fma(a, b, 0.5)", "fma(a, b, c)", "mad(a, b, a)", "mul_legacy(a, b)",
     "min(a, b)", "max(a, again)", "ldexp(a, -1)",
     // It drops or folds these.
     "mul(a, 1)", "mul(a, ?1)", "mul(a, ?-1)", "mul(a, ?0)", "add(a, -0)", "add(a, ?0)", "add(a, ?-0)", "sub(?0, a)",
     "fma(a, ?1, b)", "fma(a, b, ?-0)", "fma(0.1, 3, a)", "fma(?0.1, ?3, a)", "max(a, ?-inf)", "min(a, ?nan)",
     "mul(a, ?inf)", "add(a, ?tiny)", "mul(a, ?huge)", "?below_least",
     // Products next to the smallest normal, where devices and compilers flush by different rules.
     "mul(a, below_one)", "mul(a, ?least)", "mul(?least, ?below_one)", "mul(?below_least, ?above_one)",
     // It turns these into minima or conversions, or computes with each arm.
     "pick(cmp(a, b, 1), a, b)", "pick(cmp(a, 0, 6), a, neg(a))", "pick(cmp(a, b, 4), 1, 0)",
     "neg(pick(cmp(a, b, 4), 1, 0))", "pick(cmp(a, b, 1), tiny, -0)", "pick(cmp(b, 0, 1), 0, a)",
     "branch(cmp(a, b, 1), 1, a)", "loop(0, a)", "loop(a, 1)", "call(1)", "variable(-0)"});

constexpr auto outer_expressions = std::to_array<std::string_view>(
    {// Minima and saturations.
     "max(v, 0)", "max(v, ?0)", "min(v, 0)", "min(v, 1)", "min(v, ?1)", "max(v, a)", "min(v, neg(v))", "clamp(v)",
     "clamp(neg(v))", "max(min(v, 1), 0)", "med3(v, 0, 1)", "max3(v, b, 0)", "max_legacy(v, 0)", "min_legacy(b, v)",
     // Roundings and conversions.
     "floor(v)", "fract(v)", "ceil(neg(v))", "trunc(v)", "rndne(v)", "cvt_i32(v)", "cvt_u32(v)", "cvt_flr_i32(v)",
     "cvt_pkrtz_f16(v, b)", "cvt_pknorm_u16(v, b)", "frexp_mant(v)",
     // Comparisons.
     "cmp(v, 0, 1)", "cmp(v, 0, 2)", "cmp(v, 0, 6)", "cmp(v, 0, 13)", "cmp(v, ?0, 1)", "cmp(?0, v, 3)",
     "cmp(v, ?0, 13)", "cmp(abs(v), 0, 4)", "cmp(v, 1, 3)", "cmp(v, a, 2)", "cmp(v, a, 6)", "cmp(v, neg(a), 9)",
     "cmp(v, v, 6)", "cmp(v, v, 8)", "cmp(abs(v), inf, 1)", "cmp_class(v, 240)", "pick(cmp(v, b, 1), v, b)",
     "pick(cmp(v, 0, 4), v, 0)",
     // Products.
     "mul(v, 0.5)", "mul(v, 4)", "mul(v, -1)", "mul(v, ?1)", "mul(v, 0)", "mul(v, 3)", "mul(v, b)", "mul(v, v)",
     "mul_legacy(v, b)", "omod(v, 1)", "ldexp(v, 1)", "rcp(v)", "rsq(v)", "sqrt(v)", "div(a, v)",
     // Sums.
     "add(v, -1)", "add(v, 0)", "add(v, -0)", "add(v, ?-0)", "add(v, v)", "sub(1, v)", "sub(a, v)", "sub(v, b)",
     "sub(v, whole)", "add(neg(v), b)", "fma(v, b, a)", "fma(b, c, v)", "fma(v, 3, b)", "mad(v, b, c)"});

constexpr auto constant_operands = std::to_array<std::string_view>(
    {"0", "-0", "1", "-1", "-4", "0.1", "tiny", "-below_least", "least", "huge", "inf", "-inf", "nan", "-snan"});

// f32 has every marker, so there an expression that does not fit is a slip.
std::vector<std::string> those_that_fit(const Format& format, std::span<const std::string_view> expressions,
                                        bool are_inner) {
  std::vector<std::string> kept;
  for (const std::string_view view : expressions) {
    const std::string text(view);
    if (parse_program(format, are_inner ? Spelling{text, "neg(v)"} : Spelling{"a", text}))
      kept.push_back(text);
    else if (format.width == f32.width)
      throw std::logic_error("no program is spelled " + text);
  }
  return kept;
}

std::string call_with_constant(const Marker& marker, size_t place, const std::string& constant) {
  std::string text = marker.signature.name + std::string_view("amd_").size();
  const std::vector<Type> types = operand_types(marker);
  size_t slot = 0;
  for (size_t i = 0; i < types.size(); ++i) {
    text += i == 0 ? "(" : ", ";
    if (i == place)
      text += constant;
    else
      text += types[i] == flag_type ? "cmp(a, b, 1)" : std::array{"a", "b", "c"}.at(slot++ % program_operands);
  }
  return text + ")";
}

// Not std::shuffle, whose results differ between standard libraries.
std::vector<Spelling> shuffled(std::vector<Spelling> list) {
  Generator random(f32, 0);
  for (size_t count = list.size(); count > 1; --count) std::swap(list[count - 1], list[below(random, count)]);
  return list;
}

}  // namespace

std::vector<Spelling> all_pairs(const Format& format) {
  const std::vector<std::string> outers = those_that_fit(format, outer_expressions, false);
  std::vector<Spelling> pairs;
  for (const std::string& inner : those_that_fit(format, inner_expressions, true))
    for (const std::string& outer : outers) pairs.push_back({inner, outer});
  return shuffled(std::move(pairs));
}

std::vector<Spelling> all_constant_operands(const Format& format) {
  std::vector<Spelling> calls;
  for (const Marker* marker : usable_markers()) {
    const std::vector<Type> types = operand_types(*marker);
    if (marker->format.width != format.width || types.size() < 2) continue;
    for (size_t place = 0; place < types.size(); ++place) {
      if (!types[place].is_float() || !parse_program(format, {call_with_constant(*marker, place, "0")})) continue;
      for (const std::string_view constant : constant_operands)
        for (const char* sight : {"", "?"})
          calls.push_back({call_with_constant(*marker, place, sight + std::string(constant))});
    }
  }
  return shuffled(std::move(calls));
}

}  // namespace divscale::judge::programs
