#include <charconv>

#include "api/boundary.h"
#include "api/table.h"
#include "passes/modes.h"
#include "source_hash.h"

using divscale::guarded;
using divscale::api::change;
using divscale::api::element;
using divscale::api::is_independence;
using divscale::passes::Denorm;
using divscale::passes::is_float_width;
using divscale::recipes::ScaleRules;

namespace {

Denorm denorm_of(divscale_denorm mode) {
  if (mode == DIVSCALE_DENORM_PRESERVE) return Denorm::Preserve;
  return mode == DIVSCALE_DENORM_FLUSH ? Denorm::Flush : Denorm::Undeclared;
}

// "3-7", or "3" for "3-3".
std::optional<uint64_t> ends_of(std::string_view range) {
  const size_t dash = range.find('-');
  uint64_t ends = 0;
  for (const std::string_view digits : {range.substr(0, dash), range.substr(dash + 1)}) {
    uint32_t number = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    if (error != std::errc() || end != digits.data() + digits.size() || number < ends) return std::nullopt;
    ends = ends << 32 | number;
  }
  return ends;
}

// What OptionRow::set takes for a value.
std::optional<uint64_t> choice_of(const divscale_flag& flag, const char* value) {
  if (flag.values == nullptr || value == nullptr)
    return flag.values == value ? std::optional<uint64_t>(0) : std::nullopt;
  std::string_view rest = flag.values;
  if (rest == divscale::api::range_of_sites) return ends_of(value);
  if (rest == divscale::api::mode_in_hexadecimal) {
    const auto mode = divscale::ops::ModeRegister::parse(value);
    return mode ? std::optional<uint64_t>(mode->bits()) : std::nullopt;
  }
  for (size_t choice = 0;; ++choice) {
    const size_t bar = rest.find('|');
    if (rest.substr(0, bar) == value) return choice;
    if (bar == std::string_view::npos) return std::nullopt;
    rest.remove_prefix(bar + 1);
  }
}

}  // namespace

const char* divscale_version() { return DIVSCALE_VERSION_STRING; }

divscale_options* divscale_options_create() { return divscale_options_clone(nullptr); }

divscale_options* divscale_options_clone(const divscale_options* options) {
  return guarded<divscale_options*>(nullptr, [&] {
    return options != nullptr ? new (std::nothrow) divscale_options(*options) : new (std::nothrow) divscale_options();
  });
}

void divscale_options_destroy(divscale_options* options) { delete options; }

divscale_status divscale_options_add_step(divscale_options* options, divscale_step step) {
  return change(options, divscale_step_flag(static_cast<size_t>(step)) != nullptr,
                [&] { options->steps.push_back(step); });
}

divscale_status divscale_options_set_denorm(divscale_options* options, unsigned width, divscale_denorm mode) {
  return change(options,
                is_float_width(width) && (mode == DIVSCALE_DENORM_FROM_MODULE || denorm_of(mode) != Denorm::Undeclared),
                [&] { options->guest.denorm[width] = denorm_of(mode); });
}

divscale_status divscale_options_set_scale_rules(divscale_options* options, divscale_scale_rules rules) {
  const bool manual = rules == DIVSCALE_SCALE_RULES_MANUAL;
  return change(options, manual || rules == DIVSCALE_SCALE_RULES_HARDWARE,
                [&] { options->scale_rules = manual ? ScaleRules::Manual : ScaleRules::Hardware; });
}

divscale_status divscale_options_set_round_ties(divscale_options* options, divscale_round_ties ties) {
  const bool away = ties == DIVSCALE_ROUND_TIES_AWAY;
  return change(options, away || ties == DIVSCALE_ROUND_TIES_EVEN, [&] { options->round_ties_away = away; });
}

divscale_status divscale_options_set_fuse(divscale_options* options, int fuse) {
  return change(options, true, [&] { options->fuse = fuse != 0; });
}

divscale_status divscale_options_set_require_fused(divscale_options* options, int require) {
  return change(options, true, [&] { options->require_fused = require != 0; });
}

divscale_status divscale_options_set_guest_mode(divscale_options* options, uint32_t mode) {
  return change(options, true, [&] { options->guest.mode.emplace(mode); });
}

divscale_status divscale_options_set_fast(divscale_options* options, int fast) {
  return change(options, true, [&] { options->fast = fast != 0; });
}

divscale_status divscale_options_set_exact_sites(divscale_options* options, uint32_t first, uint32_t last) {
  return change(options, first <= last, [&] { options->exact_sites = {first, last}; });
}

divscale_status divscale_options_set_any_nan(divscale_options* options, int any) {
  return change(options, true, [&] { options->any_nan = any != 0; });
}

divscale_status divscale_options_set_for_cross_compiler(divscale_options* options, int cross) {
  return change(options, true, [&] { options->for_cross_compiler = cross != 0; });
}

divscale_status divscale_options_set_trust_ieee(divscale_options* options, int trust) {
  return change(options, true, [&] { options->claims.trust_ieee = trust != 0; });
}

divscale_status divscale_options_set_trust_fma(divscale_options* options, unsigned width, int trust) {
  return change(options, width == 32 || width == 64, [&] { options->claims.trust_fma[width] = trust != 0; });
}

