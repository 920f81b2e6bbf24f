#include "judge/programs/device_answers.h"

#include "judge/checks/fast_table.h"
#include "judge/programs/answers.h"

namespace divscale::judge::programs {
namespace {

// One marker under one mode, alone in a shader.
struct LoneMarker {
  std::map<Operands, Encoding> results;
  std::map<Operands, Encoding> guesses;  // the oracle's results, until the device has been asked
};

}  // namespace

const device::Kernel& LoneMarkers::kernel_for(device::Device& device, const Marker& marker, Register mode,
                                              const Check& row) {
  Check check = marker.check({.format = marker.format, .guest_mode = mode, .fast = true}, "");
  check.stage = row.stage;
  if (row.stage == DIVSCALE_STAGE_FRAGMENT) check.program.shader = in_stage(check.program.shader, "fragment");
  check.program.declared_width = row.program.declared_width;
  check.program.device = row.program.device;
  const Words module = check.program.build();
  device::Kernel& kernel = kernels_[{module, row.stage}];
  if (!kernel) kernel = compile_for(device, check, module);
  return kernel;
}

void LoneMarkers::find_answers(device::Device& device, const Batch& batch, const Lowering& lowering, const Check& row,
                               std::span<Case> cases) {
  std::map<std::pair<const Marker*, uint32_t>, LoneMarker> alone;
  bool has_guessed = false;
  const MarkerResult result = [&](const Marker& marker, Register mode, const Operands& x) {
    LoneMarker& lone = alone[{&marker, mode.bits}];
    if (const auto known = lone.results.find(x); known != lone.results.end()) return known->second;
    has_guessed = true;
    const auto [guess, is_new] = lone.guesses.try_emplace(x);
    return is_new ? guess->second = marker.result(mode, x) : guess->second;
  };
  const auto ask_device = [&](const Marker& marker, Register mode, LoneMarker& lone) {
    std::vector<uint64_t> operands;
    // The others are guessed again in the next round.
    while (lone.guesses.size() > size_t{drawing_side} * drawing_side) lone.guesses.erase(lone.guesses.begin());
    for (const auto& [x, guess] : lone.guesses) operands.insert(operands.end(), x.begin(), x.end());
    const std::vector<uint64_t> values = device.run(kernel_for(device, marker, mode, row), operands);
    for (size_t lane = 0; const auto& [x, guess] : lone.guesses) {
      const Encoding value = values[device::results_per_lane * lane++];
      lone.results[x] = value == guess || fast_allows(marker, mode, x, value) ? value : guess;
    }
    lone.guesses.clear();
  };

  std::vector<Case*> open;
  for (Case& each : cases) open.push_back(&each);
  while (!open.empty()) {
    std::erase_if(open, [&](Case* each) {
      has_guessed = false;
      each->answer = answer_of(batch.programs.at(each->operands[program_operands]), each->operands, lowering,
                               batch.carriers, result);
      return !has_guessed;
    });
    for (auto& [key, lone] : alone) {
      if (!lone.guesses.empty()) ask_device(*key.first, {key.second}, lone);
    }
  }
}

}  // namespace divscale::judge::programs
