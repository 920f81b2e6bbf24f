#include "opt/settings.h"

#include <charconv>
#include <spirv-tools/optimizer.hpp>
#include <sstream>

#include "opt/configuration.h"
#include "support/text.h"

namespace divscale::opt {
namespace {

using driver::UsageError;
using spvtools::OptimizerOptions;
using spvtools::ValidatorOptions;

struct Setting {
  divscale_flag flag;
  void (*apply)(Configuration&, uint32_t) = nullptr;  // null where Session asks for the flag by name
};

template <auto Set>
Setting validator_switch(const char* name, const char* help) {
  return {{name, nullptr, help}, [](Configuration& to, uint32_t) { (to.validator.*Set)(true); }};
}

template <auto Set>
Setting optimizer_switch(const char* name, const char* help) {
  return {{name, nullptr, help}, [](Configuration& to, uint32_t) { (to.optimizer.*Set)(true); }};
}

template <spv_validator_limit Limit>
Setting validator_limit(const char* name, const char* help) {
  return {{name, "N", help}, [](Configuration& to, uint32_t value) {
            to.validator.SetUniversalLimit(Limit, value);
            if (Limit == spv_validator_limit_max_id_bound) to.optimizer.set_max_id_bound(value);
          }};
}

// A template, so that it can ask what this version of the validator has.
template <typename Validator>
void add_recent_settings(std::vector<Setting>& all) {
  if constexpr (requires { &Validator::SetAllowOffsetTextureOperand; }) {
    all.push_back(validator_switch<&Validator::SetAllowOffsetTextureOperand>(
        "allow-offset-texture-operand", "Allow the Offset operand on any image instruction"));
  }
  if constexpr (requires { &Validator::SetAllowVulkan32BitBitwise; }) {
    all.push_back(validator_switch<&Validator::SetAllowVulkan32BitBitwise>("allow-vulkan-32-bit-bitwise",
                                                                           "Allow bit operations at other widths"));
  }
}

std::vector<Setting> all_settings() {
  using V = ValidatorOptions;
  std::vector<Setting> all = {
      {{"target-env", "ENV", "What to validate for, as vulkan1.1; by default, no client API"}},
      {{"skip-validation", nullptr, "Validate nothing"}},
      validator_switch<&V::SetRelaxBlockLayout>("relax-block-layout", "Allow VK_KHR_relaxed_block_layout"),
      validator_switch<&V::SetScalarBlockLayout>("scalar-block-layout", "Allow VK_EXT_scalar_block_layout"),
      validator_switch<&V::SetWorkgroupScalarBlockLayout>("workgroup-scalar-block-layout", "The same for Workgroup"),
      validator_switch<&V::SetUniformBufferStandardLayout>("uniform-buffer-standard-layout",
                                                           "Allow VK_KHR_uniform_buffer_standard_layout"),
      validator_switch<&V::SetSkipBlockLayout>("skip-block-layout", "Check no block's layout"),
      validator_switch<&V::SetRelaxLogicalPointer>("relax-logical-pointer", "Allow pointers in variables and returns"),
      validator_switch<&V::SetRelaxStructStore>("relax-struct-store", "Allow stores between compatible structs"),
      validator_switch<&V::SetAllowLocalSizeId>("allow-localsizeid", "Allow LocalSizeId in any environment"),
      validator_switch<&V::SetBeforeHlslLegalization>("before-hlsl-legalization", "Allow what legalization mends"),
      validator_limit<spv_validator_limit_max_id_bound>("max-id-bound", "Limit the id bound"),
      validator_limit<spv_validator_limit_max_struct_members>("max-struct-members", "Limit a struct's members"),
      validator_limit<spv_validator_limit_max_struct_depth>("max-struct-depth", "Limit the nesting of structs"),
      validator_limit<spv_validator_limit_max_local_variables>("max-local-variables", "Limit local variables"),
      validator_limit<spv_validator_limit_max_global_variables>("max-global-variables", "Limit global variables"),
      validator_limit<spv_validator_limit_max_switch_branches>("max-switch-branches", "Limit a switch's branches"),
      validator_limit<spv_validator_limit_max_function_args>("max-function-args", "Limit a function's parameters"),
      validator_limit<spv_validator_limit_max_control_flow_nesting_depth>("max-control-flow-nesting-depth",
                                                                          "Limit the nesting of control flow"),
      validator_limit<spv_validator_limit_max_access_chain_indexes>("max-access-chain-indexes",
                                                                    "Limit an access chain's indexes"),
  };
  add_recent_settings<V>(all);
  all.insert(all.end(), {
                            optimizer_switch<&OptimizerOptions::set_preserve_bindings>(
                                "preserve-bindings", "Have passes keep unused bindings"),
                            optimizer_switch<&OptimizerOptions::set_preserve_spec_constants>(
                                "preserve-spec-constants", "Have passes keep unused specialization constants"),
                            {{"validate-after-all", nullptr, "Validate after each pass"}},
                            {{"print-all", nullptr, "Print the module before each pass"}},
                            {{"time-report", nullptr, "Print each pass's time"}},
                        });
  if (CanPreserveInterface<spvtools::Optimizer>) {
    all.push_back({{"preserve-interface", nullptr, "Have passes keep unused inputs and outputs"}});
  }
  return all;
}

}  // namespace

std::vector<divscale_flag> setting_flags() {
  std::vector<divscale_flag> flags;
  for (const Setting& setting : all_settings()) flags.push_back(setting.flag);
  return flags;
}

void Settings::set(const std::string& name, const std::string& value) {
  if (name == "target-env") {
    if (spv_target_env env{}; !spvParseTargetEnv(value.c_str(), &env)) {
      throw UsageError("--target-env: " + spirv_tools_version() + " does not know '" + printable(value) +
                       "'; try vulkan1.0 to vulkan1.3, or spv1.0 to spv1.6");
    }
    target_env = value;
    return;
  }
  uint32_t number = 1;
  const char* end = value.data() + value.size();
  const auto [stop, error] = std::from_chars(value.data(), end, number);
  if (!value.empty() && (error != std::errc() || stop != end)) {
    throw UsageError("--" + name + " takes a 32-bit whole number, not '" + printable(value) + "'");
  }
  flags[name] = number;
}

Configuration::Configuration(const Settings& settings) {
  if (!settings.target_env.empty()) spvParseTargetEnv(settings.target_env.c_str(), &env);
  for (const Setting& setting : all_settings()) {
    const auto given = settings.flags.find(setting.flag.name);
    if (given != settings.flags.end() && setting.apply != nullptr) setting.apply(*this, given->second);
  }
  optimizer.set_run_validator(false);  // Session does, to say whose fault it is
  optimizer.set_validator_options(validator);
}

std::string pass_flag_fault(const std::string& flag) {
  std::string error;
  spvtools::Optimizer optimizer(universal_env);
  optimizer.SetMessageConsumer(keep_first_error(error));
  if (!optimizer.RegisterPassFromFlag(flag) && error.empty()) return "Unknown flag";
  return error;
}

std::string spirv_tools_version() { return std::string("SPIRV-Tools ") + spvSoftwareVersionString(); }

std::string one_line(std::string_view message) {
  std::string line;
  std::istringstream parts{std::string(message)};
  for (std::string part; std::getline(parts >> std::ws, part);) line += (line.empty() ? "" : " | ") + part;
  return printable(line);
}

spvtools::MessageConsumer keep_first_error(std::string& error) {
  return [&error](spv_message_level_t level, const char*, const spv_position_t&, const char* message) {
    if (level <= SPV_MSG_ERROR && error.empty()) error = one_line(message);
  };
}

}  // namespace divscale::opt
