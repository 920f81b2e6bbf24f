// backend GUEST.spv HOST.spv: recompiles a guest's division, lowers it in process, and writes both shaders that an
// emulator would now hand to vkCreateShaderModule.
#include <divscale/divscale.hpp>
#include <fstream>
#include <iostream>

#include "recompiler.h"
#include "tiles.comp.spv.h"

namespace {

constexpr Operand minus(int vgpr) { return {vgpr, true}; }

// v0 = v0 / v1, as LLVM compiles it for AMD GPUs.
constexpr auto guest_division = std::to_array<Instruction>({
    {Opcode::DivScale, 2, {{{1}, {1}, {0}}}},
    {Opcode::Rcp, 3, {{{2}}}},
    {Opcode::DivScale, 4, {{{0}, {1}, {0}}}, true},
    {Opcode::Fma, 5, {{minus(2), {3}, {one}}}},
    {Opcode::Fma, 3, {{{5}, {3}, {3}}}},
    {Opcode::Mul, 5, {{{4}, {3}}}},
    {Opcode::Fma, 6, {{minus(2), {5}, {4}}}},
    {Opcode::Fma, 5, {{{6}, {3}, {5}}}},
    {Opcode::Fma, 2, {{minus(2), {5}, {4}}}},
    {Opcode::DivFmas, 2, {{{2}, {3}, {5}}}},
    {Opcode::DivFixup, 0, {{{2}, {1}, {0}}}},
});

// FP_DENORM of the guest's MODE register: bits 5:4 are for f32, and 7:6 for f64 and f16.
constexpr uint32_t guest_mode = 0xf0;
divscale_denorm denorm_of(uint32_t field) {
  return (field & 3) == 0 ? DIVSCALE_DENORM_FLUSH : DIVSCALE_DENORM_PRESERVE;
}

bool save(const char* path, std::span<const uint32_t> words) {
  std::ofstream file(path, std::ios::binary);
  file.write(reinterpret_cast<const char*>(words.data()), static_cast<std::streamsize>(words.size_bytes()));
  if (!file.flush()) std::cerr << "cannot write " << path << '\n';
  return file.good();
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) {
    std::cerr << "usage: backend GUEST.spv HOST.spv\n";
    return 2;
  }

  divscale::Options options;
  options.set_denorm(32, denorm_of(guest_mode >> 4))
      .set_denorm(64, denorm_of(guest_mode >> 6))
      .set_denorm(16, denorm_of(guest_mode >> 6));

  const divscale::Result result = divscale::run(recompile(guest_division), options);
  for (const divscale_diagnostic& diagnostic : result.diagnostics()) std::cerr << diagnostic.message << '\n';
  if (!result) return 1;

  const uint64_t fused = result.counter(DIVSCALE_COUNTER_FUSED);
  std::cout << "fused " << fused << " division into " << result.words().size() << " words; cache key " << std::hex
            << options.cache_key() << '\n';
  return fused == 1 && save(argv[1], result.words()) && save(argv[2], tiles_comp_spv) ? 0 : 1;
}
