// Lowers and optimizes standard input to standard output, with SPIRV-Tools' own Optimizer.
#include <divscale/spirv_opt_pass.hpp>

#include "../read_words.h"

int main() {
  divscale::Options options;
  options.set_denorm(32, DIVSCALE_DENORM_FLUSH).set_require_fused(true);

  spvtools::Optimizer optimizer(SPV_ENV_VULKAN_1_1);
  optimizer.SetMessageConsumer([](spv_message_level_t, const char* source, const spv_position_t&, const char* message) {
    std::fprintf(stderr, "%s: %s\n", source, message);
  });
  optimizer.RegisterPass(divscale::create_pass(DIVSCALE_STEP_LOWER_DIV_SCALE, options)).RegisterPerformancePasses();

  std::vector<uint32_t> words = read_words(stdin);
  if (!optimizer.Run(words.data(), words.size(), &words)) return 1;
  return std::fwrite(words.data(), sizeof words[0], words.size(), stdout) == words.size() ? 0 : 1;
}
