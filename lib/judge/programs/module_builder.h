// Writes SPIR-V 1.0 with one entry point. It shares no code with the library that it tests.
#pragma once

#include <functional>
#include <map>
#include <spirv/unified1/spirv.hpp11>

#include "judge/program.h"

namespace divscale::judge::programs {

using Id = uint32_t;
using spv::Op;

template <class Enumeration>
constexpr uint32_t number(Enumeration value) {
  return static_cast<uint32_t>(value);
}

class ModuleBuilder {
 public:
  ModuleBuilder();

  void require(spv::Capability capability);
  void decorate(Id target, spv::Decoration decoration, const Words& operands = {});
  void decorate_first_member(Id target, spv::Decoration decoration, const Words& operands = {});

  // Each type and constant is declared once.
  Id type(Op opcode, const Words& operands = {});
  Id constant(Id of_type, const Words& literal, Op opcode = Op::OpConstant);
  Id word(uint32_t value) { return constant(word_type, {value}); }
  Id pointer(spv::StorageClass storage, Id to) { return type(Op::OpTypePointer, {number(storage), to}); }
  Id specialized_word(uint32_t value);
  Id rounds();  // the constant that the device sets
  Id global(spv::StorageClass storage, Id of_type);

  // A function may be made in the middle of another. The body returns its result, or 0 if it has none.
  Id import(const std::string& name, Id result_type, const Words& parameter_types);
  Id function(Id result_type, const Words& parameter_types, const std::function<Id(const Words&)>& body);

  // These add to the function in hand.
  Id local(Id of_type);
  Id value(Op opcode, Id of_type, const Words& operands);
  Id extended(uint32_t glsl_instruction, Id of_type, const Words& operands);
  void act(Op opcode, const Words& operands);

  // Each returns the phi of what its bodies return. With a type of 0 there is none.
  Id branch(Id condition, Id of_type, const std::function<Id()>& body, Id otherwise);
  Id loop(Id count, Id of_type, Id initial, const std::function<Id(Id carried)>& body);
  Id switch_on(Id selector, size_t cases, Id of_type, const std::function<Id(size_t)>& body, Id otherwise);

  Words finish(spv::ExecutionModel model, Id main) const;

  Id void_type = 0;
  Id bool_type = 0;
  Id word_type = 0;
  Id pair_type = 0;
  Id single_type = 0;

 private:
  struct Body {
    Words locals;
    Words code;
    Id block = 0;
  };

  Id fresh() { return bound_++; }
  void start_block(Id label);
  Id start_function(Words& section, Id result_type, const Words& parameter_types, Words& parameters);

  Id bound_ = 1;
  Id glsl_ = fresh();
  uint32_t specializations_ = 0;
  Words capabilities_, interface_, decorations_, globals_, imports_, functions_;
  std::map<std::pair<Op, Words>, Id> declared_;
  Body body_;
};

}  // namespace divscale::judge::programs
