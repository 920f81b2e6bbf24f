// Puts the steps of one opcode together.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "ops/guest.h"
#include "ops/row.h"

namespace divscale::api {

using Operands = std::vector<divscale_operand>;

// The fields of the MODE register for a width.
constexpr uint32_t rounding_bits(unsigned width) { return width == 32 ? 0x3 : 0xc; }
constexpr uint32_t subnormal_bits(unsigned width) { return rounding_bits(width) << 4; }

class OpcodeBuilder {
 public:
  OpcodeBuilder(std::string mnemonic, ops::Generation generation)
      : mnemonic_(std::move(mnemonic)), generation_(generation) {}
  OpcodeBuilder(const OpcodeBuilder&) = delete;
  OpcodeBuilder& operator=(const OpcodeBuilder&) = delete;

  // Adds a step, and returns its result. The marker's name lacks "amd_". Operands beyond the marker's are ignored.
  divscale_operand call(const std::string& marker, const Operands& operands,
                        divscale_condition condition = DIVSCALE_CONDITION_ALWAYS);

  // These apply to the last step. Its result goes where one of its type does, unless `targets` says otherwise.
  OpcodeBuilder& flushing(unsigned width);
  OpcodeBuilder& with_clamp();
  OpcodeBuilder& with_modifiers();
  void write(unsigned targets = 0);

  // The view points into this object.
  const divscale_opcode& finish();

 private:
  divscale_operand last_result() const;

  std::string mnemonic_;
  ops::Generation generation_;
  std::array<divscale_value, 3> sources_{};
  std::vector<divscale_opcode_step> steps_;
  std::vector<Operands> operands_;  // by step
  divscale_opcode view_{};
};

}  // namespace divscale::api
