#include "emit/function_writer.h"

namespace divscale::emit {

using spirv::Id;
using spirv::Op;
using spirv::Word;

FunctionWriter::FunctionWriter(spirv::Editor& editor, Id id, Id result_type, std::span<const Id> parameter_types)
    : editor_(editor) {
  const Id type = editor.declare_type(Op::OpTypeFunction, {result_type}, parameter_types);
  statement(Op::OpFunction, {result_type, id, spirv::word(spv::FunctionControlMask::MaskNone), type});
  for (const Id parameter_type : parameter_types) {
    parameters_.push_back(value(Op::OpFunctionParameter, parameter_type, {}));
  }
  start_block(editor.new_id());
}

Id FunctionWriter::value(Op opcode, Id type, std::initializer_list<Word> operands, std::span<const Word> more) {
  const Id result = editor_.new_id();
  const size_t start = words_.size();
  spirv::append(words_, opcode, {type, result}, std::span(operands.begin(), operands.end()));
  words_.insert(words_.end(), more.begin(), more.end());
  words_[start] += static_cast<Word>(more.size()) << spv::WordCountShift;
  return result;
}

void FunctionWriter::statement(Op opcode, std::initializer_list<Word> operands) {
  spirv::append(words_, opcode, operands);
}

void FunctionWriter::start_block(Id label) {
  block_ = label;
  statement(Op::OpLabel, {label});
}

Id FunctionWriter::open_rare_branch(Id condition) {
  constexpr spirv::Word rare_weight = 1;
  constexpr spirv::Word usual_weight = 1000;
  const Id header = block_;
  const Id arm = editor_.new_id();
  merges_.push_back(editor_.new_id());
  statement(Op::OpSelectionMerge, {merges_.back(), spirv::word(spv::SelectionControlMask::DontFlatten)});
  statement(Op::OpBranchConditional, {condition, arm, merges_.back(), rare_weight, usual_weight});
  start_block(arm);
  return header;
}

Id FunctionWriter::close_rare_branch(Id type, Id header, Id rare, Id usual) {
  const Id arm_end = turn(merges_.back());
  merges_.pop_back();
  return value(Op::OpPhi, type, {rare, arm_end, usual, header});
}

Id FunctionWriter::open_fork(Id condition) {
  const Id first_arm = editor_.new_id();
  const Id second_arm = editor_.new_id();
  merges_.push_back(editor_.new_id());
  statement(Op::OpSelectionMerge, {merges_.back(), spirv::word(spv::SelectionControlMask::DontFlatten)});
  statement(Op::OpBranchConditional, {condition, first_arm, second_arm});
  start_block(first_arm);
  return second_arm;
}

Id FunctionWriter::turn(Id next_block) {
  const Id arm_end = block_;
  statement(Op::OpBranch, {merges_.back()});
  start_block(next_block);
  return arm_end;
}

Id FunctionWriter::widen_16(Id scalar, Id scalar_type) {
  const Id twice = value(Op::OpCompositeConstruct, editor_.vector_type(scalar_type, 2), {scalar, scalar});
  const Id word = value(Op::OpBitcast, editor_.uint_type(), {twice});
  return value(Op::OpBitwiseAnd, editor_.uint_type(), {word, editor_.uint_constant(0xffff)});
}

Id FunctionWriter::narrow_16(Id word, Id scalar_type) {
  const Id halves = value(Op::OpBitcast, editor_.vector_type(scalar_type, 2), {word});
  return value(Op::OpCompositeExtract, scalar_type, {halves, 0});
}

void FunctionWriter::finish(Id result, spirv::Instruction place) {
  result != 0 ? statement(Op::OpReturnValue, {result}) : statement(Op::OpReturn, {});
  statement(Op::OpFunctionEnd, {});
  if (place) return editor_.insert_before(place, words_);
  spirv::Words& functions = editor_.section(spirv::Section::Functions);
  functions.insert(functions.end(), words_.begin(), words_.end());
}

void FunctionWriter::replace(spirv::Instruction instruction, Id result) {
  statement(Op::OpCopyObject, {instruction.type(), instruction.result(), result});
  editor_.replace(instruction, words_);
}

}  // namespace divscale::emit
