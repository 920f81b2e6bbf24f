// What a probe found on one device.
#pragma once

#include <map>
#include <optional>

#include "profile/environment.h"
#include "softfloat/widths.h"

namespace divscale::profile {

// The probe's results for one entry.
struct Verdicts {
  Environments right;
  Environments wrong_alone;
  Environments wrong_in_programs;
};

struct Offers {
  softfloat::PerWidth<Controls> controls;
  divscale_independence denorm_independence = DIVSCALE_INDEPENDENCE_NONE;
  divscale_independence rounding_independence = DIVSCALE_INDEPENDENCE_NONE;
};

struct Profile {
  uint64_t device = 0;  // a hash of the caller's identifier for the device
  Offers offers;
  std::map<std::string, Verdicts, std::less<>> entries;  // by the names of profile/entries.h

  bool is_complete = false;                         // the last probe measured everything that it was meant to
  softfloat::PerWidth<Environments> measured = {};  // where a search ran to its end
  std::string name = {};                            // of the device, for people
};

// Takes in what a later probe of the same device measured. Where both measured, the later one counts.
void add(Profile& profile, const Profile& later);

// What the profile says, for people.
std::string describe(const Profile& profile);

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
