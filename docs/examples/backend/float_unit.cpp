// All of this back end's code for divscale.
#include "float_unit.h"

#include <divscale/divscale_vulkan.hpp>

void declare_markers(Shader& shader, const Instruction& in) {
  for (const divscale_opcode_step& step : divscale::steps_of(divscale::find_opcode(in.guest, in.mnemonic))) {
    std::vector<unsigned> widths;
    for (const divscale_value& value : divscale::parameters_of(*step.marker)) widths.push_back(value.width);
    shader.import(divscale::marker_name(step, in.mode), step.marker->result.width, widths);
  }
}

// One loop serves every float opcode.
bool translate_float(Shader& shader, const Instruction& in) {
  const divscale_opcode* opcode = divscale::find_opcode(in.guest, in.mnemonic);
  std::vector<Id> results;
  const auto read = [&](const divscale_operand& x) {
    switch (x.input) {
      case DIVSCALE_INPUT_SOURCE: return shader.source(x.value, opcode->sources[x.value].width);
      case DIVSCALE_INPUT_HIGH_SOURCE: return shader.high_source(x.value);
      case DIVSCALE_INPUT_LITERAL: return shader.constant(in.literal);
      case DIVSCALE_INPUT_DESTINATION: return shader.word(in.destination);
      case DIVSCALE_INPUT_VCC: return shader.flag(vcc);
      case DIVSCALE_INPUT_ATTRIBUTE: return shader.attribute(x.value);
      case DIVSCALE_INPUT_OMOD: return shader.constant(in.omod);
      case DIVSCALE_INPUT_CONSTANT: return shader.constant(x.value);
      default: return results.at(x.value);
    }
  };
  for (const divscale_opcode_step& step : divscale::steps_of(opcode)) {
    std::vector<Id> operands;
    for (const divscale_operand& x : divscale::operands_of(step))
      operands.push_back(shader.flip(shader.field(read(x), x.first_bit, x.bit_count, x.is_signed != 0), x.flip));
    const bool calls = divscale::applies(step, in.omod, in.clamp, in.op_sel_hi);
    results.push_back(calls ? shader.call(divscale::marker_name(step, in.mode), operands) : operands[0]);
    if ((step.targets & DIVSCALE_TARGET_DESTINATION) != 0) shader.write(step.marker->result.width, results.back());
    if ((step.targets & DIVSCALE_TARGET_LOW_HALF) != 0) shader.write_half(0, results.back());
    if ((step.targets & DIVSCALE_TARGET_HIGH_HALF) != 0) shader.write_half(16, results.back());
    if ((step.targets & DIVSCALE_TARGET_SCALAR) != 0) shader.write_flag(in.scalar_destination, results.back());
    if ((step.targets & DIVSCALE_TARGET_EXEC) != 0) shader.write_flag(exec, results.back());
  }
  return opcode != nullptr;
}

// After an error there are no words.
static Words lower(const Words& words, const divscale::Options& options) {
  const divscale::Result result = divscale::run(words, options);
  for (const divscale_diagnostic& diagnostic : result.diagnostics()) warn(diagnostic.message);
  return {result.words().begin(), result.words().end()};
}

void play(Game& game, Gpu& gpu) {
  // The probe runs on threads of its own, and measures only what the stored profile lacks.
  const divscale_vulkan_device device{vkGetInstanceProcAddr, gpu.instance, Gpu::api_version, gpu.physical, gpu.device,
                                      &gpu.create_info,      gpu.queue,    gpu.family};
  const divscale::VulkanProbe probe(divscale::locked_by(gpu.queue_mutex, device), game.stored_profile());

  // The fast level needs no profile, so the game starts at once.
  const auto portable = divscale::Options().set_flag("guest", game.guest);
  auto fast = divscale::Options(portable).set_fast(true);
  if (!gpu.keeps_zeros_and_nans) fast.set_flag("no-float-controls");
  const auto suspect = game.sites != nullptr ? divscale::Options(fast).set_flag("exact-sites", game.sites) : fast;
  game.draw("fast", lower(game.vertex, fast), lower(game.fragment, suspect));

  // A real game asks probe.is_done() in each frame, and does not wait.
  const divscale::Profile profile = probe.wait();
  game.store_profile(profile.text(), probe.error());
  const auto measured = divscale::Options(portable).set_profile(profile).set_any_nan(true);
  game.draw("measured", lower(game.vertex, measured), lower(game.fragment, measured));
  game.draw("portable", lower(game.vertex, portable), lower(game.fragment, portable));
}
