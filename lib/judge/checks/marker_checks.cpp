#include "judge/checks/marker_checks.h"

#include <algorithm>

#include "divscale/divscale.hpp"
#include "judge/checks/fast_table.h"

namespace divscale::judge {
namespace {

// Between them and the two modes that an option gives, each value of each field.
constexpr std::array<Register, 5> some_guest_modes{{{0x1c0}, {0x800000}, {0x800055}, {0x2aa}, {0x00f}}};

// Trust counts for little but to nearest.
constexpr std::array<Register, 3> some_nearest_modes{{{0x100}, {0x050}, {0x2a0}}};

std::span<const divscale_value> operands_of(const divscale_marker& signature) {
  return {signature.operands, signature.operand_count};
}

// As markers.comp names it.
std::string placeholder_of(const Marker& marker) {
  const auto letter = [&](divscale_value value) {
    if (value.kind != DIVSCALE_VALUE_FLOAT) return value.kind == DIVSCALE_VALUE_FLAG ? 'F' : 'I';
    if (value.width == marker.format.width) return 'T';
    return value.width < marker.format.width ? 'N' : 'W';
  };
  std::string name = std::string("any_") + letter(marker.signature.result);
  for (const divscale_value operand : operands_of(marker.signature)) name += letter(operand);
  return name;
}

// The high half of a word that carries an f16 must be ignored.
Operands with_junk_above(const divscale_marker& signature, Operands x, Generator& generator) {
  for (size_t i = 0; i < signature.operand_count; ++i)
    if (signature.operands[i].width == 16) x.at(i) |= generator.any() << 16;
  return x;
}

std::vector<Lowering> lowerings_for_markers(Modes breadth) {
  std::vector<Lowering> lowerings;
  const auto add_modes = [&](Lowering v, std::span<const Register> some) {
    for (const Mode mode : modes) lowerings.emplace_back(v).mode = mode;
    for (const Register mode : breadth == Modes::all ? all_guest_modes() : std::vector(some.begin(), some.end()))
      lowerings.emplace_back(v).guest_mode = mode;
  };
  for (const Format& f : formats) {
    add_modes({f}, some_guest_modes);
    lowerings.push_back({.format = f, .guest_mode = Register{0x300}, .any_nan = true});
    if (f.width == 16) continue;
    add_modes({.format = f, .trusts_fma = true}, some_guest_modes);
    add_modes({.format = f, .trusts_fma = true, .trusts_ieee = true}, some_nearest_modes);
    for (const Register mode : {Register{0x100}, Register{0x3f0}})
      lowerings.push_back({.format = f, .trusts_fma = true, .guest_mode = mode, .trusts_ieee = true, .any_nan = true});
  }
  return lowerings;
}

// A driver may reason about a value that is one of two constants by other rules than it computes with.
Check choice_check(const Marker& marker, Mode mode, uint32_t constant) {
  const Lowering v{marker.format, mode};
  Check check = marker.check(v, "constant");
  check.name.insert(check.name.rfind("/" + marker.format.name()), "-zero-or-" + Register{constant}.hex());
  check.program.function += "_of_constant";
  check.program.constant = constant;
  check.fixed_cases = 2;
  check.make_case = [&marker, v, constant](Generator& /*generator*/, uint64_t index) {
    return Case{{index * constant}, Answer{marker.result(v.oracle().mode(), {index * constant})}};
  };
  return check;
}

}  // namespace

Operands Marker::draw(Generator& generator) const {
  Operands x = (generator.*oracle->generate)();
  if (generator.between(0, 7) != 0) return x;
  for (size_t i = 0; i < signature.operand_count; ++i)
    if (signature.operands[i].kind == DIVSCALE_VALUE_FLOAT && generator.between(0, 2) != 0)
      x.at(i) = generator.special();
  return x;
}

Encoding Marker::result(Register mode, const Operands& x) const {
  Oracle own(format, mode);
  if (oracle->is_estimate(format)) {
    Encoding on_host = 0;
    divscale_evaluate((signature.name + ("_mode" + mode.hex())).c_str(), nullptr, x.data(), signature.operand_count,
                      &on_host);
    if (oracle->allows(own, x, on_host)) return on_host;
  }
  return oracle->result(own, x);
}

Answer Marker::answer(const Lowering& lowering, const Operands& x, Match match) const {
  const Register mode = lowering.oracle().mode();
  if (lowering.any_nan || lowering.fast) match = std::max(match, Match::any_nan);
  Answer answer{.value = result(mode, x), .match = signature.result.kind == DIVSCALE_VALUE_FLOAT ? match : Match::bits};
  if (lowering.fast) answer.allows = [this, mode, x](Encoding value) { return fast_allows(*this, mode, x, value); };
  return answer;
}

bool Marker::has_few_operands() const {
  const bool takes_short = signature.operands[0].kind == DIVSCALE_VALUE_INTEGER && signature.result.width == 16;
  return signature.operand_count == 1 && (format.width == 16 || takes_short);
}

Check Marker::check(const Lowering& lowering, const std::string& group, std::span<const uint32_t> shader,
                    Match match) const {
  Program program{.shader = shader.empty() ? built_in_shader("markers_" + format.name()) : shader,
                  .function = placeholder_of(*this),
                  .flags = Flags{},
                  .marker = signature.name};
  if (oracle->flag != nullptr) program.flags->push_back(oracle->flag);
  Check check = lowering.start(group, oracle->row, program);
  check.result_format = format_of(signature.result);
  check.arity = signature.operand_count;
  check.make_case = [this, lowering, match](Generator& generator, uint64_t /*index*/) {
    const Operands x = draw(generator);
    return Case{with_junk_above(signature, x, generator), answer(lowering, x, match)};
  };
  return check;
}

const std::vector<Marker>& known_markers() {
  static const std::vector<Marker> known = [] {
    std::vector<Marker> list;
    for (const MarkerOracle& oracle : marker_oracles()) {
      for (const divscale_marker& signature : markers()) {
        const Format& f = format_of(signature.operands[0]);
        const std::string name = std::string("amd_") + oracle.stem;
        if (signature.name == name ||
            (signature.operands[0].kind == DIVSCALE_VALUE_FLOAT && signature.name == name + "_" + f.name()))
          list.push_back({&oracle, signature, f});
      }
    }
    return list;
  }();
  return known;
}

const Marker& marker_named(std::string_view name) {
  for (const Marker& marker : known_markers())
    if (marker.signature.name == name) return marker;
  throw std::logic_error("no oracle is known for " + std::string(name));
}

std::vector<Check> single_marker_checks(const Lowering& lowering, std::span<const uint32_t> shader, Match match) {
  const unsigned trust = lowering.trusts_ieee ? trusts_ieee : trusts_fma;
  const bool is_nearest = lowering.oracle().mode().rounding(lowering.format) == Direction::nearest_even;
  std::vector<Check> checks;
  for (const Marker& marker : known_markers()) {
    const bool gains =
        (marker.oracle->trusts & trust) != 0 && (is_nearest || marker.oracle->stem == std::string("div"));
    if (marker.format.width == lowering.format.width && (!lowering.trusts_fma || gains))
      checks.push_back(marker.check(lowering, "marker", shader, match));
  }
  return checks;
}

Check every_operand_check(const Marker& marker, const Lowering& lowering) {
  Check check = marker.check(lowering, "every-operand");
  check.fixed_cases = f16.all_bits() + 1;
  check.make_case = [&marker, lowering](Generator& /*generator*/, uint64_t x) {
    return Case{{x}, marker.answer(lowering, {x})};
  };
  return check;
}

Check constant_integer_check(const std::string& name, uint32_t constant) {
  const Marker& marker = marker_named(name);
  const Lowering v{.format = marker.format, .guest_mode = Register{0x100}};
  Check check = marker.check(v, "constant");
  check.name.insert(check.name.find("/f"), "-" + Register{constant}.hex());
  check.program.function += "_of_constant";
  check.program.constant = constant;
  const auto operands = operands_of(marker.signature);
  const auto is_integer = [](divscale_value value) { return value.kind == DIVSCALE_VALUE_INTEGER; };
  const auto position =
      static_cast<size_t>(std::find_if(operands.begin(), operands.end(), is_integer) - operands.begin());
  check.make_case = [&marker, v, position, constant](Generator& generator, uint64_t /*index*/) {
    Operands x = marker.draw(generator);
    x.at(position) = constant;
    return Case{x, Answer{marker.result(v.oracle().mode(), x)}};
  };
  return check;
}

std::vector<Register> all_guest_modes() {
  std::vector<Register> all;
  for (const uint32_t switches : {0x100U, 0x300U, 0x800000U, 0x800200U}) {
    // The two groups of widths get different fields, so that neither passes for the other.
    for (uint32_t fields = 0; fields < 16; ++fields) {
      const uint32_t single = (fields & 3) | (fields & 12) << 2;
      all.push_back({switches | single | (single ^ 0x31) << 2});
    }
  }
  return all;
}

std::vector<Check> marker_checks(Modes breadth) {
  std::vector<Check> checks;
  for (const Lowering& v : lowerings_for_markers(breadth))
    for (const Check& check : single_marker_checks(v)) checks.push_back(check);
  for (const Marker& marker : known_markers()) {
    if (!marker.has_few_operands()) continue;
    for (const Register mode : breadth == Modes::all ? all_guest_modes() : std::vector{Register{0x3f0}})
      checks.push_back(every_operand_check(marker, {.format = marker.format, .guest_mode = mode}));
  }
  // Higher bits must not count.
  for (uint32_t predicate = 0; predicate < 16; ++predicate)
    checks.push_back(constant_integer_check("amd_cmp_f32", predicate * 0x11));
  for (const uint32_t mask : {0x003U, 0x002U, 0x204U, 0x090U, 0x0ccU, 0xfffffd21U})
    checks.push_back(constant_integer_check("amd_cmp_class_f32", mask));
  for (const uint32_t field : {4U, 1U, 2U, 7U}) {
    for (const char* name : {"amd_omod_f16", "amd_omod_f32", "amd_omod_f64", "amd_cvt_pk_u8_f32"})
      checks.push_back(constant_integer_check(name, field));
  }
  for (const char* name : {"amd_floor_f32", "amd_ceil_f32", "amd_trunc_f32", "amd_rndne_f32", "amd_fract_f32"}) {
    for (const Mode mode : modes)
      for (const uint32_t subnormal : {1U, 3U, 0x80000001U})
        checks.push_back(choice_check(marker_named(name), mode, subnormal));
  }
  return checks;
}

}  // namespace divscale::judge
