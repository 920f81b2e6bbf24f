#include "selection/device.h"

#include "profile/entries.h"

namespace divscale::selection {
namespace {

using softfloat::float_widths;

bool follows_another_width(const Entry& entry, const profile::Offers& offers, unsigned width) {
  return std::any_of(float_widths.begin(), float_widths.end(), [&](unsigned other) {
    const Controls foreign = entry.controls[other] & ~entry.controls[width];
    const bool rounds = (foreign & DIVSCALE_CONTROL_ROUNDING_RTE) != 0 || entry.rounds_toward_zero[other];
    return ((foreign & profile::denorm_controls) != 0 && are_tied(offers.denorm_independence, width, other)) ||
           (rounds && are_tied(offers.rounding_independence, width, other));
  });
}

bool all_declare(std::span<const Entry> entries, unsigned width, Controls control) {
  return !entries.empty() && std::all_of(entries.begin(), entries.end(),
                                         [&](const Entry& entry) { return (entry.controls[width] & control) != 0; });
}

std::string floats(unsigned width) { return 'f' + std::to_string(width); }

// For a kind of shader that no probe runs.
Objection never_measured(const std::string& where, const std::string& remedy, bool spares_fast = true) {
  return {"was not measured " + where, remedy, "code " + where, spares_fast};
}

}  // namespace

MaybeFailure refuse_contradictions(const Claims& claims) {
  if (!claims.profile) return {};
  for (const auto& [name, verdicts] : claims.profile->entries) {
    const bool is_claimed = name.ends_with(name_of(Method::TrustFma))
                                ? claims.trusts_fma(name.starts_with("f32") ? 32 : 64)
                                : claims.trust_ieee && name.ends_with(name_of(Method::TrustIeee));
    if (!is_claimed || (verdicts.wrong_alone | verdicts.wrong_in_programs).none()) continue;
    return Failure{DIVSCALE_INVALID_ARGUMENT,
                   std::string(claims.trust_ieee ? "--trust-ieee" : "--trust-fma") +
                       " would give wrong code, since the device's profile shows " + name +
                       " to be wrong; leave it out, and the profile picks whatever was right"};
  }
  return {};
}

bool are_tied(divscale_independence independence, unsigned width, unsigned other) {
  if (width == other || independence == DIVSCALE_INDEPENDENCE_ALL) return false;
  return independence == DIVSCALE_INDEPENDENCE_NONE || (width != 32 && other != 32);
}

bool Device::can_keep_specials(unsigned width) const {
  return (claims.offers.controls[width] & profile::keeps_specials) != 0 ||
         all_declare(entries, width, profile::keeps_specials);
}

// Code that trusts Fma does not need the mode, but a probe measures it with the mode wherever the device has it.
bool Device::keeps_specials(const Variant& variant) const {
  const bool is_trusted_fma = variant.method == Method::TrustFma && (claims.profile || claims.trust_ieee);
  return (relies_on_device(variant.method) || is_trusted_fma) && can_keep_specials(device_width(variant));
}

Objection Device::objection(const Variant& variant) const {
  const unsigned width = device_width(variant);
  const bool relies = relies_on_device(variant.method);
  if (!variant.has_floats && width == variant.width) {
    const std::string capability = "Float" + std::to_string(width);
    return {"needs " + capability + ", which the module lacks", "declare " + capability + " if the device has it"};
  }
  // RoundingModeRTZ also changes how the device rounds within a helper.
  if (std::any_of(entries.begin(), entries.end(), [&](const Entry& entry) { return entry.rounds_toward_zero[width]; }))
    return never_measured("under RoundingModeRTZ", "leave that mode out, since markers do not need it", false);
  if (relies && variant.method != Method::Fast && !can_keep_specials(width)) {
    return {"needs SignedZeroInfNanPreserve, which the device does not offer",
            "enable the device's float controls, if it has any", floats(width) + " without SignedZeroInfNanPreserve",
            true};
  }
  if (!has_opaque_zero && (relies || hides_a_factor(variant))) {
    return {"needs entry points that can each read a built-in input",
            "link the module first, and give each entry point a function of its own",
            "a module whose entry points cannot each read a built-in input"};
  }
  if (variant.method == Method::Fast) return objection_to_fast(variant);

  // OpFmaKHR is fused, and RoundingModeRTE makes it round to nearest even, which is all that TrustFma needs.
  const bool promises_fma = (fma_khr_widths & width) != 0 && all_declare(entries, width, DIVSCALE_CONTROL_ROUNDING_RTE);
  if (variant.method == Method::TrustFma && (claims.trusts_fma(width) || promises_fma)) return {};
  if (variant.method == Method::TrustIeee && claims.trust_ieee) return {};

  if (!claims.profile) return {"was not measured", "probe the device, and give its profile"};
  if (entries.empty()) return never_measured("for a module without an entry point", "link the module first", false);
  if (has_float_controls2) return never_measured("under SPV_KHR_float_controls2", "leave that extension out");
  for (const Entry& entry : entries) {
    if (Objection found = objection_in(entry, variant)) return found;
  }
  return {};
}

// A profile only rules out what it saw to be wrong.
Objection Device::objection_to_fast(const Variant& variant) const {
  if (!claims.profile) return {};
  const auto found = claims.profile->entries.find(profile::entry_name(variant));
  for (const Entry& entry : entries) {
    if (found == claims.profile->entries.end() || !entry.stage) continue;
    const profile::Environment environment{*entry.stage,
                                           entry.controls[device_width(variant)] | profile::keeps_specials};
    if (found->second.wrong_alone[environment.index()])
      return {"was wrong on boundary cases in " + environment.describe()};
  }
  return {};
}

Objection Device::objection_in(const Entry& entry, const Variant& variant) const {
  const unsigned width = device_width(variant);
  if (!entry.stage) return never_measured("in a ray tracing stage or a vendor's own", "");
  if (follows_another_width(entry, claims.offers, width)) {
    return never_measured("under the mode of another width, which the device ties to it",
                          "declare the same modes at both widths");
  }
  const profile::Environment environment{
      *entry.stage, entry.controls[width] | (keeps_specials(variant) ? profile::keeps_specials : 0)};
  const size_t index = environment.index();
  const auto found = claims.profile->entries.find(profile::entry_name(variant));
  const profile::Verdicts verdicts = found != claims.profile->entries.end() ? found->second : profile::Verdicts();
  if (verdicts.right[index]) return {};
  const std::string place = " in " + environment.describe();
  if (verdicts.wrong_alone[index]) return {"was wrong on boundary cases" + place};
  if (verdicts.wrong_in_programs[index]) return {"was wrong within a program" + place};
  if (claims.profile->measured[width][index]) return {"was not measured" + place};

  const char* remedy = "probe that stage and width";
  if (!profile::can_declare(environment.controls, claims.offers.controls[width])) {
    remedy = "declare only the modes that the device offers, or add --lower-float-controls";
  } else if (!environment.can_be_probed(width)) {
    remedy = "";
  }
  return {"was not measured" + place, remedy, floats(width) + place, true};
}

}  // namespace divscale::selection
