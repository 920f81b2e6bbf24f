// What a probe found on one device.
#pragma once

#include <map>
#include <optional>

#include "ops/sight.h"
#include "profile/environment.h"
#include "softfloat/widths.h"

namespace divscale::profile {

using ops::Sights;

// Of one piece of code in one environment.
struct Verdict {
  Sights tried;
  Sights wrong;
  Sights wrong_when_flushed;  // on operands of which none is subnormal

  bool operator==(const Verdict&) const = default;

  Sights held(bool operands_are_flushed = false) const {
    return tried.without(operands_are_flushed ? wrong_when_flushed : wrong);
  }
};

using Verdicts = std::array<Verdict, Environment::count>;

struct Offers {
  softfloat::PerWidth<Controls> controls;
  divscale_independence denorm_independence = DIVSCALE_INDEPENDENCE_NONE;
  divscale_independence rounding_independence = DIVSCALE_INDEPENDENCE_NONE;
};

struct Profile {
  uint64_t device = 0;  // a hash of what the caller knows it by
  Offers offers;
  std::map<std::string, Verdicts, std::less<>> entries;  // by the names of ops/candidate.h

  bool is_complete = false;  // nothing is missing of what its probe was to measure

  // Null without an entry.
  const Verdicts* find(std::string_view name) const {
    const auto found = entries.find(name);
    return found != entries.end() ? &found->second : nullptr;
  }
};

// Equal for profiles that pick the same code, whichever devices they are of.
uint64_t hash_of_verdicts(const Profile& profile);

// docs/profiles.md has the format.
std::string to_text(const Profile& profile);

struct Loaded {
  Profile profile;
  bool is_stale = false;  // entries for other code were dropped
};

// None for a damaged text.
std::optional<Loaded> from_text(std::string_view text);

}  // namespace divscale::profile
