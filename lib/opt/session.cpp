#include "opt/session.h"

#include <iostream>
#include <spirv-tools/optimizer.hpp>

#include "driver/pipeline.h"
#include "opt/configuration.h"

namespace divscale::opt {
namespace {

using driver::Error;
using driver::Words;

constexpr const char* own_steps = "divscale";

// These two return SPIRV-Tools' complaint, or nothing.
std::string validation_fault(const Words& words, spv_target_env env, spvtools::ValidatorOptions& options) {
  std::string error;
  spvtools::SpirvTools tools(env);
  // Only a complaint needs the names, which take quadratic time where ids share one, as glslang's "param" does.
  options.SetFriendlyNames(false);
  if (tools.Validate(words.data(), words.size(), options)) return {};
  options.SetFriendlyNames(true);
  tools.SetMessageConsumer(keep_first_error(error));
  tools.Validate(words.data(), words.size(), options);
  return error.empty() ? "no reason given" : error;
}

// The parser calls an opcode, enumerant, instruction set or operand that it has not heard of "Invalid". Its other
// complaints are about damage.
std::string unknown_to_parser(const Words& words) {
  constexpr uint32_t newest_version = 0x10600;
  if (words.size() > 1 && words[1] > newest_version) return "a SPIR-V version after 1.6";
  std::string error;
  spvtools::Context context(universal_env);
  context.SetMessageConsumer(keep_first_error(error));
  spvBinaryParse(context.CContext(), nullptr, words.data(), words.size(), nullptr, nullptr, nullptr);
  const bool damage = error.find("word count") != std::string::npos || error.starts_with("Invalid OpSwitch");
  return error.starts_with("Invalid ") && !damage ? error : "";
}

template <typename Optimizer>
bool register_passes(Optimizer& optimizer, const driver::Passes& flags, const Settings& settings) {
  if constexpr (CanPreserveInterface<Optimizer>) {
    return optimizer.RegisterPassesFromFlags(flags, settings.has("preserve-interface"));
  } else {
    return optimizer.RegisterPassesFromFlags(flags);
  }
}

// Whether a newer validator may well accept what this one rejects: it does not know all the module's extensions, or it
// objects to non-semantic instructions, whose rules have changed often and which a driver ignores.
bool may_be_misjudged(const Words& words, const std::string& fault) {
  for (const char* sign : {"Non-semantic", "NonSemantic.", "debug info extension"}) {
    if (fault.find(sign) != std::string::npos) return true;
  }
  bool unknown_extension = false;
  spvtools::SpirvTools tools(universal_env);
  tools.SetMessageConsumer([&](spv_message_level_t, const char*, const spv_position_t&, std::string_view message) {
    unknown_extension |= message.starts_with("Found unrecognized extension");
  });
  tools.Validate(words);
  return unknown_extension;
}

std::string too_old(const std::string& unknown) {
  return spirv_tools_version() + " is too old to parse the module (" + unknown + ")";
}

}  // namespace

void Session::require_valid(const Words& words, const std::string& author) const {
  if (settings_.has("skip-validation")) return;
  Configuration configuration(settings_);
  // No client API allows the Linkage capability, which goes with the markers.
  const auto env_for = [&](const Words& module) {
    return configuration.env != universal_env && driver::imports_markers(module) ? universal_env : configuration.env;
  };
  const spv_target_env env = env_for(words);
  const std::string fault = validation_fault(words, env, configuration.validator);
  if (fault.empty()) return;

  if (const std::string unknown = unknown_to_parser(input_); !unknown.empty()) {
    log_.say(DIVSCALE_SEVERITY_WARNING, too_old(unknown) + ", so the output is not validated");
    return;
  }
  const spv_target_env input_env = env_for(input_);
  std::string input_fault = validation_fault(input_, input_env, configuration.validator);
  if (input_fault.empty() && input_env != env && validation_fault(words, input_env, configuration.validator).empty()) {
    input_fault = fault;  // only the client API objects, which could not be asked about the input
  }
  if (!input_fault.empty() && may_be_misjudged(input_, input_fault)) {
    log_.say(DIVSCALE_SEVERITY_WARNING, spirv_tools_version() + " rejects the input, but may be too old to judge it (" +
                                            input_fault + "), so the output is not validated");
    return;
  }
  if (!input_fault.empty()) {
    const std::string target = settings_.target_env.empty() ? "" : " for " + settings_.target_env;
    throw Error("the input is invalid" + target + ": " + input_fault + " (says " + spirv_tools_version() +
                "; --skip-validation goes on regardless)");
  }
  throw Error("the input is valid, but " + author + " made it invalid, which is a bug; please report it: " + fault);
}

void Session::run_passes(const driver::Passes& flags, Words& words) {
  std::string names;
  for (const std::string& flag : flags) names += (names.empty() ? "" : " ") + one_line(flag);
  if (const std::string unknown = unknown_to_parser(input_); !unknown.empty()) {
    throw Error("cannot run " + names + ": " + too_old(unknown) + "; run a newer spirv-opt afterwards");
  }
  if (words != after_passes_) require_valid(words, own_steps);

  const Configuration configuration(settings_);
  std::string error;
  spvtools::Optimizer optimizer(configuration.env);
  optimizer.SetMessageConsumer([&, keep = keep_first_error(error)](spv_message_level_t level, const char* source,
                                                                   const spv_position_t& at, const char* message) {
    if (level == SPV_MSG_WARNING) log_.say(DIVSCALE_SEVERITY_WARNING, one_line(message));
    keep(level, source, at, message);
  });
  optimizer.SetValidateAfterAll(settings_.has("validate-after-all"));
  if (settings_.has("print-all")) optimizer.SetPrintAll(&std::cerr);
  if (settings_.has("time-report")) optimizer.SetTimeReport(&std::cerr);
  if (!register_passes(optimizer, flags, settings_) ||
      !optimizer.Run(words.data(), words.size(), &after_passes_, configuration.optimizer)) {
    throw Error(spirv_tools_version() + " failed in " + names + (error.empty() ? "" : ": " + error));
  }
  if (words == after_passes_) return;
  words = after_passes_;
  require_valid(words, names + " of " + spirv_tools_version());
}

void Session::finish(const Words& words) {
  if (words != input_ && words != after_passes_) require_valid(words, own_steps);
}

}  // namespace divscale::opt
