#pragma once

#include <array>
#include <optional>

#include "spirv/views.h"
#include "support/expected.h"

namespace divscale::spirv {

inline constexpr size_t header_words = 5;
inline constexpr size_t bound_word = 3;

// The id bound that every consumer must accept. A module may claim one more id for each of its words.
inline constexpr Id universal_id_bound = 0x3fffff;
inline constexpr size_t largest_module_words = size_t{1} << 28;

// The logical layout of a module.
enum class Section : uint8_t {
  Capabilities,
  Extensions,
  Imports,
  MemoryModel,
  EntryPoints,
  ExecutionModes,
  Sources,
  Names,
  Processes,
  Annotations,
  Globals,
  Functions,
};
inline constexpr size_t section_count = static_cast<size_t>(Section::Functions) + 1;

struct Function {
  Id id = 0;
  InstructionRange instructions;  // OpFunction to OpFunctionEnd
  InstructionRange lines;         // the OpLine and OpNoLine just ahead, which belong to it
  std::vector<Call> calls;
  bool has_body = false;

  FunctionHeader header() const { return (*instructions.begin()).as<FunctionHeader>(); }
};

// An index over a module's words, which must outlive it. Parsing checks what the index itself relies on and what a
// truncated file would break; it is no validator.
class Module {
 public:
  static Expected<Module> parse(std::span<const Word> words);

  std::span<const Word> words() const { return words_; }
  Word version() const { return words_[1]; }
  Id bound() const { return words_[bound_word]; }

  // Above every id that has a definition(). Size tables by this, never by the bound, which is only a claim.
  Id id_limit() const { return static_cast<Id>(definitions_.size()); }

  // An unknown opcode counts to the section of the next known one.
  InstructionRange section(Section section) const;
  uint32_t offset(Instruction instruction) const { return static_cast<uint32_t>(instruction.data() - words_.data()); }

  // False for an id that is undefined, or defined by an unknown opcode.
  Instruction definition(Id id) const {
    return id < definitions_.size() && definitions_[id] != 0 ? Instruction(&words_[definitions_[id]]) : Instruction();
  }
  template <typename View>
  View get(Id id) const {
    return definition(id).as<View>();
  }
  Id type_of(Id value) const { return definition(value).type(); }
  PointerType pointer_type_of(Id value) const { return get<PointerType>(type_of(value)); }
  FunctionType type_of(const Function& function) const { return get<FunctionType>(function.header().function_type()); }

  const std::vector<Function>& functions() const { return functions_; }
  const Function* function(Id id) const {
    return id < function_numbers_.size() && function_numbers_[id] != 0 ? &functions_[function_numbers_[id] - 1]
                                                                       : nullptr;
  }
  const Function& function_around(Instruction instruction) const;  // which must be in one
  size_t index_of(const Function& function) const { return static_cast<size_t>(&function - functions_.data()); }

  // Whether there may be an instruction of an extension, or of another set than GLSL.std.450.
  bool has_foreign_code() const { return has_foreign_code_; }

  bool has_capability(spv::Capability capability) const;

  // The GLSL.std.450 instruction that this is, or GLSLstd450Bad.
  GLSLstd450 glsl_instruction(Instruction instruction) const;
  // Whether it belongs to one of the sets that describe the source, and do nothing.
  bool is_debug_info(Instruction instruction) const {
    return instruction.as<ExtInst>() &&
           std::binary_search(debug_imports_.begin(), debug_imports_.end(), instruction.as<ExtInst>().set());
  }
  Id glsl_import() const { return glsl_imports_.empty() ? 0 : glsl_imports_.front(); }

  // The bits of a scalar constant, or of a constant vector of two 32-bit words. Specialisation constants have none.
  std::optional<uint64_t> constant_bits(Id id) const;

 private:
  friend class Parser;
  Module() = default;

  std::span<const Word> words_;
  std::array<uint32_t, section_count> section_ends_{};
  std::vector<uint32_t> definitions_;  // offsets, by id
  std::vector<Function> functions_;
  std::vector<uint32_t> function_numbers_;  // 1 + the index, by id
  bool has_foreign_code_ = false;
  std::vector<Id> glsl_imports_;  // both sorted
  std::vector<Id> debug_imports_;
};

// A module's words in the host's byte order; empty when they already are.
Words swapped_if_foreign(std::span<const Word> words);

}  // namespace divscale::spirv
