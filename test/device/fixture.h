// The device that the tests share, always under the validation layer, and the tests' own shaders.
#pragma once

#include <gtest/gtest.h>

#include "judge/checks/marker_checks.h"

namespace divscale::judge {

device::Device& test_device();
std::span<const uint32_t> test_shader(std::string_view name);

// What lavapipe offers follows the host's CPU. Where this is false it has printed a notice, or under CI=true failed.
bool has_features_for(std::span<const uint32_t> module);
void note_lack(const std::string& feature);

// Those that division needs get the most cases.
inline bool is_divisions(const Marker& marker) {
  const std::string_view stem = marker.oracle->stem;
  return stem.starts_with("div") || stem == "rcp" || stem == "mul" || stem == "fma";
}

// Whether code that trusts Fma may be expected to work at this width.
bool can_run(const Lowering& lowering);

testing::AssertionResult is_flawless(const Check& check, const device::Kernel& kernel, const Sample& sample = {});
testing::AssertionResult is_flawless(const Check& check, const Sample& sample = {});

}  // namespace divscale::judge
