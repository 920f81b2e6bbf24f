#pragma once

#include <array>
#include <optional>
#include <span>
#include "emit/graph.h"

namespace divscale::emit {

// The back end for the host: a function as a list of instructions, and their interpreter. To a recipe the host is one
// more device, which has floats and doubles but no halves.
class HostProgram {
 public:
  static constexpr size_t most_operands = 4;

  // None for a function that needs what the host lacks, or has more than 2,048 values, which lie on the stack.
  static std::optional<HostProgram> compile(const Function& function);

  // Takes and gives bits. It neither traps nor changes the caller's floating-point environment. A caller's
  // flush-to-zero may stay on, which no exact recipe can tell.
  uint64_t run(const uint64_t* arguments) const;

  // Faster, for a caller that rounds to nearest, with traps off, and has no use for the exception flags.
  uint64_t run_in_default_environment(const uint64_t* arguments) const;

 private:
  class Compiler;

  // The registers are the constants, the parameters, and then the instructions' results.
  struct Instruction {
    // Runs the next instruction itself, or returns the one to go on with. `last` is the previous result.
    const Instruction* (*run)(const HostProgram& program, const Instruction* self, uint64_t* registers, uint64_t last);
    uint16_t result = 0;
    uint16_t target = 0;  // a Call's callee; how many instructions a Branch skips
    std::array<uint16_t, most_operands> operands = {};

    // The result is (value & ~clear) ^ flip, which saves an instruction for a mask or a negation.
    uint32_t clear = 0;
    uint32_t flip = 0;
  };

  std::vector<uint64_t> constants_{0};
  size_t parameter_count_ = 0;
  std::vector<Instruction> instructions_;
  std::vector<HostProgram> callees_;
  uint16_t result_ = 0;
  bool uses_floats_ = false;
};

}  // namespace divscale::emit
