#include "profile/profile.h"

#include <algorithm>
#include <charconv>

#include "emit/schedule.h"
#include "profile/entries.h"
#include "support/text.h"

namespace divscale::profile {
namespace {

constexpr std::string_view heading = "divscale-profile";
constexpr uint64_t format_version = 2;
constexpr std::string_view hexadecimal_digits = "0123456789abcdef";

// Goes up when the probe learns of a new way to be wrong, which makes every stored entry stale.
constexpr uint64_t probe_revision = 3;

// The hash of the code that each entry measures, by the entry's name.
const std::map<std::string, Hash, std::less<>>& code_hashes() {
  static const auto* const hashes = [] {
    auto* all = new std::map<std::string, Hash, std::less<>>;
    // A release with a new entry must probe again, though an old profile says that it has measured everything.
    Hash names;
    for (const unsigned width : softfloat::float_widths) {
      for (const ops::Variant& variant : measured_variants(width)) names.add(entry_name(variant));
    }
    for (const unsigned width : softfloat::float_widths) {
      for (ops::Variant variant : measured_variants(width)) {
        Hash& hash = (*all)[entry_name(variant)].add(probe_revision).add(names.value());
        variant.hidden = static_cast<uint8_t>((1U << variant.operation->arity()) - 1);
        fingerprint(function_for(variant), hash);
        if (variant.any_nan) fingerprint(function_for(with_exact_nans(variant)), hash);
      }
    }
    return all;
  }();
  return *hashes;
}

// Reads a text word by word, so that changes of white space or line ends do not affect the checksum.
class Reader {
 public:
  explicit Reader(std::string_view text) : rest_(text) {}

  std::string_view word() {
    constexpr std::string_view space = " \t\r\n";
    rest_.remove_prefix(std::min(rest_.find_first_not_of(space), rest_.size()));
    const std::string_view found = rest_.substr(0, rest_.find_first_of(space));
    rest_.remove_prefix(found.size());
    hash_.add(found);
    return found;
  }

  uint64_t number(uint64_t most = ~uint64_t{0}) {
    const std::string_view digits = word();
    uint64_t value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value, 16);
    is_sound_ &= error == std::errc() && end == digits.data() + digits.size() && value <= most;
    return is_sound_ ? value : 0;
  }

  Environments environments() {
    const std::string_view digits = word();
    is_sound_ &= !digits.empty() && digits.size() <= environment_count / 4;
    Environments found;
    for (const char digit : digits) {
      const size_t value = hexadecimal_digits.find(digit);
      is_sound_ &= value != std::string_view::npos;
      found = found << 4 | Environments(value & 15);
    }
    return found;
  }

  void expect(std::string_view wanted) { is_sound_ &= word() == wanted; }

  bool is_sound() const { return is_sound_; }
  uint64_t checksum() const { return hash_.value(); }  // of the words so far

 private:
  std::string_view rest_;
  Hash hash_;
  bool is_sound_ = true;
};

std::string line_of(std::string_view name, std::span<const uint64_t> numbers) {
  std::string line(name);
  for (const uint64_t number : numbers) line.append(" ").append(hexadecimal(number));
  return line + '\n';
}

std::string line_of(std::string line, const std::array<Environments, 3>& sets) {
  for (Environments set : sets) {
    std::string digits;
    for (; digits.empty() || set.any(); set >>= 4)
      digits.insert(digits.begin(), hexadecimal_digits[(set & Environments(15)).to_ulong()]);
    line.append(" ").append(digits);
  }
  return line + '\n';
}

std::string line_of(const std::string& name, uint64_t code_hash, const Verdicts& verdicts) {
  return line_of(name + ' ' + hexadecimal(code_hash),
                 std::array{verdicts.right, verdicts.wrong_alone, verdicts.wrong_in_programs});
}

// A name is one word of ASCII in the text, so anything else in it becomes an underscore.
std::string as_word(std::string name) {
  std::replace_if(
      name.begin(), name.end(), [](char c) { return c <= ' ' || c > '~'; }, '_');
  return '"' + name + '"';
}

std::string from_word(std::string_view word) {
  std::string name(word.size() > 2 ? word.substr(1, word.size() - 2) : "");
  std::replace(name.begin(), name.end(), '_', ' ');
  return name;
}

}  // namespace

