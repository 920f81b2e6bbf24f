// The steps that need no marker: --exact-round, --exact-div, --exact-fma and --lower-float-controls.
#include <algorithm>

#include "judge/checks/native.h"

namespace divscale::judge {
namespace {

void demand_exact_value(const Oracle& oracle, const Operands& x, std::optional<Answer>& answer) {
  demand_exact(oracle, x, answer);
  answer->match = Match::any_nan_or_zero;
}

void demand_exact_at_subnormals(const Oracle& oracle, const Operands& x, std::optional<Answer>& answer) {
  if (oracle.met_subnormal()) demand_exact(oracle, x, answer);
}

void demand_only_at_subnormals(const Oracle& oracle, const Operands& x, std::optional<Answer>& answer) {
  if (oracle.met_subnormal()) return demand_exact(oracle, x, answer);
  answer.reset();
}

// Away from subnormals the device's own instruction runs, of which Vulkan promises little outside this range.
bool is_moderate(const Format& f, Encoding x) {
  return f.is_zero(x) || std::abs(f.exponent(x) - f.bias) <= std::min(f.bias, f32.bias) / 3;
}

void demand_little_elsewhere(const Oracle& oracle, const Operands& x, std::optional<Answer>& answer) {
  const Format& f = oracle.format();
  if (oracle.met_subnormal()) return demand_exact(oracle, x, answer);
  answer->match = Match::any_nan_or_zero;
  if (!f.is_finite(answer->value) || !std::all_of(x.begin(), x.end(), [&](Encoding v) { return is_moderate(f, v); }))
    answer.reset();
}

// A device may round the product on its own, but the mode must not touch it. So it is formed from the factors'
// significands, with half of its exponent set aside, and the other half in the factor that remains.
void demand_of_fma(const Oracle& oracle, const Operands& x, std::optional<Answer>& answer) {
  demand_little_elsewhere(oracle, x, answer);
  const Format& f = oracle.format();
  Oracle own = oracle;
  const double a = f.value(own.operand(x[0]));
  const double b = f.value(own.operand(x[1]));
  if (!oracle.met_subnormal() || f.width == 16 || !std::isfinite(a) || !std::isfinite(b)) return;
  int of_a = 0;
  int of_b = 0;
  Oracle exact(f);
  const Encoding significand = exact.mul(exact.round(std::frexp(a, &of_a)), exact.round(std::frexp(b, &of_b)));
  const int exponent = std::clamp(of_a + of_b, -f.bias - 3 * f.precision(), f.bias + 3);
  const Encoding unfused =
      own.fma(exact.ldexp(significand, exponent / 2), exact.round(1, exponent - exponent / 2), x[2]);
  // A negative product that underflows to zero loses its sign to a positive zero.
  if (unfused != answer->value || (unfused == f.sign_bit() && own.operand(x[2]) == 0)) answer->alternative = unfused;
}

// The second operand is an integer, and a device may flush whatever it scales by less than the smallest normal.
void demand_of_ldexp(const Oracle& oracle, const Operands& x, std::optional<Answer>& answer) {
  demand_little_elsewhere(oracle, {x[0]}, answer);
  if (!oracle.met_subnormal() && static_cast<int32_t>(x[1]) < 1 - oracle.format().bias) answer.reset();
}

// They keep only inputs, and only results.
constexpr std::array<Register, 2> half_flushing_modes{{{0x350}, {0x3a0}}};

struct Row {
  std::string_view operation;
  Adjust adjust;
  bool also_vector = false;
  bool also_trusting = false;
};

void add_rows(std::vector<Check>& checks, const std::string& group, const Flags& flags,
              std::initializer_list<Row> rows) {
  for (const Lowering& v : all_lowerings()) {
    for (const Row& row : rows) {
      if (v.trusts_fma && !row.also_trusting) continue;
      checks.push_back(native_check(v, group, row.operation, Shape::scalar, flags, row.adjust));
      if (row.also_vector && !v.trusts_fma)
        checks.push_back(native_check(v, group, row.operation, Shape::vector, flags, row.adjust));
    }
  }
  for (const Format& f : formats) {
    for (const Register mode : half_flushing_modes) {
      for (const Row& row : rows)
        checks.push_back(
            native_check({.format = f, .guest_mode = mode}, group, row.operation, Shape::scalar, flags, row.adjust));
    }
  }
}

Case conversion_case(const Lowering& from, const Lowering& to, Encoding x) {
  Oracle source = from.oracle();
  Oracle target = to.oracle().with(from.rounding);
  Answer answer{.value = target.round(from.format.value(source.operand(x))), .match = Match::any_nan};
  if (source.met_subnormal() || target.met_subnormal()) return {{x}, answer, true};
  if (!to.format.is_finite(answer.value) || from.rounding == Direction::toward_zero) return {{x}, std::nullopt};
  answer.match = Match::any_nan_or_zero;
  if (to.format.width < from.format.width)  // either neighbour
    answer.slack = std::ldexp(std::abs(to.format.value(answer.value)), -to.format.fraction_bits);
  return {{x}, answer};
}

// Each width has its own mode. A conversion between equal modes runs as a scalar, and between others as a vector.
Check conversion_check(const Lowering& from, const Lowering& to) {
  const bool is_scalar = from.mode == to.mode;
  Program program{built_in_shader("convert_" + from.format.name() + "_" + to.format.name()),
                  is_scalar ? "scalar" : "vector", Flags{"lower-float-controls"}};
  if (!to.guest_mode) program.flags->push_back(denorm_flag(to.format, to.mode));
  if (from.rounding == Direction::toward_zero) program.toward_zero_width = to.format.width;
  const std::string operation =
      "to-" + to.format.name() + (to.guest_mode ? "" : "-" + mode_name(to.mode)) + (is_scalar ? "" : "-vec2");
  Check check = from.start("float-controls", operation, program);
  check.result_format = to.format;
  check.arity = 1;
  check.make_case = [from, to](Generator& generator, uint64_t /*index*/) {
    return conversion_case(from, to, generator.conversion(to.format)[0]);
  };
  return check;
}

// Under a declared RoundingModeRTZ. The device is not told, so its own results are not judged.
void add_toward_zero_rows(std::vector<Check>& checks) {
  const Flags flags{"lower-float-controls"};
  for (Lowering v : all_lowerings()) {
    if (v.trusts_fma) continue;
    v.rounding = Direction::toward_zero;
    for (const char* operation : {"add", "mul", "div", "fma", "sqrt", "ldexp"})
      checks.push_back(native_check(v, "float-controls", operation, Shape::scalar, flags, demand_only_at_subnormals));
    checks.push_back(native_check(v, "float-controls", "fract", Shape::scalar, flags, demand_exact));
    for (const Format& to : formats)
      if (to.width < v.format.width) checks.push_back(conversion_check(v, {to, v.mode}));
  }
}

}  // namespace

void demand_exact(const Oracle& /*oracle*/, const Operands& /*x*/, std::optional<Answer>& answer) { answer->slack = 0; }

std::vector<Check> exact_checks() {
  std::vector<Check> checks;
  add_rows(checks, "exact", {"exact-round"},
           {{"floor", demand_exact, true},
            {"ceil", demand_exact},
            {"trunc", demand_exact},
            {"round-even", demand_exact},
            {"round", demand_exact},
            {"fract", demand_exact, true}});
  add_rows(checks, "exact", {"exact-round", "round-ties=away"}, {{"round-ties-away", demand_exact}});
  add_rows(checks, "exact", {"exact-div"},
           {{"div", demand_exact_value, true, true}, {"div-by-three", demand_exact_value}});
  add_rows(checks, "exact", {"exact-fma"}, {{"fma", demand_exact_value, true, true}});
  for (Lowering v : all_lowerings()) {
    v.rounding = Direction::toward_zero;
    if (v.trusts_fma) continue;
    for (const auto& [operation, step] :
         {std::pair{"div", "exact-div"}, {"div-by-three", "exact-div"}, {"fma", "exact-fma"}, {"fract", "exact-round"}})
      checks.push_back(native_check(v, "exact", operation, Shape::scalar, {step}, demand_exact_value));
  }
  return checks;
}

std::vector<Check> float_controls_checks() {
  std::vector<Check> checks;
  add_rows(checks, "float-controls", {"lower-float-controls"},
           {{"add", demand_exact, true},
            {"sub", demand_exact},
            {"mul", demand_exact, false, true},
            {"times-scalar", demand_exact, true},
            {"halve", demand_exact},
            {"mul-then-add", demand_exact},
            {"compare", demand_exact, true},
            {"floor", demand_exact},
            {"ceil", demand_exact},
            {"trunc", demand_exact},
            {"round-even", demand_exact},
            {"round", demand_exact_at_subnormals},
            {"fract", demand_exact_at_subnormals},
            {"div", demand_little_elsewhere, false, true},
            {"fma", demand_of_fma, false, true},
            {"negate", demand_little_elsewhere},
            {"abs", demand_little_elsewhere},
            {"min", demand_little_elsewhere},
            {"max", demand_little_elsewhere},
            {"clamp", demand_little_elsewhere, true},
            {"nmin", demand_little_elsewhere},
            {"nmax", demand_little_elsewhere},
            {"nclamp", demand_little_elsewhere},
            {"sqrt", demand_little_elsewhere},
            {"ldexp", demand_of_ldexp, true}});
  for (const Lowering& from : all_lowerings())
    for (const Lowering& to : all_lowerings())
      if (!from.trusts_fma && !to.trusts_fma && from.format.width != to.format.width)
        checks.push_back(conversion_check(from, to));
  for (const Register mode : half_flushing_modes)
    for (const auto& [from, to] : {std::pair{f16, f32}, {f32, f16}, {f32, f64}, {f64, f32}})
      checks.push_back(conversion_check({.format = from, .guest_mode = mode}, {.format = to, .guest_mode = mode}));
  add_toward_zero_rows(checks);
  return checks;
}

}  // namespace divscale::judge
