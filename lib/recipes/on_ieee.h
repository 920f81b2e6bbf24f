// Sums and products to nearest on a device whose own are IEEE 754's, with no branch. Only subnormals and a NaN's bits
// are left to mend.
#pragma once

#include <optional>
#include "recipes/setting.h"

namespace divscale::recipes::on_ieee {

// None where the setting has no such form.
std::optional<Bits> add(const Setting& setting, const Real& a, const Real& b);
std::optional<Bits> multiply(const Setting& setting, const Real& a, const Real& b);
std::optional<Bits> multiply_add(const Setting& setting, const Real& a, const Real& b, const Real& c);
std::optional<Bits> multiply_then_add(const Setting& setting, const Real& a, const Real& b, const Real& c);

}  // namespace divscale::recipes::on_ieee
