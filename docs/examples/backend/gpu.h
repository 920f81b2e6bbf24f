// Stands for the Vulkan code that an emulator already has. Nothing here is about divscale.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

class Gpu {
 public:
  Gpu();  // the first device; this and `dispatch` end the program on a failure

  // Changes with the device and its driver.
  std::string identity() const;

  // Whether a shader may declare SignedZeroInfNanPreserve for f32.
  bool keeps_zeros_and_nans() const;

  // Runs a compute shader on two storage buffers, and returns the second.
  std::vector<uint32_t> dispatch(std::span<const uint32_t> shader, std::span<const uint32_t> input, size_t output_count,
                                 uint32_t workgroups) const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};
