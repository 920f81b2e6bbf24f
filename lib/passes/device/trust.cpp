#include "passes/device/trust.h"

namespace divscale::passes {

MaybeFailure refuse_refuted_trust(const Options& options) {
  if (!options.profile) return {};
  for (const auto& [name, verdicts] : options.profile->entries) {
    const bool trusts_fma = options.trust_fma[name.starts_with("f32") ? 32 : 64];
    const bool is_trusted = name.ends_with("/trust-fma") ? trusts_fma || options.trust_ieee
                                                         : options.trust_ieee && name.ends_with("/trusting");
    const auto is_wrong = [](const profile::Verdict& verdict) { return verdict.wrong.has(ops::Sight::Variables); };
    if (!is_trusted || std::none_of(verdicts.begin(), verdicts.end(), is_wrong)) continue;
    return Failure{DIVSCALE_INVALID_ARGUMENT,
                   std::string(options.trust_ieee ? "--trust-ieee" : "--trust-fma") +
                       " would give wrong code, since the device's profile shows " + name +
                       " to be wrong; leave it out, and the profile picks whatever was right"};
  }
  return {};
}

}  // namespace divscale::passes
