#pragma once

#include "softfloat/float_mode.h"
#include "support/enum_set.h"

namespace divscale::ops {

using softfloat::Denorm;
using softfloat::Rounding;

using Denorms = EnumSet<Denorm>;
using Roundings = EnumSet<Rounding>;

// The modes that some code runs under: several where entry points share it and disagree.
struct ModeSet {
  Denorms denorms = Denorm::Undeclared;
  Roundings roundings = Rounding::NearestEven;
  softfloat::Switches switches = {};
  Denorms wider_denorms = Denorm::Undeclared;  // of a marker's operands of twice its width

  bool operator==(const ModeSet&) const = default;
  softfloat::FloatMode first() const { return {denorms.first(), roundings.first(), switches}; }

  // These modes with the subnormal mode replaced by `imposed`, unless that is Undeclared.
  ModeSet with(Denorm imposed) const {
    return {imposed != Denorm::Undeclared ? imposed : denorms, roundings, switches, wider_denorms};
  }

  // The modes of a marker whose own mode is `own`. It inherits only the subnormal mode, and only if it has none.
  ModeSet for_marker(softfloat::FloatMode own) const { return {with(own.denorm).denorms, own.rounding, own.switches}; }
};

}  // namespace divscale::ops
