#include "driver/plan.h"

#include <algorithm>
#include <sstream>

#include "driver/device_code.h"
#include "support/text.h"

namespace divscale::driver {
namespace {

std::vector<divscale_flag> whole_table(const divscale_flag* (*at)(size_t)) {
  std::vector<divscale_flag> flags;
  while (const divscale_flag* flag = at(flags.size())) flags.push_back(*flag);
  return flags;
}

divscale_flag find_option(const std::string& name) {
  std::string known;
  for (const divscale_flag& flag : option_flags()) {
    if (name == flag.name) return flag;
    known += (known.empty() ? "" : ", ") + std::string(flag.name);
  }
  throw UsageError("unknown option '" + printable(name) + "'; the options are " + known);
}

}  // namespace

std::vector<divscale_flag> step_flags() { return whole_table(divscale_step_flag); }

std::vector<divscale_flag> option_flags() {
  std::vector<divscale_flag> flags = whole_table(divscale_option_flag);
  flags.push_back(
      {"device", "FILE", "Use the device's own instructions wherever its report or profile shows them right"});
  flags.push_back({"stats", "FILE", "Write what was done, and what was not, as JSON"});
  flags.push_back({"explain", nullptr, "Say the same for people, on standard error"});
  return flags;
}

std::optional<divscale_step> step_of_flag(std::string_view flag) {
  if (!flag.starts_with("--")) return {};
  const std::string_view name = flag.substr(0, flag.find('=')).substr(2);
  for (int index = 0; const divscale_flag* step = divscale_step_flag(index); ++index) {
    if (name == step->name) return static_cast<divscale_step>(index);
  }
  return {};
}

void Plan::set_option(const std::string& name, const std::optional<std::string>& value, Log& log) {
  apply(common_, name, value, log);
}

void Plan::apply(Step& step, const std::string& name, const std::optional<std::string>& value, Log& log) {
  const divscale_flag flag = find_option(name);
  if (flag.values == nullptr && value) throw UsageError("--" + name + " takes no value");
  if (flag.values != nullptr && value.value_or("").empty()) {
    throw UsageError("--" + name + " needs a value: " + name + '=' + flag.values);
  }

  step.option_names.insert(name);
  Options& options = step.options;
  if (name == "device") {
    step.refutations = apply_device_report(*value, options, log);
    report_paths_.push_back(*value);
  } else if (name == "stats") {
    stats_path_ = *value;
  } else if (name == "explain") {
    explain_ = true;
  } else if (options.set_flag(name.c_str(), value ? value->c_str() : nullptr).status() == DIVSCALE_INVALID_ARGUMENT) {
    std::string values = flag.values;
    if (name == "guest-mode") values = "a hexadecimal number of at most 32 bits";
    if (name == "exact-sites") values = "a number or a range such as 0-15, with the lower number first";
    throw UsageError("--" + name + " takes " + values + ", not '" + printable(value.value_or("")) + "'");
  }
}

void Plan::add_flag(const std::string& flag, Log& log) {
  const std::optional<divscale_step> step = step_of_flag(flag);
  if (!step) {
    if (stages_.empty() || !std::holds_alternative<Passes>(stages_.back())) stages_.emplace_back(Passes());
    std::get<Passes>(stages_.back()).push_back(flag);
    return;
  }

  Step added = common_;
  added.step = *step;
  const size_t start = flag.find('=');
  std::istringstream list(start == std::string::npos ? "" : flag.substr(start + 1));
  for (std::string option; std::getline(list, option, ',');) {
    const size_t equals = option.find('=');
    const auto value = equals == std::string::npos ? std::nullopt : std::optional(option.substr(equals + 1));
    apply(added, option.substr(0, equals), value, log);
  }
  stages_.emplace_back(std::move(added));
}

void Plan::imply_lowering() {
  const Step* first = nullptr;
  for (const auto& stage : stages_) {
    const Step* step = std::get_if<Step>(&stage);
    if (step == nullptr) continue;
    if (step->step == DIVSCALE_STEP_LOWER_DIV_SCALE) return;
    if (first == nullptr) first = step;
  }
  Step lowering = first != nullptr ? *first : common_;
  lowering.step = DIVSCALE_STEP_LOWER_DIV_SCALE;
  lowering.implied = first != nullptr;  // where it is the only step, it is what the user came for
  stages_.emplace(stages_.begin(), std::move(lowering));
}

void Plan::finish() {
  imply_lowering();
  protect_device_code(stages_);
  std::vector<Step*> steps;
  for (auto& stage : stages_) {
    if (Step* step = std::get_if<Step>(&stage)) steps.push_back(step);
  }
  for (Step* step : steps) {
    if (step->option_names.contains("exact-sites") && !step->option_names.contains("fast"))
      throw UsageError("--exact-sites needs --fast, without which every call is exact");
    for (const Step* other : steps) step->options.add_step(other->step);
  }
}

bool Plan::has_steps() const {
  return std::any_of(stages_.begin(), stages_.end(), [](auto& stage) { return std::holds_alternative<Step>(stage); });
}

}  // namespace divscale::driver