divscale_status divscale_options_set_device_denorm(divscale_options* options, unsigned width, divscale_denorm mode,
                                                   int offered) {
  const Denorm denorm = denorm_of(mode);
  return change(options, is_float_width(width) && denorm != Denorm::Undeclared, [&] {
    const divscale::profile::Controls control = divscale::profile::control_for(denorm);
    auto& controls = options->claims.offers.controls[width];
    controls = offered != 0 ? controls | control : controls & ~control;
  });
}

divscale_status divscale_options_set_device_controls(divscale_options* options, unsigned width, unsigned controls) {
  return change(options, is_float_width(width) && controls <= divscale::profile::all_controls,
                [&] { options->claims.offers.controls[width] = controls; });
}

divscale_status divscale_options_set_device_denorm_independence(divscale_options* options,
                                                                divscale_independence independence) {
  return change(options, is_independence(independence),
                [&] { options->claims.offers.denorm_independence = independence; });
}

divscale_status divscale_options_set_device_rounding_independence(divscale_options* options,
                                                                  divscale_independence independence) {
  return change(options, is_independence(independence),
                [&] { options->claims.offers.rounding_independence = independence; });
}

divscale_status divscale_options_set_use_device_features(divscale_options* options, int use) {
  return change(options, true, [&] { options->use_device_features = use != 0; });
}

divscale_status divscale_options_set_profile(divscale_options* options, const divscale_profile* profile) {
  return change(options, true, [&] {
    if (profile != nullptr || options->claims.profile) {
      options->claims.offers = profile != nullptr ? profile->profile->offers : divscale::selection::usual_offers();
    }
    options->claims.profile = profile != nullptr ? profile->profile : nullptr;
    options->profile_hash = profile != nullptr ? hash_of_verdicts(*profile->profile) : 0;
  });
}

divscale_status divscale_options_remember_modes(divscale_options* options, const uint32_t* words, size_t word_count) {
  if (options == nullptr || (words == nullptr && word_count != 0)) return DIVSCALE_INVALID_ARGUMENT;
  return guarded(DIVSCALE_OUT_OF_MEMORY, [&] {
    const std::span<const uint32_t> given(words, word_count);
    const divscale::spirv::Words swapped = divscale::spirv::swapped_if_foreign(given);
    auto module = divscale::spirv::Module::parse(swapped.empty() ? given : swapped);
    if (!module) return module.failure().status;
    options->remembered_modes = divscale::passes::declared_modes(*module);
    return DIVSCALE_OK;
  });
}

const divscale_flag* divscale_step_flag(size_t index) {
  const auto* step = element(divscale::api::steps(), index);
  return step != nullptr ? &step->flag : nullptr;
}

const divscale_flag* divscale_option_flag(size_t index) {
  const auto* option = element(divscale::api::options(), index);
  return option != nullptr ? &option->flag : nullptr;
}

divscale_status divscale_options_set_flag(divscale_options* options, const char* name, const char* value) {
  for (const divscale::api::OptionRow& option : divscale::api::options()) {
    if (name == nullptr || std::string_view(name) != option.flag.name) continue;
    const std::optional<uint64_t> choice = choice_of(option.flag, value);
    return change(options, choice.has_value(), [&] { option.set(*options, *choice); });
  }
  return DIVSCALE_INVALID_ARGUMENT;
}

uint64_t divscale_cache_key(const divscale_options* options) {
  const auto key_of = [](const divscale::passes::Options& chosen) {
    // Naming every field makes a new option a compile error here.
    const auto& [steps, guest, claims, profile_hash, lacks_float_controls, use_device_features, fast, exact_sites,
                 any_nan, for_cross_compiler, scale_rules, fuse, require_fused, ties_away, remembered] = chosen;
    const auto& [generation, denorm, guest_mode] = guest;
    const auto& [offers, profile, trust_fma, trust_ieee] = claims;
    const auto& [controls, denorm_independence, rounding_independence] = offers;
    divscale::Hash hash;
    hash.add(DIVSCALE_SOURCE_HASH)
        .add(spv::Version)
        .add(spv::Revision)
        .add(steps.size())
        .add(static_cast<uint64_t>(denorm_independence))
        .add(static_cast<uint64_t>(rounding_independence))
        .add(profile_hash);
    for (const divscale_step step : steps) hash.add(static_cast<uint64_t>(step));
    for (const bool flag :
         {scale_rules == ScaleRules::Manual, fuse, require_fused, ties_away, trust_ieee, fast, any_nan,
          use_device_features, for_cross_compiler, lacks_float_controls, generation == divscale::ops::Generation::Gfx7})
      hash.add(flag);
    if (exact_sites) hash.add("sites").add(exact_sites->first).add(exact_sites->last);
    hash.add(guest_mode ? guest_mode->bits() : ~uint64_t{0});
    for (const unsigned width : divscale::passes::float_widths) {
      hash.add(suffix_of(denorm[width])).add(controls[width]).add(trust_fma[width]);
      for (const auto& [entry, modes] : remembered)
        hash.add(entry.first).add(entry.second).add(suffix_of(modes[width]));
    }
    return hash.value();
  };
  return guarded(uint64_t{0}, [&] { return options != nullptr ? key_of(*options) : key_of({}); });
}
