#pragma once

#include "spirv/editor.h"

namespace divscale::emit {

// Writes one SPIR-V function, or a piece of one, instruction by instruction.
class FunctionWriter {
 public:
  FunctionWriter(spirv::Editor& editor, spirv::Id id, spirv::Id result_type,
                 std::span<const spirv::Id> parameter_types);

  // A piece, which must not branch.
  explicit FunctionWriter(spirv::Editor& editor) : editor_(editor) {}

  spirv::Id parameter(size_t index) const { return parameters_[index]; }
  std::span<const spirv::Id> parameters() const { return parameters_; }

  // Adds an instruction that has a result, and returns that.
  spirv::Id value(spirv::Op opcode, spirv::Id type, std::initializer_list<spirv::Word> operands,
                  std::span<const spirv::Word> more = {});

  void statement(spirv::Op opcode, std::initializer_list<spirv::Word> operands);

  // Code written between open_rare_branch and close_rare_branch runs only if the condition holds. Opening returns the
  // header block. Closing takes that block, and returns the phi of the two values.
  spirv::Id open_rare_branch(spirv::Id condition);
  spirv::Id close_rare_branch(spirv::Id type, spirv::Id header, spirv::Id rare, spirv::Id usual);

  // A branch with two arms. open_fork returns the second arm's label. turn takes that label, starts the second arm, and
  // returns the first arm's last block, which close_rare_branch then takes as `header`.
  spirv::Id open_fork(spirv::Id condition);
  spirv::Id turn(spirv::Id next_block);

  // Between a 16-bit scalar and the low half of a word, with no capability but the one that the scalar needs itself.
  spirv::Id widen_16(spirv::Id scalar, spirv::Id scalar_type);
  spirv::Id narrow_16(spirv::Id word, spirv::Id scalar_type);

  // Adds the function ahead of an instruction, or else to the end of the module. A void function's result is 0.
  void finish(spirv::Id result, spirv::Instruction place = {});

  // Puts a piece in place of an instruction, whose id then has this value.
  void replace(spirv::Instruction instruction, spirv::Id result);
  void insert_before(spirv::Instruction instruction) { editor_.insert_before(instruction, words_); }

 private:
  void start_block(spirv::Id label);

  spirv::Editor& editor_;
  spirv::Words words_;
  std::vector<spirv::Id> parameters_;
  spirv::Id block_ = 0;
  std::vector<spirv::Id> merges_;
};

}  // namespace divscale::emit
