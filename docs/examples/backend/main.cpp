// backend GUEST.spv HOST.spv [PROFILE]: recompiles a guest's division, lowers it in process, and runs it. It also
// writes the shaders out. With a PROFILE, which it makes if need be, the code is the cheapest that is right on the
// device.
#include <divscale/divscale.hpp>
#include <fstream>
#include <iostream>

#include "probing.h"
#include "recompiler.h"
#include "tiles.comp.spv.h"

namespace {

constexpr Operand minus(int vgpr) { return {vgpr, true}; }

constexpr uint32_t guest_mode = 0x1c0;  // a game's: f32 subnormals are flushed

// v0 = v0 / v1, as LLVM compiles it for AMD GPUs. It keeps subnormals for the middle steps.
constexpr auto guest_division = std::to_array<Instruction>({
    {"div_scale_f32", 2, {{{1}, {1}, {0}}}},
    {"rcp_f32", 3, {{{2}}}},
    {"div_scale_f32", 4, {{{0}, {1}, {0}}}, true},
    {.name = "set_mode", .mode = guest_mode | 0x30},
    {"fma_f32", 5, {{minus(2), {3}, {one}}}},
    {"fma_f32", 3, {{{5}, {3}, {3}}}},
    {"mul_f32", 5, {{{4}, {3}}}},
    {"fma_f32", 6, {{minus(2), {5}, {4}}}},
    {"fma_f32", 5, {{{6}, {3}, {5}}}},
    {"fma_f32", 2, {{minus(2), {5}, {4}}}},
    {.name = "set_mode", .mode = guest_mode},
    {"div_fmas_f32", 2, {{{2}, {3}, {5}}}},
    {"div_fixup_f32", 0, {{{2}, {1}, {0}}}},
});

// The divisor is beyond what Vulkan's own division must handle.
constexpr uint32_t numerator = 0x7e9acf1c;
constexpr uint32_t divisor = 0x7f2709b3;
constexpr uint32_t quotient = 0x3eed421a;

bool divides_exactly(const Gpu& gpu, std::span<const uint32_t> shader) {
  constexpr size_t lanes = 64;
  std::vector<uint32_t> input(8 * lanes);
  input[0] = numerator;
  input[2] = divisor;
  const uint32_t result = gpu.dispatch(shader, input, 4 * lanes, 1).front();
  std::cout << std::hex << numerator << " / " << divisor << " = " << result << '\n';
  return result == quotient;
}

bool save(const char* path, std::span<const uint32_t> words) {
  std::ofstream file(path, std::ios::binary);
  file.write(reinterpret_cast<const char*>(words.data()), static_cast<std::streamsize>(words.size_bytes()));
  if (!file.flush()) std::cerr << "cannot write " << path << '\n';
  return file.good();
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3 && argc != 4) {
    std::cerr << "usage: backend GUEST.spv HOST.spv [PROFILE]\n";
    return 2;
  }

  const Gpu gpu;
  divscale::Options options;
  options.set_guest_mode(guest_mode);
  if (argc == 4) options.set_profile(profile_of(gpu, argv[3]));

  const divscale::Result result = divscale::run(recompile(guest_division, guest_mode), options);
  for (const divscale_diagnostic& diagnostic : result.diagnostics()) {
    if (diagnostic.code != DIVSCALE_DIAGNOSTIC_NO_MARKERS) std::cerr << diagnostic.message << '\n';
  }
  if (!result) return 1;

  const uint64_t fused = result.counter(DIVSCALE_COUNTER_FUSED);
  std::cout << "fused " << fused << " division into " << result.words().size() << " words; cache key " << std::hex
            << options.cache_key() << '\n';
  if (!save(argv[1], result.words()) || !save(argv[2], tiles_comp_spv)) return 1;
  return fused == 1 && divides_exactly(gpu, result.words()) ? 0 : 1;
}
