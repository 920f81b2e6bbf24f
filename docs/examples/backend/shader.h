// Stands for what a back end has anyway: the guest's registers, and the inputs and outputs of a shader.
#pragma once

#include <map>
#include <string>

#include "assembler.h"
#include "listing.h"

// Every value is held as bits. Its width is 1 for a flag, which is a bool; 16 or 32 for a word; and 64 for two words.
class Shader : public Assembler {
 public:
  static constexpr uint32_t memory_words = 1024;

  Shader(spv::ExecutionModel stage, std::string path) : stage_(stage), path_(std::move(path)) {}

  // All imports come before `begin`, and then each instruction starts with `enter`.
  void import(const std::string& name, unsigned result_width, const std::vector<unsigned>& parameter_widths);
  void begin();
  void enter(const Instruction& instruction);
  Words finish(bool declares_float_controls);
  [[noreturn]] void refuse(const std::string& why) const;

  template <typename... Operands>
  Id compute(spv::Op op, Operands... operands) {
    return value(Code, op, uint_, operands...);
  }
  Id call(const std::string& name, const std::vector<Id>& operands);
  Id constant(uint32_t bits);
  Id field(Id word, uint32_t first, uint32_t count, bool is_signed = false);  // a count of 0 gives the whole value
  Id flip(Id word, uint32_t bits);

  // As on the guest, these give what was there before the current instruction wrote anything.
  Id word(Register number);
  Id flag(Register number);
  const Source& operand(size_t index) const;
  Id source(size_t index, unsigned width = 32);
  Id high_source(size_t index);
  Id attribute(uint32_t parameter);
  Id memory(Id word_index);

  void write(unsigned width, Id bits);  // these two write the instruction's destination
  void write_half(uint32_t first_bit, Id half);
  void write_word(Register number, Id bits);
  void write_flag(Register number, Id flag);
  void export_sources();

 private:
  using Registers = std::map<Register, Id>;

  Id type_of(unsigned width) const;
  Id signature(Id result, const std::vector<Id>& parameters);
  Id word_of(const Source& x, unsigned width);
  Id with_sign(Id word, uint32_t sign, const Source& x);
  Id variable(spv::StorageClass storage, Id pointee, spv::Decoration decoration, uint32_t number);

  const Id void_ = type(spv::OpTypeVoid);
  const Id bool_ = type(spv::OpTypeBool);
  const Id uint_ = type(spv::OpTypeInt, 32U, 0U);
  const Id float_ = type(spv::OpTypeFloat, 32U);
  const Id uvec2_ = type(spv::OpTypeVector, uint_, 2U);
  const Id vec2_ = type(spv::OpTypeVector, float_, 2U);
  const Id vec4_ = type(spv::OpTypeVector, float_, 4U);
  const Id word_pointer_ = type(spv::OpTypePointer, spv::StorageClassStorageBuffer, uint_);
  const Id false_ = value(Globals, spv::OpConstantFalse, bool_);
  const Id glsl_ = new_id();
  const Id file_ = new_id();
  Id main_ = 0;
  Id memory_ = 0;
  std::map<uint32_t, Id> constants_;
  std::map<std::pair<Id, std::vector<Id>>, Id> signatures_;
  std::map<std::string, std::pair<Id, Id>> imports_;  // a function, and its result's type
  std::map<std::array<uint32_t, 3>, Id> variables_;

  spv::ExecutionModel stage_;
  std::string path_;
  const Instruction* in_ = nullptr;
  Registers words_, words_before_;
  Registers flags_, flags_before_;  // EXEC is missing while every lane is active
};
