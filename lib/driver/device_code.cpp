#include "driver/device_code.h"

#include <algorithm>
#include <array>

#include "support/text.h"

namespace divscale::driver {
namespace {

constexpr std::array options_that_rely_on_device = {"device", "trust-ieee", "trust-fma", "fast"};

// These leave arithmetic alone, and show a driver nothing new of its operands: a specialization constant is a constant
// to the steps already. A pass that is not known to do so is refused, since SPIRV-Tools keeps adding them.
constexpr auto passes_that_keep_arithmetic = std::to_array<std::string_view>({
    "--canonicalize-ids",
    "--compact-ids",
    "--eliminate-dead-code-aggressive",
    "--eliminate-dead-const",
    "--eliminate-dead-functions",
    "--eliminate-dead-variables",
    "--flatten-decorations",
    "--freeze-spec-const",
    "--remove-duplicates",
    "--remove-unused-interface-variables",
    "--resolve-binding-conflicts",
    "--set-spec-const-default-value",
    "--strip-debug",
    "--strip-nonsemantic",
    "--strip-reflect",
    "--switch-descriptorset",
    "--unify-const",
});

std::string flag_of(const Step& step) { return std::string("--") + divscale_step_flag(step.step)->name; }

// The option by which a step relies on the device, or nothing.
std::string reliance_of(const Step& step) {
  if (step.option_names.contains("for-cross-compiler")) return {};
  for (const char* name : options_that_rely_on_device) {
    if (step.option_names.contains(name)) return std::string("--") + name;
  }
  return {};
}

// All steps write for one device, so any step's report speaks for every step.
void check_trust(const Step& trusting, const Refutations& refutations) {
  for (const auto& [flag, finding] :
       {std::pair{"trust-ieee", refutations.of_ieee}, {"trust-fma", refutations.of_fma}}) {
    if (finding.empty() || !trusting.option_names.contains(flag)) continue;
    throw UsageError(std::string("--") + flag + " would give wrong code, since in the device's report " + finding +
                     "; leave it out, and --device picks whatever was measured to be right");
  }
}

void check_pass(const std::string& flag, const Step& author) {
  const std::string name = flag.substr(0, flag.find('='));
  if (std::count(passes_that_keep_arithmetic.begin(), passes_that_keep_arithmetic.end(), name) != 0) return;
  const std::string option = reliance_of(author);
  throw UsageError(printable(name) + " may rewrite the arithmetic that " + flag_of(author) + " writes under " + option +
                   ", which is right only as the device's own compiler gets it; put " + printable(name) + " before " +
                   flag_of(author) + ", or drop it or " + option);
}

void check_stages_after(const Step& author, std::span<const Stage> later) {
  bool is_stripped = false;
  for (const Stage& stage : later) {
    if (const Passes* passes = std::get_if<Passes>(&stage)) {
      for (const std::string& flag : *passes) {
        check_pass(flag, author);
        is_stripped |= flag == "--strip-debug";
      }
    } else if (is_stripped && (author.option_names.contains("device") || author.option_names.contains("fast"))) {
      throw UsageError("--strip-debug would strip the names by which " + flag_of(std::get<Step>(stage)) +
                       " knows to leave the code of " + reliance_of(author) +
                       " alone; put --strip-debug after the last step");
    }
  }
}

}  // namespace

void protect_device_code(std::span<const Stage> stages) {
  for (size_t i = 0; i < stages.size(); ++i) {
    const Step* step = std::get_if<Step>(&stages[i]);
    if (step == nullptr || reliance_of(*step).empty()) continue;
    for (const Stage& stage : stages) {
      if (const Step* other = std::get_if<Step>(&stage)) check_trust(*step, other->refutations);
    }
    check_stages_after(*step, stages.subspan(i + 1));
  }
}

}  // namespace divscale::driver
