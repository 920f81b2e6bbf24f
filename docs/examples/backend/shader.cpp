#include "shader.h"

#include <spirv/unified1/GLSL.std.450.h>

#include <bit>
#include <cstdio>

#include "fail.h"

Id Shader::type_of(unsigned width) const {
  if (width == 1) return bool_;
  return width == 64 ? uvec2_ : uint_;
}

Id Shader::signature(Id result, const std::vector<Id>& parameters) {
  Id& id = signatures_[{result, parameters}];
  if (id == 0) id = type(spv::OpTypeFunction, result, parameters);
  return id;
}

void Shader::import(const std::string& name, unsigned result_width, const std::vector<unsigned>& parameter_widths) {
  auto& [function, result] = imports_[name];
  if (function != 0) return;
  std::vector<Id> parameters;
  parameters.reserve(parameter_widths.size());
  for (const unsigned width : parameter_widths) parameters.push_back(type_of(width));
  result = type_of(result_width);
  function = value(Code, spv::OpFunction, result, spv::FunctionControlMaskNone, signature(result, parameters));
  for (const Id parameter : parameters) value(Code, spv::OpFunctionParameter, parameter);
  emit(Code, spv::OpFunctionEnd);
  emit(Annotations, spv::OpDecorate, function, spv::DecorationLinkageAttributes, name, spv::LinkageTypeImport);
}

void Shader::begin() {
  const Id array = type(spv::OpTypeRuntimeArray, uint_);
  const Id block = type(spv::OpTypeStruct, array);
  const Id pointer = type(spv::OpTypePointer, spv::StorageClassStorageBuffer, block);
  memory_ = value(Globals, spv::OpVariable, pointer, spv::StorageClassStorageBuffer);
  emit(Annotations, spv::OpDecorate, array, spv::DecorationArrayStride, 4U);
  emit(Annotations, spv::OpDecorate, block, spv::DecorationBlock);
  emit(Annotations, spv::OpMemberDecorate, block, 0U, spv::DecorationOffset, 0U);
  emit(Annotations, spv::OpMemberDecorate, block, 0U, spv::DecorationNonWritable);
  emit(Annotations, spv::OpDecorate, memory_, spv::DecorationDescriptorSet, 0U);
  emit(Annotations, spv::OpDecorate, memory_, spv::DecorationBinding, 0U);

  main_ = value(Code, spv::OpFunction, void_, spv::FunctionControlMaskNone, signature(void_, {}));
  emit(Code, spv::OpLabel, new_id());
  if (stage_ == spv::ExecutionModelVertex)
    words_[v0] =
        compute(spv::OpLoad, variable(spv::StorageClassInput, uint_, spv::DecorationBuiltIn, spv::BuiltInVertexIndex));
}

// With OpLine, a tool can name the listing's line for any instruction of the shader.
void Shader::enter(const Instruction& instruction) {
  in_ = &instruction;
  words_before_ = words_;
  flags_before_ = flags_;
  emit(Code, spv::OpLine, file_, instruction.line, 0U);
}

Words Shader::finish(bool declares_float_controls) {
  emit(Code, spv::OpReturn);
  emit(Code, spv::OpFunctionEnd);
  std::vector<Id> interface_ids;
  interface_ids.reserve(variables_.size());
  for (const auto& [key, id] : variables_) interface_ids.push_back(id);
  emit(Capabilities, spv::OpCapability, spv::CapabilityShader);
  if (!imports_.empty()) emit(Capabilities, spv::OpCapability, spv::CapabilityLinkage);
  if (declares_float_controls) {
    emit(Capabilities, spv::OpCapability, spv::CapabilitySignedZeroInfNanPreserve);
    emit(Header, spv::OpExtension, "SPV_KHR_float_controls");
  }
  emit(Header, spv::OpExtInstImport, glsl_, "GLSL.std.450");
  emit(Header, spv::OpMemoryModel, spv::AddressingModelLogical, spv::MemoryModelGLSL450);
  emit(Header, spv::OpEntryPoint, stage_, main_, "main", interface_ids);
  if (declares_float_controls)
    emit(Header, spv::OpExecutionMode, main_, spv::ExecutionModeSignedZeroInfNanPreserve, 32U);
  if (stage_ == spv::ExecutionModelFragment)
    emit(Header, spv::OpExecutionMode, main_, spv::ExecutionModeOriginUpperLeft);
  emit(Debug, spv::OpString, file_, path_.substr(path_.rfind('/') + 1));
  return words();
}

void Shader::refuse(const std::string& why) const { fail(path_ + ':' + std::to_string(in_->line) + ": " + why); }

Id Shader::call(const std::string& name, const std::vector<Id>& operands) {
  const auto& [function, result] = imports_.at(name);
  return value(Code, spv::OpFunctionCall, result, function, operands);
}

Id Shader::constant(uint32_t bits) {
  Id& id = constants_[bits];
  if (id == 0) id = value(Globals, spv::OpConstant, uint_, bits);
  return id;
}

Id Shader::field(Id word, uint32_t first, uint32_t count, bool is_signed) {
  const spv::Op extract = is_signed ? spv::OpBitFieldSExtract : spv::OpBitFieldUExtract;
  return count == 0 ? word : compute(extract, word, constant(first), constant(count));
}

Id Shader::flip(Id word, uint32_t bits) { return bits == 0 ? word : compute(spv::OpBitwiseXor, word, constant(bits)); }

Id Shader::word(Register number) { return words_before_.contains(number) ? words_before_.at(number) : constant(0); }

