// backend GUEST.spv HOST.spv [PROFILE]: recompiles a guest's program, lowers it in process, and runs it. It also
// writes the shaders out. With a PROFILE, which it makes if need be, the code is the cheapest that is right on the
// device.
#include <algorithm>
#include <divscale/divscale.hpp>
#include <fstream>
#include <iostream>

#include "probing.h"
#include "recompiler.h"
#include "tiles.comp.spv.h"

namespace {

constexpr Source minus(int vgpr) { return {.vgpr = vgpr, .neg = true}; }
constexpr Source packed(int vgpr) { return {.vgpr = vgpr, .op_sel_hi = true}; }
constexpr Source one{.vgpr = inline_constant, .constant = 0x3f800000};

constexpr const char* guest = "gfx10";
constexpr uint32_t guest_mode = 0x1c0;  // a game's: f32 subnormals are flushed

constexpr auto guest_program = std::to_array<Instruction>({
    // v0 = v0 / v1, as LLVM compiles it for AMD GPUs. It keeps subnormals for the middle steps.
    {"v_div_scale_f32", 2, {{{1}, {1}, {0}}}},
    {"v_rcp_f32", 3, {{{2}}}},
    {"v_div_scale_f32", 4, {{{0}, {1}, {0}}}, true},
    {.mnemonic = "set_mode", .literal = guest_mode | 0x30},
    {"v_fma_f32", 5, {{minus(2), {3}, one}}},
    {"v_fmac_f32", 3, {{{5}, {3}}}},
    {"v_mul_f32", 5, {{{4}, {3}}}},
    {"v_fma_f32", 6, {{minus(2), {5}, {4}}}},
    {"v_fmac_f32", 5, {{{6}, {3}}}},
    {"v_fma_f32", 2, {{minus(2), {5}, {4}}}},
    {.mnemonic = "set_mode", .literal = guest_mode},
    {"v_div_fmas_f32", 2, {{{2}, {3}, {5}}}},
    {"v_div_fixup_f32", 0, {{{2}, {1}, {0}}}},

    // v1 = 4 * (1 - v0), and v2 = the halves of v0 and v1, each doubled, and then the high one times v0, plus 1.
    {.mnemonic = "v_subrev_f32", .destination = 1, .sources = {{{0}, one}}, .omod = 2},
    {"v_cvt_pkrtz_f16_f32", 2, {{{0}, {1}}}},
    {"v_pk_add_f16", 2, {{packed(2), packed(2)}}},
    {"v_fma_mixhi_f16", 2, {{{.vgpr = 2, .op_sel = true, .op_sel_hi = true}, {0}, one}}},

    // v3 = v0 * v0 + 1/2 where v0 is below 1. The second comparison leaves no lane for the sine.
    {"v_cmpx_lt_f32", 0, {{{0}, one}}},
    {.mnemonic = "v_madak_f32", .destination = 3, .sources = {{{0}, {0}}}, .literal = 0x3f000000},
    {"v_cmpx_nlt_f32", 0, {{{0}, one}}},
    {"v_sin_f32", 3, {{{0}}}},
});

// The divisor is beyond what Vulkan's own division must handle.
constexpr uint32_t numerator = 0x7e9acf1c;
constexpr uint32_t divisor = 0x7f2709b3;
constexpr std::array<uint32_t, 4> expected = {0x3eed421a, 0x40095ef3, 0x41fa3b6a, 0x3f36f8dd};

bool computes_exactly(const Gpu& gpu, std::span<const uint32_t> shader) {
  constexpr size_t lanes = 64;
  std::vector<uint32_t> input(8 * lanes);
  input[0] = numerator;
  input[2] = divisor;
  const std::vector<uint32_t> results = gpu.dispatch(shader, input, 4 * lanes, 1);
  std::cout << std::hex << numerator << " / " << divisor << " = " << results[0] << '\n';
  return std::equal(expected.begin(), expected.end(), results.begin());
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
  options.set_flag("guest", guest).set_guest_mode(guest_mode);
  if (argc == 4) options.set_profile(profile_of(gpu, argv[3]));

  const divscale::Result result = divscale::run(recompile(guest, guest_program, guest_mode), options);
  for (const divscale_diagnostic& diagnostic : result.diagnostics()) {
    if (diagnostic.code != DIVSCALE_DIAGNOSTIC_NO_MARKERS) std::cerr << diagnostic.message << '\n';
  }
  if (!result) return 1;

  const uint64_t fused = result.counter(DIVSCALE_COUNTER_FUSED);
  std::cout << "fused " << fused << " division into " << result.words().size() << " words; cache key " << std::hex
            << options.cache_key() << '\n';
  if (!save(argv[1], result.words()) || !save(argv[2], tiles_comp_spv)) return 1;
  return fused == 1 && computes_exactly(gpu, result.words()) ? 0 : 1;
}
