// Instructions by the names of their operands: `instruction.as<Call>().callee()`. A view of another opcode is false,
// and its ids are 0.
#pragma once

#include "spirv/instruction.h"

namespace divscale::spirv {

template <Op... opcodes>
struct View : Instruction {
  static bool matches(Op opcode) { return ((opcode == opcodes) || ...); }
};

// ---- Ahead of the types ----

struct Capability : View<Op::OpCapability> {
  bool is(spv::Capability capability) const { return *this && at(1) == word(capability); }
};
struct Extension : View<Op::OpExtension> {
  Text name() const { return text(1); }
};
struct Import : View<Op::OpExtInstImport> {
  Text name() const { return text(2); }
};
struct EntryPoint : View<Op::OpEntryPoint> {
  Word model() const { return at(1); }
  Id function() const { return at(2); }
  Text name() const { return text(3); }
  std::span<const Id> variables() const { return from(4 + name().string().size() / sizeof(Word)); }
};
struct ExecutionMode : View<Op::OpExecutionMode, Op::OpExecutionModeId> {
  Id function() const { return at(1); }
  bool is(spv::ExecutionMode mode) const { return *this && at(2) == word(mode); }
  Word argument(size_t index) const { return at(3 + index); }
};
struct String : View<Op::OpString> {
  Text value() const { return text(2); }
};
struct Name : View<Op::OpName> {
  Id target() const { return at(1); }
  Text name() const { return text(2); }
};
struct Decorate : View<Op::OpDecorate> {
  Id target() const { return at(1); }
  bool is(spv::Decoration decoration) const { return size() > 2 && at(2) == word(decoration); }
  Word argument() const { return at(3); }
  // Whether it means nothing once its target is no longer arithmetic.
  bool is_of_arithmetic() const { return is(spv::Decoration::NoContraction) || is(spv::Decoration::FPFastMathMode); }
  // Of LinkageAttributes.
  Text linked_name() const { return text(3); }
  bool is_import() const { return at(size() - 1) == word(spv::LinkageType::Import); }
};
struct MemberDecorate : View<Op::OpMemberDecorate> {
  Id target() const { return at(1); }
  Word argument() const { return at(4); }
  bool is(spv::Decoration decoration) const { return size() > 3 && at(3) == word(decoration); }
};
struct GroupDecorate : View<Op::OpGroupDecorate> {
  Id group() const { return at(1); }
  std::span<const Id> targets() const { return from(2); }
};

// ---- Types, constants and variables ----

struct NumberType : View<Op::OpTypeInt, Op::OpTypeFloat> {
  Word width() const { return at(2); }
  bool is_signed() const { return at(3) != 0; }
  // A further operand names an encoding other than IEEE 754's, such as bfloat16.
  bool is_ieee_float() const { return opcode() == Op::OpTypeFloat && size() == 3; }
};
struct VectorType : View<Op::OpTypeVector> {
  Id component() const { return at(2); }
  Word count() const { return at(3); }
};
struct ArrayType : View<Op::OpTypeArray> {
  Id element() const { return at(2); }
  Id length() const { return at(3); }
};
struct PointerType : View<Op::OpTypePointer> {
  bool is_in(spv::StorageClass storage) const { return *this && at(2) == word(storage); }
  // Whether no other invocation can reach what it points to.
  bool is_own() const { return is_in(spv::StorageClass::Function) || is_in(spv::StorageClass::Private); }
  Id pointee() const { return at(3); }
};
struct FunctionType : View<Op::OpTypeFunction> {
  Id return_type() const { return at(2); }
  std::span<const Id> parameters() const { return from(3); }
};
struct Variable : View<Op::OpVariable> {
  bool is_in(spv::StorageClass storage) const { return *this && at(3) == word(storage); }
  Id initializer() const { return at(4); }
};

// ---- In functions ----

struct FunctionHeader : View<Op::OpFunction> {
  bool has(spv::FunctionControlMask control) const { return (at(3) & word(control)) != 0; }
  Id function_type() const { return at(4); }
};
struct Call : View<Op::OpFunctionCall> {
  Id callee() const { return at(3); }
  std::span<const Id> arguments() const { return from(4); }
  Id argument(size_t index) const { return at(4 + index); }
};
struct ExtInst : View<Op::OpExtInst> {
  Id set() const { return at(3); }
  Word number() const { return at(4); }
  std::span<const Id> arguments() const { return from(5); }
  Id argument(size_t index) const { return at(5 + index); }
};
struct Access : View<Op::OpLoad, Op::OpStore> {
  bool is_load() const { return opcode() == Op::OpLoad; }
  Id pointer() const { return at(is_load() ? 3 : 1); }
  Id value() const { return at(2); }  // that is loaded or stored
  bool is_volatile() const { return (at(is_load() ? 4 : 3) & word(spv::MemoryAccessMask::Volatile)) != 0; }
};
struct AccessChain : View<Op::OpAccessChain, Op::OpInBoundsAccessChain> {
  Id base() const { return at(3); }
  std::span<const Id> indices() const { return from(4); }
};
struct CompositeExtract : View<Op::OpCompositeExtract> {
  Id whole() const { return at(3); }
  std::span<const Word> indices() const { return from(4); }
};
struct CompositeInsert : View<Op::OpCompositeInsert> {
  Id part() const { return at(3); }
  Id whole() const { return at(4); }
  std::span<const Word> indices() const { return from(5); }
};
struct Shuffle : View<Op::OpVectorShuffle> {
  Id first() const { return at(3); }
  Id second() const { return at(4); }
  std::span<const Word> indices() const { return from(5); }
};
struct Select : View<Op::OpSelect> {
  Id condition() const { return at(3); }
  Id if_true() const { return at(4); }
  Id if_false() const { return at(5); }
};
struct Phi : View<Op::OpPhi> {
  size_t count() const { return from(3).size() / 2; }
  Id value(size_t index) const { return at(3 + 2 * index); }
  Id parent(size_t index) const { return at(4 + 2 * index); }
};
struct Branch : View<Op::OpBranch, Op::OpBranchConditional, Op::OpSwitch> {
  Id condition() const { return at(1); }  // or the selector
  Id if_true() const { return at(2); }
  Id if_false() const { return at(3); }

  // A switch's cases take as many words as its selector.
  template <typename Visit>
  void for_each_target(size_t case_words, Visit visit) const {
    if (opcode() == Op::OpBranch) return visit(at(1));
    const bool is_switch = opcode() == Op::OpSwitch;
    for (size_t i = 2; i < (is_switch ? size() : 4); i += is_switch ? case_words + 1 : 1) visit(at(i));
  }
};
struct Line : View<Op::OpLine> {
  Id file() const { return at(1); }
  Word line() const { return at(2); }
};

}  // namespace divscale::spirv
