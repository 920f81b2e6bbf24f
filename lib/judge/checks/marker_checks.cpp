// The markers one by one, constant divisors, and the guest's whole sequence.
#include "divscale/divscale.hpp"
#include "judge/checks/check.h"

namespace divscale::judge {
namespace {

// The library's list gives a marker's widths and signature.
struct Marker {
  const char* row;
  const char* name;
  Operands (Generator::*generate)();
  Answer (*expect)(Oracle&, const Operands&);
  const char* flag = nullptr;
};

template <Rules rules>
Answer expect_scale(Oracle& o, const Operands& x) {
  const Scaled scaled = o.div_scale(x[0], x[1], x[2], rules);
  return {scaled.value, scaled.flag};
}

using X = const Operands&;
constexpr auto oracles = std::to_array<Marker>({
    {"scale", "amd_div_scale", &Generator::scale, expect_scale<Rules::hardware>},
    {"scale-manual", "amd_div_scale", &Generator::scale, expect_scale<Rules::manual>, "scale-rules=manual"},
    {"fmas", "amd_div_fmas", &Generator::fmas,
     [](Oracle& o, X x) { return Answer{o.div_fmas(x[0], x[1], x[2], x[3] != 0)}; }},
    {"fixup", "amd_div_fixup", &Generator::fixup, [](Oracle& o, X x) { return Answer{o.div_fixup(x[0], x[1], x[2])}; }},
    {"rcp", "amd_rcp", &Generator::reciprocal, [](Oracle& o, X x) { return Answer{o.rcp(x[0])}; }},
    {"mul", "amd_mul", &Generator::product, [](Oracle& o, X x) { return Answer{o.mul(x[0], x[1])}; }},
    {"fma", "amd_fma", &Generator::fma, [](Oracle& o, X x) { return Answer{o.fma(x[0], x[1], x[2])}; }},
    {"div", "amd_div", &Generator::division, [](Oracle& o, X x) { return Answer{o.div(x[0], x[1])}; }},
    {"floor", "amd_floor", &Generator::rounding,
     [](Oracle& o, X x) { return Answer{o.to_integer(x[0], Direction::down)}; }},
});

std::optional<divscale_marker> signature_of(const Marker& marker, const Format& f) {
  for (const divscale_marker& known : markers())
    if (known.name == marker.name + ("_" + f.name())) return known;
  return std::nullopt;
}

Program program_for(const Marker& marker, const divscale_marker& signature, std::span<const uint32_t> shader) {
  const auto letter = [](divscale_value value) { return value.kind == DIVSCALE_VALUE_FLAG ? 'F' : 'T'; };
  Program program{.shader = shader,
                  .function = std::string("any_") + letter(signature.result),
                  .flags = Flags{},
                  .marker = marker.name};
  for (const divscale_value operand : std::span(signature.operands, signature.operand_count))
    program.function += letter(operand);
  if (program.marker == "amd_div_scale") program.function = "scale";  // which also runs the flag's marker
  if (marker.flag != nullptr) program.flags->push_back(marker.flag);
  if (signature.needs_all_markers != 0) program.flags->push_back("all-markers");
  return program;
}

// The high half of a word that carries an f16 must be ignored.
Operands with_junk_above(const Format& f, Operands x, Generator& generator) {
  if (f.width == 16)
    for (Encoding& operand : x) operand |= generator.any() << 16;
  return x;
}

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
    return Case{x, Answer{Oracle(v.format, v.mode).div(x[0], d)}};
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
    return Case{x, Answer{.value = Oracle(lowering.format, lowering.mode).div(x[0], x[1]), .match = match}};
  };
  return check;
}

Check unfused_check(const Lowering& v, const std::string& operation, const Program& program, Rules rules, Mode steps,
                    Match match) {
  Check check = v.start("sequence", operation, program);
  check.arity = 2;
  check.make_case = [v, rules, steps, match](Generator& generator, uint64_t /*index*/) {
    const Operands x = generator.division();
    return Case{x, Answer{.value = Oracle(v.format, v.mode).div_unfused(x[0], x[1], rules, steps), .match = match}};
  };
  return check;
}

Program marker_program(const std::string& row, const Format& format) {
  for (const Marker& marker : oracles)
    if (marker.row == row)
      return program_for(marker, signature_of(marker, format).value(), built_in_shader("markers_" + format.name()));
  throw std::logic_error("no marker has the row " + row);
}

std::vector<Check> single_marker_checks(const Lowering& lowering, std::span<const uint32_t> shader, Match match) {
  std::vector<Check> checks;
  for (const Marker& marker : oracles) {
    const std::optional<divscale_marker> signature = signature_of(marker, lowering.format);
    if (!signature) continue;
    Check& check = checks.emplace_back(lowering.start("marker", marker.row, program_for(marker, *signature, shader)));
    check.arity = signature->operand_count;
    check.make_case = [lowering, marker, match](Generator& generator, uint64_t /*index*/) {
      const Operands x = (generator.*marker.generate)();
      Oracle oracle(lowering.format, lowering.mode);
      Answer answer = marker.expect(oracle, x);
      answer.match = match;
      return Case{with_junk_above(lowering.format, x, generator), answer};
    };
  }
  return checks;
}

std::vector<Check> marker_checks() {
  std::vector<Check> checks;
  const auto add = [&](const std::vector<Check>& more) { checks.insert(checks.end(), more.begin(), more.end()); };
  const auto shader = [](const Lowering& v) { return built_in_shader("markers_" + v.format.name()); };
  for (const Lowering& v : all_lowerings()) add(single_marker_checks(v, shader(v), Match::bits));
  for (const Lowering& v : all_lowerings())
    for (const Encoding d : constant_divisors(v))
      checks.push_back(constant_check(v, "constant", {shader(v), "div_by_constant"}, d));
  for (const Lowering& v : all_lowerings())
    if (v.format.width != 16) add(sequence_checks(v));
  return checks;
}

}  // namespace divscale::judge