Id Shader::flag(Register number) { return flags_before_.contains(number) ? flags_before_.at(number) : false_; }

const Source& Shader::operand(size_t index) const {
  if (index >= in_->sources.size()) refuse(in_->mnemonic + " lacks an operand");
  return in_->sources[index];
}

// Of a double, the high word.
Id Shader::word_of(const Source& x, unsigned width) {
  if (x.bits) return constant(*x.bits);
  if (!x.number) return word(x.first + (width == 64 ? 1 : 0));
  if (width == 64) return constant(static_cast<uint32_t>(std::bit_cast<uint64_t>(double{*x.number}) >> 32));
  const auto bits = std::bit_cast<uint32_t>(*x.number);
  return constant(width == 32 ? bits : (bits >> 16 & 0x8000) | ((bits & 0x7fffffff) - 0x37fff000) >> 13);
}

Id Shader::with_sign(Id word, uint32_t sign, const Source& x) {
  return flip(x.abs ? compute(spv::OpBitwiseAnd, word, constant(sign - 1)) : word, x.neg ? sign : 0);
}

// In a mixed instruction, op_sel_hi makes a half of an f32 source.
Id Shader::source(size_t index, unsigned width) {
  const Source& x = operand(index);
  if (width == 16 || (in_->op_sel_hi >> index & 1) != 0)
    return with_sign(field(word_of(x, 16), 16 * (in_->op_sel >> index & 1), 16), 0x8000, x);
  const Id top = with_sign(word_of(x, width), 0x80000000, x);
  return width == 32 ? top : value(Code, spv::OpCompositeConstruct, uvec2_, word(x.first), top);
}

Id Shader::high_source(size_t index) {
  return field(word_of(operand(index), 16), 16 * (in_->op_sel_hi >> index & 1), 16);
}

Id Shader::variable(spv::StorageClass storage, Id pointee, spv::Decoration decoration, uint32_t number) {
  Id& id = variables_[{static_cast<uint32_t>(storage), static_cast<uint32_t>(decoration), number}];
  if (id != 0) return id;
  id = value(Globals, spv::OpVariable, type(spv::OpTypePointer, storage, pointee), storage);
  emit(Annotations, spv::OpDecorate, id, decoration, number);
  return id;
}

// The host has interpolated already. So P0 is its value, and the slopes P10 and P20 are zero.
Id Shader::attribute(uint32_t parameter) {
  if (parameter != 0) return constant(0);
  const Id input = variable(spv::StorageClassInput, vec4_, spv::DecorationLocation, in_->attribute / 4);
  const Id all = value(Code, spv::OpLoad, vec4_, input);
  return compute(spv::OpBitcast, value(Code, spv::OpCompositeExtract, float_, all, in_->attribute % 4));
}

Id Shader::memory(Id word_index) {
  const Id within = compute(spv::OpBitwiseAnd, word_index, constant(memory_words - 1));
  return compute(spv::OpLoad, value(Code, spv::OpAccessChain, word_pointer_, memory_, constant(0), within));
}

void Shader::write(unsigned width, Id bits) {
  if (width != 64) return write_word(in_->destination, bits);
  for (const uint32_t i : {0U, 1U}) write_word(in_->destination + i, compute(spv::OpCompositeExtract, bits, i));
}

// The other half may be one that this instruction has just written.
void Shader::write_half(uint32_t first_bit, Id half) {
  const Id whole = words_.contains(in_->destination) ? words_.at(in_->destination) : constant(0);
  write(32, compute(spv::OpBitFieldInsert, whole, half, constant(first_bit), constant(16)));
}

void Shader::write_word(Register number, Id bits) {
  const bool is_masked = number >= v0 && flags_before_.contains(exec);
  if (number != null) words_[number] = is_masked ? compute(spv::OpSelect, flag(exec), bits, word(number)) : bits;
}

void Shader::write_flag(Register number, Id flag) {
  const bool is_masked = flags_before_.contains(exec);
  flags_[number] = is_masked ? value(Code, spv::OpLogicalAnd, bool_, flags_before_.at(exec), flag) : flag;
}

void Shader::export_sources() {
  std::vector<Id> parts;
  for (uint32_t i = 0; i < 4; ++i) {
    if (in_->is_compressed) {
      // Mesa 22 unpacks the high half of a constant as zero, so each half goes through the low one.
      const Id pair =
          value(Code, spv::OpExtInst, vec2_, glsl_, GLSLstd450UnpackHalf2x16, field(source(i), 16 * (i % 2), 16));
      parts.push_back(value(Code, spv::OpCompositeExtract, float_, pair, 0U));
    } else {
      parts.push_back(value(Code, spv::OpBitcast, float_, source(i)));
    }
  }
  const std::string& target = in_->export_target;
  const bool is_vertex = stage_ == spv::ExecutionModelVertex;
  const bool is_position = is_vertex && target == "pos0";
  uint32_t location = 0;
  if (!is_position && (is_vertex ? std::sscanf(target.c_str(), "param%2u", &location) != 1 : target != "mrt0"))
    refuse("this stage cannot export to " + target);
  const Id output = is_position ? variable(spv::StorageClassOutput, vec4_, spv::DecorationBuiltIn, spv::BuiltInPosition)
                                : variable(spv::StorageClassOutput, vec4_, spv::DecorationLocation, location);
  emit(Code, spv::OpStore, output, value(Code, spv::OpCompositeConstruct, vec4_, parts));
}
