#pragma once

#include <unordered_map>

#include "spirv/module.h"
#include "support/hash.h"

namespace divscale::spirv {

// Collects edits to a module and applies them in one copy. The module itself never changes, so analyses stay valid
// while a pass edits. Whatever no edit touches passes through word for word.
class Editor {
 public:
  explicit Editor(const Module& module);

  const Module& module() const { return module_; }
  bool changed() const { return changed_; }

  Id new_id() { return next_id_++; }

  // Insertions at one place keep their order. Of two replacements of one instruction, the later wins.
  void insert_before(Instruction instruction, std::span<const Word> words);
  void replace(Instruction instruction, std::span<const Word> words);

  // These also drop the names and decorations of the ids that go.
  void remove(Instruction instruction);
  void remove(InstructionRange instructions);
  void remove(const Function& function) { remove({function.lines.begin().at, function.instructions.end().at}); }
  bool is_removed(Id id) const { return id < fates_.size() && fates_[id] == Fate::Removed; }

  // For an id that no longer is arithmetic: drops NoContraction and FPFastMathMode.
  void drop_arithmetic_decorations(Id id);
  void move_arithmetic_decorations(Id from, Id to);

  // Where to add instructions to the end of a section.
  Words& section(Section section);
  void set_name(Id id, std::string_view name);

  // Each is declared once, and the module's own declaration is used where it has one.
  Id bool_type() { return declare_type(Op::OpTypeBool, {}); }
  Id uint_type() { return declare_type(Op::OpTypeInt, {32, 0}); }
  Id float_type(unsigned width) { return declare_type(Op::OpTypeFloat, {width}); }
  Id vector_type(Id component, unsigned count) { return declare_type(Op::OpTypeVector, {component, count}); }
  Id declare_type(Op opcode, std::initializer_list<Word> operands, std::span<const Word> more = {});
  Id declare_constant(Op opcode, Id type, std::initializer_list<Word> operands);
  Id uint_constant(Word value) { return declare_constant(Op::OpConstant, uint_type(), {value}); }
  Id glsl_import();

  // A new Private variable, which every entry point may use.
  Id private_variable(std::string_view name, Id type, Id initial);
  // A new built-in input of one entry point.
  Id built_in_variable(EntryPoint entry, spv::BuiltIn which, Id type);

  // Call once.
  Expected<Words> finish();

 private:
  enum class Fate : uint8_t { Kept, NotArithmetic, Removed };

  struct Edit {
    uint32_t offset;
    uint32_t removed_words;
    size_t first;  // in edit_words_
    size_t count;
  };

  void edit(const Word* place, size_t removed_words, std::span<const Word> words);
  void set_fate(Id id, Fate fate);
  Id declare(size_t result_index);
  void index_declarations();
  void extend_interfaces();
  void drop_group_targets();
  void drop_stale_annotations();

  const Module& module_;
  Id next_id_;
  bool changed_ = false;
  std::vector<Edit> edits_;
  Words edit_words_;
  std::vector<Fate> fates_;           // by id; empty while all are kept
  std::unordered_map<Id, Id> heirs_;  // of arithmetic decorations
  Words private_variables_;
  std::unordered_map<uint32_t, Words> inputs_;  // by the offset of their entry point
  std::array<Words, section_count> appended_;

  // By their words, with the result id set to 0.
  std::unordered_map<Words, Id, WordsHash> declarations_;
  Words declaration_;
  Id glsl_import_;
};

}  // namespace divscale::spirv
