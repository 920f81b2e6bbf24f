#include "judge/checks/native.h"

#include <algorithm>
#include <stdexcept>

namespace divscale::judge {
namespace {

using Expected = std::optional<Answer>;

Answer exactly(Encoding value) { return {.value = value, .match = Match::any_nan}; }

// Within the last few bits of `magnitude`, where doubles are promised no more bits than floats.
Answer roughly(const Format& f, Encoding value, double magnitude) {
  return {.value = value, .match = Match::any_nan, .slack = std::ldexp(magnitude, 2 - std::min(f.fraction_bits, 22))};
}

Answer roughly(const Format& f, Encoding value) { return roughly(f, value, std::abs(f.value(value))); }

template <Direction direction>
Expected expect_integer(Oracle& o, const Operands& x) {
  return exactly(o.to_integer(x[0], direction));
}

// SPIR-V lets Round take a tie either way.
Expected expect_round(Oracle& o, const Operands& x) {
  Answer answer = exactly(o.to_integer(x[0], Direction::nearest_even));
  if (o.fract(o.format().magnitude(x[0])) == o.round(0.5)) answer.slack = 1;
  return answer;
}

Expected expect_fma(Oracle& o, const Operands& x) {
  const Format& f = o.format();
  return roughly(f, o.fma(x[0], x[1], x[2]), std::abs(f.value(x[0]) * f.value(x[1])) + std::abs(f.value(x[2])));
}

enum class Nans { undefined, ignored };

// The operand that `Before` puts first. Of two zeros, either will do.
template <class Before, Nans nans>
Expected expect_extreme(Oracle& o, const Operands& x) {
  const Format& f = o.format();
  const Encoding a = o.operand(x[0]);
  const Encoding b = o.operand(x[1]);
  if (f.is_nan(a) || f.is_nan(b)) return nans == Nans::ignored ? Expected(exactly(f.is_nan(a) ? b : a)) : std::nullopt;
  if (f.is_zero(a) && f.is_zero(b)) return Answer{.value = a, .match = Match::any_nan_or_zero};
  return exactly(Before()(f.value(b), f.value(a)) ? b : a);
}

template <Nans nans>
Expected expect_clamp(Oracle& o, const Operands& x) {
  if (!(o.format().value(x[1]) <= o.format().value(x[2]))) return std::nullopt;
  const Expected raised = expect_extreme<std::greater<>, nans>(o, x);
  if (!raised) return std::nullopt;
  Expected answer = expect_extreme<std::less<>, nans>(o, {raised->value, x[2]});
  answer->match = std::max(answer->match, raised->match);
  return answer;
}

Expected expect_sqrt(Oracle& o, const Operands& x) {
  if (o.format().value(o.operand(x[0])) < 0) return std::nullopt;
  return roughly(o.format(), o.sqrt(x[0]));
}

Expected expect_ldexp(Oracle& o, const Operands& x) {
  const auto k = static_cast<int32_t>(x[1]);
  const Encoding result = o.ldexp(x[0], std::max(k, -4 * f64.bias));
  if (!o.format().is_finite(result)) return std::nullopt;
  return exactly(result);
}

// The flag's bits follow the opcodes: each relation ordered, then unordered.
Expected expect_compare(Oracle& o, const Operands& x) {
  const double a = o.format().value(o.operand(x[0]));
  const double b = o.format().value(o.operand(x[1]));
  if (std::isunordered(a, b)) return Answer{.flag = 0xaaa};
  Encoding flag = 0;
  for (const bool holds : {a >= b, a <= b, a > b, (a < b), a != b, a == b}) flag = flag << 2 | (holds ? 3 : 0);
  return Answer{.flag = flag};
}

using O = Oracle&;
using In = const Operands&;
constexpr auto near_integers = &Generator::rounding;
constexpr auto close_values = &Generator::sum;

constexpr std::array<NativeOperation, 27> native_operations{{
    {"floor", "floor", 1, near_integers, expect_integer<Direction::down>},
    {"ceil", "ceil", 1, near_integers, expect_integer<Direction::up>},
    {"trunc", "trunc", 1, near_integers, expect_integer<Direction::toward_zero>},
    {"round-even", "round_even", 1, near_integers, expect_integer<Direction::nearest_even>},
    {"round", "round", 1, near_integers, expect_round},
    {"round-ties-away", "round", 1, near_integers, expect_integer<Direction::nearest_away>},
    {"fract", "fract", 1, near_integers, [](O o, In x) { return Expected(roughly(o.format(), o.fract(x[0]))); }},
    {"add", "add", 2, close_values, [](O o, In x) { return Expected(exactly(o.add(x[0], x[1]))); }},
    {"sub", "sub", 2, close_values,
     [](O o, In x) { return Expected(exactly(o.add(x[0], x[1] ^ o.format().sign_bit()))); }},
    {"mul", "mul", 2, &Generator::product, [](O o, In x) { return Expected(exactly(o.mul(x[0], x[1]))); }},
    {"times-scalar", "times_scalar", 2, &Generator::product,
     [](O o, In x) { return Expected(exactly(o.mul(x[0], x[1]))); }},
    {"halve", "halve", 1, close_values, [](O o, In x) { return Expected(exactly(o.ldexp(x[0], -1))); }},
    {"mul-then-add", "mul_then_add", 3, &Generator::fma,
     [](O o, In x) { return Expected(exactly(o.add(o.mul(x[0], x[1]), x[2]))); }},
    {"div", "div", 2, &Generator::division, [](O o, In x) { return Expected(roughly(o.format(), o.div(x[0], x[1]))); }},
    {"div-by-three", "div_by_three", 1, close_values,
     [](O o, In x) { return Expected(roughly(o.format(), o.div(x[0], o.round(3)))); }},
    {"fma", "fma", 3, &Generator::fma, expect_fma},
    {"negate", "negate", 1, close_values,
     [](O o, In x) { return Expected(exactly(o.operand(x[0]) ^ o.format().sign_bit())); }},
    {"abs", "abs", 1, close_values, [](O o, In x) { return Expected(exactly(o.format().magnitude(o.operand(x[0])))); }},
    {"min", "min", 2, close_values, expect_extreme<std::less<>, Nans::undefined>},
    {"max", "max", 2, close_values, expect_extreme<std::greater<>, Nans::undefined>},
    {"clamp", "clamp", 3, close_values, expect_clamp<Nans::undefined>},
    {"nmin", "nmin", 2, close_values, expect_extreme<std::less<>, Nans::ignored>},
    {"nmax", "nmax", 2, close_values, expect_extreme<std::greater<>, Nans::ignored>},
    {"nclamp", "nclamp", 3, close_values, expect_clamp<Nans::ignored>},
    {"sqrt", "sqrt", 1, close_values, expect_sqrt},
    {"ldexp", "ldexp", 2, &Generator::ldexp, expect_ldexp},
    {"compare", "compare", 2, close_values, expect_compare},
}};

}  // namespace

const NativeOperation& native_operation(std::string_view name) {
  for (const NativeOperation& operation : native_operations)
    if (operation.name == name) return operation;
  throw std::logic_error("no native operation is called " + std::string(name));
}

Check native_check(const Lowering& lowering, const std::string& group, std::string_view operation, Shape shape,
                   const Flags& flags, Adjust adjust) {
  const NativeOperation& native = native_operation(operation);
  const bool is_vector = shape == Shape::vector;
  const auto shader = built_in_shader((is_vector ? "native_vector_" : "native_") + lowering.format.name());
  Check check = lowering.start(group, std::string(operation) + (is_vector ? "-vec3" : ""),
                               {shader, std::string(native.function), flags});
  check.arity = native.arity;
  const bool every_input = lowering.format.width == 16 && native.arity == 1;
  if (every_input) check.fixed_cases = lowering.format.all_bits() + 1;
  check.make_case = [lowering, &native, adjust, every_input](Generator& generator, uint64_t index) {
    Case c{every_input ? Operands{index} : (generator.*native.generate)(), std::nullopt};
    std::fill(c.operands.begin() + static_cast<ptrdiff_t>(native.arity), c.operands.end(), 0);
    Oracle oracle = lowering.oracle();
    c.answer = native.expect(oracle, c.operands);
    c.meets_subnormal = oracle.met_subnormal();
    if (c.answer) adjust(oracle, c.operands, c.answer);
    return c;
  };
  return check;
}

}  // namespace divscale::judge
