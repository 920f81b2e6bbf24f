#include <algorithm>

#include "gpu.h"

extern "C" void dispatch(const uint32_t* shader, size_t shader_count, const uint32_t* input, size_t input_count,
                         uint32_t* output, size_t output_count, uint32_t workgroups) {
  static const auto* const gpu = new Gpu;
  const std::vector<uint32_t> words =
      gpu->dispatch({shader, shader_count}, {input, input_count}, output_count, workgroups);
  std::copy(words.begin(), words.end(), output);
}
