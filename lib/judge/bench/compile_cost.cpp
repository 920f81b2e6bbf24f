#include "judge/bench/compile_cost.h"

#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <limits>
#include <map>
#include <spirv/unified1/spirv.hpp11>
#include <utility>

namespace divscale::judge {
namespace {

struct Body {
  InlinedSize own;
  std::vector<uint32_t> callees;
};

bool vanishes(spv::Op opcode) {
  using enum spv::Op;
  constexpr std::array opcodes{
      OpFunctionParameter, OpFunctionEnd, OpReturn, OpReturnValue,    OpVariable, OpAccessChain, OpLoad, OpStore,
      OpBitcast,           OpLine,        OpNoLine, OpSelectionMerge, OpLoopMerge};
  return std::count(opcodes.begin(), opcodes.end(), opcode) != 0;
}

// Afterwards the function has no callees, and their size is its own.
InlinedSize inline_calls(std::map<uint32_t, Body>& bodies, uint32_t function) {
  Body& body = bodies[function];
  for (const uint32_t callee : std::exchange(body.callees, {})) {
    const InlinedSize inner = inline_calls(bodies, callee);
    body.own.instructions += inner.instructions;
    body.own.blocks += std::max<uint64_t>(inner.blocks, 1) - 1;
  }
  return body.own;
}

template <class Action>
double processor_seconds(const Action& action) {
  const std::clock_t start = std::clock();
  action();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

}  // namespace

InlinedSize inlined_size(const Words& module) {
  std::map<uint32_t, Body> bodies;
  Body* body = &bodies[0];  // what precedes the functions
  uint32_t entry = 0;
  for (size_t at = 5; at < module.size(); at += std::max(module[at] >> spv::WordCountShift, 1U)) {
    const auto opcode = static_cast<spv::Op>(module[at] & spv::OpCodeMask);
    if (opcode == spv::Op::OpEntryPoint && entry == 0) {
      entry = module.at(at + 2);
    } else if (opcode == spv::Op::OpFunction) {
      body = &bodies[module.at(at + 2)];
    } else if (opcode == spv::Op::OpFunctionCall) {
      body->callees.push_back(module.at(at + 3));
    } else if (opcode == spv::Op::OpLabel) {
      ++body->own.blocks;
    } else if (!vanishes(opcode)) {
      ++body->own.instructions;
    }
  }
  return inline_calls(bodies, entry);
}

void turn_shader_caches_off() {
  setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
  setenv("__GL_SHADER_DISK_CACHE", "0", 1);
}

double compile_seconds(device::Device& device, const Words& module) {
  // Drivers also remember pipelines within a process, so no two tries have the same number of rounds. It is odd, and
  // far too large to unroll, but for a CPU, which has to run them.
  static uint32_t more_rounds = 0;
  const uint32_t rounds = device.info().is_cpu ? 257 : 1000001;
  double least = std::numeric_limits<double>::infinity();
  double spent = 0;
  for (int tries = 0; tries < 3 && spent < 1; ++tries) {
    device::Kernel kernel;
    double seconds =
        processor_seconds([&] { kernel = device.compile(module, {.constant = rounds + (more_rounds += 2)}); });
    // Lavapipe compiles at the first dispatch. A second one shows what running took.
    if (device.info().is_cpu) {
      const auto buffers =
          device.upload(std::vector<uint64_t>(device::workgroup_size * device::operands_per_lane, 0x3ff000003f800000),
                        device::workgroup_size * device::results_per_lane);
      const auto dispatch = [&] { device.dispatch(kernel, buffers, 1); };
      const double first = processor_seconds(dispatch);
      seconds += std::max(first - processor_seconds(dispatch), 0.0);
    }
    least = std::min(least, seconds);
    spent += seconds;
  }
  return least;
}

}  // namespace divscale::judge
