// What a device gives to one module's code.
#pragma once

#include <memory>

#include "ops/variant.h"
#include "profile/profile.h"
#include "support/expected.h"

namespace divscale::selection {

using ops::Method;
using ops::Variant;
using profile::Controls;
using softfloat::PerWidth;

// What is assumed without a profile: SignedZeroInfNanPreserve, which nearly every device offers.
inline profile::Offers usual_offers() {
  profile::Offers offers{{}, DIVSCALE_INDEPENDENCE_ALL, DIVSCALE_INDEPENDENCE_ALL};
  for (const unsigned width : softfloat::float_widths) offers.controls[width] = profile::keeps_specials;
  return offers;
}

// What the user says of the device, with --trust-fma, --trust-ieee or a profile.
struct Claims {
  profile::Offers offers = usual_offers();
  std::shared_ptr<const profile::Profile> profile;
  PerWidth<bool> trust_fma;
  bool trust_ieee = false;

  bool trusts_fma(unsigned width) const { return trust_ieee || trust_fma[width]; }
  bool any() const { return profile || trusts_fma(32) || trusts_fma(64); }
};

// Fails where a flag claims something that the profile shows to be wrong.
MaybeFailure refuse_contradictions(const Claims& claims);

// An entry point, with the execution modes that it still has once all steps have run.
struct Entry {
  spirv::Id function = 0;
  std::optional<divscale_stage> stage;
  PerWidth<Controls> controls;
  PerWidth<bool> rounds_toward_zero;
  bool has_fast_math_default = false;
};

// Whether the device cannot give these two widths modes of their own.
bool are_tied(divscale_independence independence, unsigned width, unsigned other);

// Why a method may be wrong on a device.
struct Objection {
  std::string reason = {};  // follows the method's name; empty if there is no objection
  std::string remedy = {};
  std::string gap = {};      // the kind of shader that nothing covers, if that is the cause
  bool spares_fast = false;  // the fast level would not meet it

  explicit operator bool() const { return !reason.empty(); }
};

struct Device {
  Claims claims;
  std::vector<Entry> entries;
  unsigned fma_khr_widths = 0;  // as bits: where the module shows that the device has OpFmaKHR
  bool has_float_controls2 = false;
  bool has_opaque_zero = false;

  Objection objection(const Variant& variant) const;

  // Whether the code of a variant comes with SignedZeroInfNanPreserve.
  bool keeps_specials(const Variant& variant) const;
  bool can_keep_specials(unsigned width) const;

 private:
  Objection objection_to_fast(const Variant& variant) const;
  Objection objection_in(const Entry& entry, const Variant& variant) const;
};

}  // namespace divscale::selection