void add(Profile& profile, const Profile& later) {
  for (const unsigned width : softfloat::float_widths) {
    const Environments kept = ~later.measured[width];
    for (const ops::Variant& variant : measured_variants(width)) {
      const auto found = profile.entries.find(entry_name(variant));
      if (found == profile.entries.end()) continue;
      auto& [right, wrong_alone, wrong_in_programs] = found->second;
      for (Environments* set : {&right, &wrong_alone, &wrong_in_programs}) *set &= kept;
    }
    if (later.measured[width].any() || profile.measured[width].none())
      profile.offers.controls[width] = later.offers.controls[width];
    profile.measured[width] |= later.measured[width];
  }
  for (const auto& [name, verdicts] : later.entries) {
    auto& [right, wrong_alone, wrong_in_programs] = profile.entries[name];
    wrong_alone |= verdicts.wrong_alone;
    wrong_in_programs |= verdicts.wrong_in_programs;
    right = (right | verdicts.right) & ~(wrong_alone | wrong_in_programs);
  }
  profile.offers.denorm_independence = later.offers.denorm_independence;
  profile.offers.rounding_independence = later.offers.rounding_independence;
  profile.is_complete = later.is_complete;
  if (!later.name.empty()) profile.name = later.name;
}

uint64_t hash_of_verdicts(const Profile& profile) {
  Hash hash;
  for (const auto& [name, verdicts] : profile.entries) hash.add(line_of(name, 0, verdicts));
  return hash.value();
}

std::string to_text(const Profile& profile) {
  const auto& [controls, denorm_independence, rounding_independence] = profile.offers;
  std::string text = line_of(heading, std::array{format_version});
  text += line_of("device", std::array<uint64_t, 6>{profile.device, controls[16], controls[32], controls[64],
                                                    static_cast<uint64_t>(denorm_independence),
                                                    static_cast<uint64_t>(rounding_independence)});
  text += line_of("complete", std::array<uint64_t, 1>{profile.is_complete ? 1U : 0U});
  text += "name " + as_word(profile.name) + '\n';
  text += line_of("measured", std::array{profile.measured[16], profile.measured[32], profile.measured[64]});
  for (const auto& [name, verdicts] : profile.entries)
    text += line_of(name, code_hashes().find(name)->second.value(), verdicts);
  const std::string summed = text + "checksum";
  Reader reader(summed);
  while (reader.word() != "checksum") {
  }
  return text + line_of("checksum", std::array{reader.checksum()});
}

std::optional<Loaded> from_text(std::string_view text) {
  Reader reader(text);
  reader.expect(heading);
  const uint64_t version = reader.number();
  if (version > format_version) return Loaded{{}, true};

  Loaded loaded;
  auto& [device, offers, entries, is_complete, measured, device_name] = loaded.profile;
  reader.expect("device");
  device = reader.number();
  for (const unsigned width : softfloat::float_widths)
    offers.controls[width] = static_cast<Controls>(reader.number(all_controls));
  for (divscale_independence* independence : {&offers.denorm_independence, &offers.rounding_independence})
    *independence = static_cast<divscale_independence>(reader.number(DIVSCALE_INDEPENDENCE_NONE));
  // Version 1 measured different code, so none of its entries is usable.
  loaded.is_stale = version == 1;
  if (version != 1) {
    reader.expect("complete");
    is_complete = reader.number(1) != 0;
    reader.expect("name");
    device_name = from_word(reader.word());
    reader.expect("measured");
    for (const unsigned width : softfloat::float_widths) measured[width] = reader.environments();
  }

  for (std::string_view name; reader.is_sound() && (name = reader.word()) != "checksum";) {
    if (name.empty()) return std::nullopt;
    if (version == 1) continue;
    const uint64_t code_hash = reader.number();
    const Verdicts verdicts{reader.environments(), reader.environments(), reader.environments()};
    const auto current = code_hashes().find(name);
    if (current != code_hashes().end() && current->second.value() == code_hash) {
      entries.emplace(name, verdicts);
    } else {
      loaded.is_stale = true;
      is_complete = false;
      measured = {};
    }
  }
  const uint64_t checksum = reader.checksum();
  const bool is_whole = reader.number() == checksum && reader.word().empty();
  return is_whole && reader.is_sound() ? std::optional(std::move(loaded)) : std::nullopt;
}

}  // namespace divscale::profile
