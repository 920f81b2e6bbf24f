// Constant divisors, and the guest's whole sequence.
#include "judge/checks/check.h"

namespace divscale::judge {
namespace {

std::vector<Encoding> constant_divisors(const Lowering& v) {
  const Format& f = v.format;
  Oracle o(f);
  const Encoding all_ones = f.pack(f.bias, f.fraction_mask());
  const Encoding subnormal = f.smallest_normal() / 4 + 3;
  if (v.mode == Mode::flush) return {o.round(-255), o.round(2), subnormal};
  return {o.round(3),    o.round(-0.1), all_ones,         all_ones - 2, f.one() + 1,
          o.round(-0.5), o.round(1024), f.infinity() - 5, subnormal,    0};
}

Check constant_check(const Lowering& v, const std::string& group, Program program, Encoding d) {
  program.constant = d;
  Check check = v.start(group, "div-by-" + v.format.hex(d), program);
  check.arity = 2;
  check.make_case = [v, d](Generator& generator, uint64_t /*index*/) {
    const Operands x = generator.division_by(d);
    return Case{x, Answer{v.oracle().div(x[0], d)}};
  };
  return check;
}

std::vector<Check> sequence_checks(const Lowering& v) {
  const auto program = [&](const std::string& kind, const std::string& flag) {
    return Program{.shader = built_in_shader("sequence_" + kind + v.format.name()), .flags = Flags{flag}};
  };
  return {
      division_check(v, "sequence", "fused", program("", "require-fused")),
      division_check(v, "sequence", "fused-native-steps", program("native_", "require-fused")),
      constant_check(v, "sequence", program("constant_", "require-fused"), Oracle(v.format).round(-7.3)),
      unfused_check(v, "unfused", program("", "no-fuse"), Rules::hardware, v.mode),
      unfused_check(v, "unfused-native-steps", program("native_", "no-fuse"), Rules::hardware, Mode::preserve),
  };
}

}  // namespace

Check division_check(const Lowering& lowering, const std::string& group, const std::string& operation, Program program,
                     Match match) {
  Check check = lowering.start(group, operation, std::move(program));
  check.arity = 2;
  check.make_case = [lowering, match](Generator& generator, uint64_t /*index*/) {
    const Operands x = generator.division();
    return Case{x, Answer{.value = lowering.oracle().div(x[0], x[1]), .match = match}};
  };
  return check;
}

Check unfused_check(const Lowering& v, const std::string& operation, const Program& program, Rules rules, Mode steps,
                    Match match) {
  Check check = v.start("sequence", operation, program);
  check.arity = 2;
  check.make_case = [v, rules, steps, match](Generator& generator, uint64_t /*index*/) {
    const Operands x = generator.division();
    return Case{x, Answer{.value = v.oracle().div_unfused(x[0], x[1], rules, steps), .match = match}};
  };
  return check;
}

std::vector<Check> division_checks() {
  std::vector<Check> checks;
  const auto add_constant = [&](const Lowering& v, Encoding d) {
    checks.push_back(
        constant_check(v, "constant", {built_in_shader("markers_" + v.format.name()), "div_by_constant"}, d));
  };
  for (const Lowering& v : all_lowerings())
    for (const Encoding d : constant_divisors(v)) add_constant(v, d);
  for (Lowering v : all_lowerings()) {
    if (v.format.width == 16) continue;
    for (const Check& check : sequence_checks(v)) checks.push_back(check);

    // A sequence fuses under any mode that rounds to nearest, and follows its steps under the others.
    const Program sequence{.shader = built_in_shader("sequence_" + v.format.name()), .flags = Flags{}};
    Program fused = sequence;
    fused.flags->emplace_back("require-fused");
    const bool flushes = v.mode == Mode::flush;
    v.guest_mode = Register{flushes ? 0x0a0U : 0x350U};
    checks.push_back(division_check(v, "sequence", "fused", fused));
    v.guest_mode = Register{flushes ? 0x00fU : 0x3f5U};
    checks.push_back(unfused_check(v, "unfused", sequence, Rules::hardware, v.mode));
    const Program native{.shader = built_in_shader("sequence_native_" + v.format.name()), .flags = Flags{}};
    checks.push_back(unfused_check(v, "unfused-native-steps", native, Rules::hardware, Mode::preserve));
    for (const double d : {-0.1, 4.0}) add_constant(v, Oracle(v.format).round(d));
  }
  return checks;
}

}  // namespace divscale::judge
