#pragma once

#include <unordered_map>
#include "analysis/places.h"

namespace divscale::analysis {

// The bits of a constant that carries one value of a width, also where it is written as a bitcast.
std::optional<uint64_t> constant_operand(const spirv::Module& module, spirv::Id id, unsigned width);

// Which values are constants, as instructions are visited in turn: also through copies, bitwise operations and, within
// a block, variables.
class Constants {
 public:
  Constants(const Module& module, const Callees& callees, const Places& places)
      : module_(module), callees_(callees), places_(places) {}

  void visit(Instruction instruction);
  void learn(Id value, uint64_t bits) { known_[value] = bits; }

  // Of a scalar or a pair of words, or of the one that a pointer points to.
  std::optional<uint64_t> bits_of(Id id) const;

 private:
  void visit_bitwise(Instruction instruction);
  std::optional<uint64_t> bits_of_value(Id value) const;
  std::optional<uint64_t> bits_at(Id pointer) const;

  const Module& module_;
  const Callees& callees_;
  const Places& places_;
  std::unordered_map<Id, uint64_t> known_;
  std::map<Place, uint64_t> stored_;
};

}  // namespace divscale::analysis
