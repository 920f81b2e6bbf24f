// The markers one by one.
#pragma once

#include "divscale/divscale.h"
#include "judge/checks/check.h"
#include "judge/oracle/instructions.h"

namespace divscale::judge {

inline const Format& format_of(divscale_value value) {
  return value.kind == DIVSCALE_VALUE_FLOAT ? formats.at(value.width / 32) : f32;
}

// A marker of the library's list, and its oracle.
struct Marker {
  const MarkerOracle* oracle;
  divscale_marker signature;
  Format format;  // of the oracle and the generator

  Operands draw(Generator& generator) const;

  // What a device must return. For an estimate, that is what divscale_evaluate gives, as long as the oracle allows it.
  Encoding result(Register mode, const Operands& x) const;

  // By the lowering's promise: that result, or under --fast whatever its table allows.
  Answer answer(const Lowering& lowering, const Operands& x, Match match = Match::bits) const;

  // Whether its only operand has 16 bits.
  bool has_few_operands() const;

  // In a shader that was compiled from markers.comp; by default, on words.
  Check check(const Lowering& lowering, const std::string& group, std::span<const uint32_t> shader = {},
              Match match = Match::bits) const;
};

// Some come twice, for the two sets of scale rules. Markers without an oracle are left out, and a test looks for those.
const std::vector<Marker>& known_markers();

// By its whole name, as "amd_div_f32". Throws if there is none.
const Marker& marker_named(std::string_view name);

// Each marker of the lowering's format that it gives other code than the portable one, or all if it trusts nothing.
std::vector<Check> single_marker_checks(const Lowering& lowering, std::span<const uint32_t> shader = {},
                                        Match match = Match::bits);

// For a marker that has few operands.
Check every_operand_check(const Marker& marker, const Lowering& lowering);

// A marker whose first integer operand is a constant.
Check constant_integer_check(const std::string& name, uint32_t constant);

// Every rounding with every subnormal mode, with IEEE on and off, and with DX10_CLAMP or FP16_OVFL.
std::vector<Register> all_guest_modes();

}  // namespace divscale::judge
