// The C API on any bytes. An input is a module whose generator word, which the library ignores, picks steps and
// options. A valid input must give a valid output that a second run leaves alone.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <random>
#include <spirv-tools/libspirv.hpp>
#include <sstream>
#include <string>
#include <utility>

#include "divscale/divscale.hpp"
#include "profile/entries.h"
#include "profile/profile.h"

namespace {

using Module = std::span<const uint32_t>;

void require(bool holds, const char* promise) {
  if (holds) return;
  std::fprintf(stderr, "broken promise: %s\n", promise);
  std::abort();
}

// Spends a number as a series of choices.
class Choices {
 public:
  explicit Choices(uint32_t number) : rest_(number) {}
  size_t below(size_t count) { return std::exchange(rest_, rest_ / count) % count; }

 private:
  size_t rest_;
};

void choose_flag(divscale::Options& options, const divscale_flag& flag, Choices& choices) {
  if (flag.values == nullptr) {
    if (choices.below(2) != 0) options.set_flag(flag.name);
    return;
  }
  std::vector<std::string> values(1);
  std::istringstream list(flag.values == std::string("HEX") ? "1c0|3f0|800055|2aa|f" : flag.values);
  for (std::string value; std::getline(list, value, '|');) values.push_back(value);
  if (const size_t index = choices.below(values.size())) options.set_flag(flag.name, values[index].c_str());
}

// No device is like it: each entry is right in other environments, so that every method is picked somewhere.
const divscale::Profile& patchy_profile() {
  using namespace divscale;
  static const Profile patchy = [] {
    profile::Profile made{.offers = {{}, DIVSCALE_INDEPENDENCE_32_BIT_ONLY, DIVSCALE_INDEPENDENCE_ALL}, .entries = {}};
    std::mt19937_64 random;
    for (const unsigned width : softfloat::float_widths) {
      made.offers.controls[width] =
          width == 32 ? DIVSCALE_CONTROL_ROUNDING_RTE | profile::keeps_specials : profile::all_controls;
      for (const ops::Variant& variant : profile::measured_variants(width))
        made.entries[profile::entry_name(variant)].right =
            profile::Environments(random()) << 64 | profile::Environments(random());
    }
    return Profile::load(to_text(made));
  }();
  return patchy;
}

// From the library's own tables, so that new steps and options are fuzzed too.
divscale::Options choose_options(Choices& choices) {
  const bool has_profile = choices.below(2) != 0;
  std::vector<divscale_step> steps;
  for (int step = 0; divscale_step_flag(step) != nullptr; ++step) {
    if (choices.below(2) != 0) steps.push_back(static_cast<divscale_step>(step));
  }
  if (choices.below(2) != 0) std::reverse(steps.begin(), steps.end());
  divscale::Options options;
  for (const divscale_step step : steps) options.add_step(step);
  for (size_t i = 0; const divscale_flag* flag = divscale_option_flag(i); ++i) {
    if (flag->name != std::string("exact-sites")) choose_flag(options, *flag, choices);
  }
  options.set_device_denorm(32, DIVSCALE_DENORM_FLUSH, choices.below(4) == 3);
  options.set_device_denorm(64, DIVSCALE_DENORM_PRESERVE, choices.below(4) == 3);
  options.set_device_denorm_independence(static_cast<divscale_independence>(choices.below(3)));
  if (const auto last = static_cast<uint32_t>(choices.below(8)); last > 4)
    options.set_fast(true).set_exact_sites(last - 5, last);
  if (has_profile) options.set_profile(patchy_profile());
  require(options.status() == DIVSCALE_OK, "every flag in the table can be set");
  return options;
}

void check_text(const char* text) {
  const auto is_control = [](unsigned char c) { return c < 0x20 || c == 0x7f; };
  require(std::none_of(text, text + std::strlen(text), is_control), "text has no control characters");
}

bool same_words(Module a, Module b) { return std::equal(a.begin(), a.end(), b.begin(), b.end()); }

void check_result(const divscale::Result& result, Module input) {
  const std::vector<divscale_diagnostic> diagnostics = result.diagnostics();
  size_t errors = 0;
  for (const divscale_diagnostic& diagnostic : diagnostics) {
    check_text(diagnostic.message);
    errors += diagnostic.severity == DIVSCALE_SEVERITY_ERROR;
  }
  for (const divscale_finding& finding : result.findings()) {
    for (const char* text : {finding.reason, finding.remedy, finding.file}) check_text(text);
  }
  if (result) {
    require(errors == 0, "a run that succeeds has no error");
    require(result.changed() || same_words(result.words(), input), "an unchanged module is the input's very words");
  } else {
    require(errors == 1 && diagnostics.back().severity == DIVSCALE_SEVERITY_ERROR, "a failure has one error, last");
    require(result.words().empty(), "a failure has no output");
  }
}

bool is_valid(Module words, bool print_fault) {
  spvtools::SpirvTools tools(SPV_ENV_UNIVERSAL_1_6);
  tools.SetMessageConsumer([&](spv_message_level_t, const char*, const spv_position_t&, const char* message) {
    if (print_fault) std::fprintf(stderr, "%s\n", message);
  });
  return tools.Validate(words.data(), words.size());
}

void check_valid_stays_valid(Module input, Module output, const divscale::Options& options) {
  if (!is_valid(input, false)) return;
  require(is_valid(output, true), "valid in, valid out");
  const divscale::Result again = divscale::run(output, options);
  require(again && !again.changed(), "a second run changes nothing");
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  std::vector<uint32_t> words(size / 4);
  std::copy_n(data, 4 * words.size(), reinterpret_cast<uint8_t*>(words.data()));
  Choices choices(words.size() > 2 ? words[2] : 0);
  divscale::Options options = choose_options(choices);

  if (choices.below(4) == 3) {
    check_result(divscale::inspect(words), words);
    divscale_options_remember_modes(options.get(), words.data(), words.size());
    for (int step = 0; divscale_step_flag(step) != nullptr; ++step) {
      check_result(divscale::run_step(words, static_cast<divscale_step>(step), options), words);
    }
    return 0;
  }

  const divscale::Result result = divscale::run(words, options);
  check_result(result, words);
  if (result.changed()) check_valid_stays_valid(words, result.words(), options);
  return 0;
}
