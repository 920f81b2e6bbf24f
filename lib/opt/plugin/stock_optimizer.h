// The members of spvtools::Optimizer that spirv-opt calls, as the program's own SPIRV-Tools defines them.
//
// They go by their mangled names, because versions differ in their overloads, and are looked up on first use, so that
// preloading into a program without SPIRV-Tools does no harm.
#pragma once

#include <dlfcn.h>

#include <array>
#include <cstddef>
#include <iosfwd>
#include <spirv-tools/optimizer.hpp>
#include <string>
#include <vector>

#define DIVSCALE_MEMBER(name) "_ZN8spvtools9Optimizer" name
#define DIVSCALE_CONSTRUCTOR DIVSCALE_MEMBER("C1E14spv_target_env")
#define DIVSCALE_DESTRUCTOR DIVSCALE_MEMBER("D1Ev")
#define DIVSCALE_SET_TARGET_ENV DIVSCALE_MEMBER("12SetTargetEnvE14spv_target_env")
#define DIVSCALE_SET_PRINT_ALL DIVSCALE_MEMBER("11SetPrintAllEPSo")
#define DIVSCALE_SET_TIME_REPORT DIVSCALE_MEMBER("13SetTimeReportEPSo")
#define DIVSCALE_SET_VALIDATE_AFTER_ALL DIVSCALE_MEMBER("19SetValidateAfterAllEb")
#define DIVSCALE_SET_CONSUMER \
  DIVSCALE_MEMBER("18SetMessageConsumerESt8functionIFv19spv_message_level_tPKcRK14spv_position_tS4_EE")
#define DIVSCALE_REGISTER                                                                                \
  DIVSCALE_MEMBER(                                                                                       \
      "23RegisterPassesFromFlagsERKSt6vectorINSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEESaIS7_" \
      "EE")
#define DIVSCALE_REGISTER_PRESERVING DIVSCALE_REGISTER "b"
#define DIVSCALE_CONSUMER "_ZNK8spvtools9Optimizer8consumerEv"
#define DIVSCALE_RUN "_ZNK8spvtools9Optimizer3RunEPKjmPSt6vectorIjSaIjEEP23spv_optimizer_options_t"

namespace divscale::opt::stock {

using spvtools::Optimizer;
using Flags = std::vector<std::string>;

template <typename Result, typename... Arguments>
Result call(const char* name, Arguments... arguments) {
  return reinterpret_cast<Result (*)(Arguments...)>(dlsym(RTLD_NEXT, name))(arguments...);
}

// Older versions lack the flag that preserves the interface.
inline bool register_flags(Optimizer* self, const Flags& flags, bool preserve_interface) {
  if (dlsym(RTLD_NEXT, DIVSCALE_REGISTER_PRESERVING) == nullptr) return call<bool>(DIVSCALE_REGISTER, self, &flags);
  return call<bool>(DIVSCALE_REGISTER_PRESERVING, self, &flags, preserve_interface);
}

// An optimizer that the interposed functions know nothing of.
class PrivateOptimizer {
 public:
  explicit PrivateOptimizer(spv_target_env env) { call<void>(DIVSCALE_CONSTRUCTOR, get(), env); }
  PrivateOptimizer(const PrivateOptimizer&) = delete;
  PrivateOptimizer& operator=(const PrivateOptimizer&) = delete;
  ~PrivateOptimizer() { call<void>(DIVSCALE_DESTRUCTOR, get()); }

  Optimizer* get() { return reinterpret_cast<Optimizer*>(storage_.data()); }

 private:
  alignas(Optimizer) std::array<std::byte, sizeof(Optimizer)> storage_{};
};

}  // namespace divscale::opt::stock
