#pragma once

#include "recipes/setting.h"

// The order of floats, from their bits.
namespace divscale::recipes {

// A comparison, as the set of outcomes for which it holds. These are also the low bits of a v_cmp opcode.
struct Relation {
  static constexpr unsigned less = 1;
  static constexpr unsigned equal = 2;
  static constexpr unsigned greater = 4;
  static constexpr unsigned unordered = 8;
};

// As in "less_greater".
std::string relation_name(unsigned relation);

// Whether a relation holds. compare_by takes it as an operand, and compare from Setting::detail.
Bool compare_by(const Setting& setting, const Real& a, const Real& b, const Bits& relation);
Bool compare(const Setting& setting, const Real& a, const Real& b);

// Whether x, as it is, belongs to one of the classes of a v_cmp_class mask.
Bool is_in_class(const Setting& setting, const Real& x, const Bits& mask);

// SPIR-V's: a NaN loses to any number, and -0 is below +0.
Real minimum(const Setting& setting, const Real& a, const Real& b);
Real maximum(const Setting& setting, const Real& a, const Real& b);
Bits clamped(const Setting& setting, const Real& x, const Real& lowest, const Real& highest);

// AMD's: as SPIR-V's, except that a signalling NaN wins when the IEEE bit is set.
Real with_signalling_nans(const Setting& setting, const Real& a, const Real& b, const Real& otherwise);
Real amd_minimum(const Setting& setting, const Real& a, const Real& b);
Real amd_maximum(const Setting& setting, const Real& a, const Real& b);
Bits minimum_of_three(const Setting& setting, const Real& a, const Real& b, const Real& c);
Bits maximum_of_three(const Setting& setting, const Real& a, const Real& b, const Real& c);
Bits median(const Setting& setting, const Real& a, const Real& b, const Real& c);

// Direct3D 9's: b unless a comparison says otherwise.
Bits minimum_legacy(const Setting& setting, const Real& a, const Real& b);
Bits maximum_legacy(const Setting& setting, const Real& a, const Real& b);

}  // namespace divscale::recipes
