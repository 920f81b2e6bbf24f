#include "recompiler.h"

#include <divscale/divscale.hpp>
#include <map>
#include <stdexcept>
#include <string>

#include "assembler.h"

namespace {

class Recompiler : Assembler {
 public:
  explicit Recompiler(const char* guest) : guest_(guest) {}

  std::vector<uint32_t> run(std::span<const Instruction> program, uint32_t first_mode) {
    for_each_opcode(program, first_mode, &Recompiler::import_markers);
    begin_shader();
    for_each_opcode(program, first_mode, &Recompiler::translate);
    end_shader();
    return finish();
  }

 private:
  // ---- All that divscale asks of a back end ----

  using Action = void (Recompiler::*)(const Instruction&, const divscale_opcode&, uint32_t mode);

  void for_each_opcode(std::span<const Instruction> program, uint32_t mode, Action action) {
    for (const Instruction& instruction : program) {
      if (instruction.mnemonic == "set_mode") {
        mode = instruction.literal;
      } else if (const divscale_opcode* opcode = divscale::find_opcode(guest_, instruction.mnemonic)) {
        (this->*action)(instruction, *opcode, mode);
      } else {
        throw std::runtime_error("the guest has no float opcode " + std::string(instruction.mnemonic));
      }
    }
  }

  // Registers hold bits, so markers take integers: a half in a word, and a double in two.
  Id type_of(divscale_value value) const {
    if (value.kind == DIVSCALE_VALUE_FLAG) return bool_;
    return value.width == 64 ? uvec2_ : uint_;
  }

  // Imports come ahead of the functions that have bodies. The pass removes those that are never called.
  void import_markers(const Instruction& /*instruction*/, const divscale_opcode& opcode, uint32_t mode) {
    for (const divscale_opcode_step& step : divscale::steps_of(opcode)) {
      std::vector<Id> types;
      for (size_t i = 0; i < step.marker->operand_count; ++i) types.push_back(type_of(step.marker->operands[i]));
      import(divscale::marker_name(step, mode), type_of(step.marker->result), types);
    }
  }

  Id read(const divscale_operand& operand, const Instruction& instruction, const divscale_opcode& opcode,
          const std::vector<Id>& results) {
    switch (operand.input) {
      case DIVSCALE_INPUT_SOURCE: return source(instruction, operand.value, opcode.sources[operand.value].width);
      case DIVSCALE_INPUT_HIGH_SOURCE: return high_source(instruction.sources.at(operand.value));
      case DIVSCALE_INPUT_LITERAL: return constant(instruction.literal);
      case DIVSCALE_INPUT_DESTINATION: return vgprs_.at(instruction.destination);
      case DIVSCALE_INPUT_VCC: return vcc_;
      case DIVSCALE_INPUT_ATTRIBUTE: return attribute(operand.value);
      case DIVSCALE_INPUT_OMOD: return constant(instruction.omod);
      case DIVSCALE_INPUT_CONSTANT: return constant(operand.value);
      default: return results.at(operand.value);
    }
  }

  static bool applies(const divscale_opcode_step& step, const Instruction& instruction) {
    if (step.condition == DIVSCALE_CONDITION_HALF) return instruction.sources.at(step.operands[0].value).op_sel_hi;
    if (step.condition == DIVSCALE_CONDITION_OMOD) return instruction.omod != 0;
    return step.condition != DIVSCALE_CONDITION_CLAMP || instruction.clamp;
  }

  // One loop serves every float opcode.
  void translate(const Instruction& instruction, const divscale_opcode& opcode, uint32_t mode) {
    std::vector<Id> results;
    for (const divscale_opcode_step& step : divscale::steps_of(opcode)) {
      std::vector<Id> operands;
      for (const divscale_operand& x : divscale::operands_of(step))
        operands.push_back(
            flipped(field(read(x, instruction, opcode, results), x.first_bit, x.bit_count, x.is_signed != 0), x.flip));
      const Id function = imports_.at(divscale::marker_name(step, mode));
      results.push_back(applies(step, instruction)
                            ? value(Code, spv::OpFunctionCall, type_of(step.marker->result), function, operands)
                            : operands[0]);
    }
    for (size_t i = 0; i < results.size(); ++i) write(instruction, opcode.steps[i], results[i]);
  }

  void write(const Instruction& instruction, const divscale_opcode_step& step, Id result) {
    if ((step.targets & DIVSCALE_TARGET_DESTINATION) != 0)
      set_register(instruction.destination, step.marker->result.width, result);
    if ((step.targets & DIVSCALE_TARGET_LOW_HALF) != 0) set_half(instruction.destination, 0, result);
    if ((step.targets & DIVSCALE_TARGET_HIGH_HALF) != 0) set_half(instruction.destination, 16, result);
    if ((step.targets & DIVSCALE_TARGET_SCALAR) != 0 && instruction.writes_vcc) vcc_ = result;
    if ((step.targets & DIVSCALE_TARGET_EXEC) != 0)
      exec_ = exec_ != 0 ? value(Code, spv::OpLogicalAnd, bool_, exec_, result) : result;
  }

  // ---- What a back end has anyway ----

  void import(const std::string& name, Id result, const std::vector<Id>& parameters) {
    Id& function = imports_[name];
    if (function != 0) return;
    function = value(Code, spv::OpFunction, result, spv::FunctionControlMaskNone, signature(result, parameters));
    for (const Id type : parameters) value(Code, spv::OpFunctionParameter, type);
    emit(Code, spv::OpFunctionEnd);
    emit(Annotations, spv::OpDecorate, function, spv::DecorationLinkageAttributes, name, spv::LinkageTypeImport);
  }

  Id constant(uint32_t bits) {
    Id& id = constants_[bits];
    return id != 0 ? id : id = value(Globals, spv::OpConstant, uint_, bits);
  }

  Id signature(Id result, const std::vector<Id>& parameters) {
    Id& id = signatures_[{result, parameters}];
    return id != 0 ? id : id = type(spv::OpTypeFunction, result, parameters);
  }

  // A count of 0 gives the whole word.
  Id field(Id word, uint32_t first, uint32_t count, bool is_signed = false) {
    const spv::Op extract = is_signed ? spv::OpBitFieldSExtract : spv::OpBitFieldUExtract;
    return count == 0 ? word : value(Code, extract, uint_, word, constant(first), constant(count));
  }

  Id flipped(Id word, uint32_t bits) {
    return bits == 0 ? word : value(Code, spv::OpBitwiseXor, uint_, word, constant(bits));
  }

  Id word_of(const Source& source, int offset = 0) {
    return source.vgpr == inline_constant ? constant(source.constant) : vgprs_.at(source.vgpr + offset);
  }

  Id with_sign(Id word, uint32_t sign, bool abs, bool neg) {
    return flipped(abs ? value(Code, spv::OpBitwiseAnd, uint_, word, constant(sign - 1)) : word, neg ? sign : 0);
  }

  // In a mixed instruction, op_sel_hi makes a half of an f32 source.
  Id source(const Instruction& instruction, size_t index, unsigned width) {
    const Source& x = instruction.sources.at(index);
    if (width == 16 || x.op_sel_hi) return with_sign(field(word_of(x), x.op_sel ? 16 : 0, 16), 0x8000, x.abs, x.neg);
    const Id top = with_sign(word_of(x, width == 64 ? 1 : 0), 0x80000000, x.abs, x.neg);
    if (width == 32) return top;
    return value(Code, spv::OpCompositeConstruct, uvec2_, x.vgpr == inline_constant ? constant(0) : word_of(x), top);
  }

  Id high_source(const Source& x) {
    return with_sign(field(word_of(x), x.op_sel_hi ? 16 : 0, 16), 0x8000, false, x.neg_hi);
  }

  Id attribute(uint32_t parameter) { return value(Code, spv::OpLoad, uint_, word_of_lane(0, 4 + parameter)); }

  void set_register(int vgpr, unsigned width, Id bits) {
    if (width == 64) {
      set_register(vgpr, 32, value(Code, spv::OpCompositeExtract, uint_, bits, 0U));
      set_register(vgpr + 1, 32, value(Code, spv::OpCompositeExtract, uint_, bits, 1U));
    } else {
      vgprs_.at(vgpr) = exec_ != 0 ? value(Code, spv::OpSelect, uint_, exec_, bits, vgprs_.at(vgpr)) : bits;
    }
  }

  void set_half(int vgpr, uint32_t first, Id half) {
    set_register(vgpr, 32,
                 value(Code, spv::OpBitFieldInsert, uint_, vgprs_.at(vgpr), half, constant(first), constant(16)));
  }

  // Each lane has 8 words in buffer 0, and 4 in buffer 1.
  Id word_of_lane(size_t binding, uint32_t index) {
    const Id first = value(Code, spv::OpIMul, uint_, lane_, constant(binding == 0 ? 8 : 4));
    const Id offset = value(Code, spv::OpIAdd, uint_, first, constant(index));
    return value(Code, spv::OpAccessChain, word_pointer_, buffers_.at(binding), constant(0), offset);
  }

  void declare_buffers() {
    const Id words = type(spv::OpTypeRuntimeArray, uint_);
    const Id block = type(spv::OpTypeStruct, words);
    const Id block_pointer = type(spv::OpTypePointer, spv::StorageClassStorageBuffer, block);
    word_pointer_ = type(spv::OpTypePointer, spv::StorageClassStorageBuffer, uint_);
    emit(Annotations, spv::OpDecorate, words, spv::DecorationArrayStride, 4U);
    emit(Annotations, spv::OpDecorate, block, spv::DecorationBlock);
    emit(Annotations, spv::OpMemberDecorate, block, 0U, spv::DecorationOffset, 0U);
    for (uint32_t binding = 0; binding < buffers_.size(); ++binding) {
      buffers_[binding] = value(Globals, spv::OpVariable, block_pointer, spv::StorageClassStorageBuffer);
      emit(Annotations, spv::OpDecorate, buffers_[binding], spv::DecorationDescriptorSet, 0U);
      emit(Annotations, spv::OpDecorate, buffers_[binding], spv::DecorationBinding, binding);
    }
  }

  void begin_shader() {
    declare_buffers();
    const Id uvec3 = type(spv::OpTypeVector, uint_, 3U);
    const Id input_pointer = type(spv::OpTypePointer, spv::StorageClassInput, uvec3);
    const Id invocation = value(Globals, spv::OpVariable, input_pointer, spv::StorageClassInput);
    emit(Annotations, spv::OpDecorate, invocation, spv::DecorationBuiltIn, spv::BuiltInGlobalInvocationId);

    const Id main = value(Code, spv::OpFunction, void_, spv::FunctionControlMaskNone, signature(void_, {}));
    emit(Capabilities, spv::OpCapability, spv::CapabilityShader);
    emit(Capabilities, spv::OpCapability, spv::CapabilityLinkage);
    emit(Header, spv::OpMemoryModel, spv::AddressingModelLogical, spv::MemoryModelGLSL450);
    emit(Header, spv::OpEntryPoint, spv::ExecutionModelGLCompute, main, "main", invocation);
    emit(Header, spv::OpExecutionMode, main, spv::ExecutionModeLocalSize, 64U, 1U, 1U);

    emit(Code, spv::OpLabel, new_id());
    lane_ = value(Code, spv::OpCompositeExtract, uint_, value(Code, spv::OpLoad, uvec3, invocation), 0U);
    vcc_ = value(Globals, spv::OpConstantFalse, bool_);
    vgprs_.fill(constant(0));
    vgprs_[0] = value(Code, spv::OpLoad, uint_, word_of_lane(0, 0));
    vgprs_[1] = value(Code, spv::OpLoad, uint_, word_of_lane(0, 2));
  }

  void end_shader() {
    for (uint32_t index = 0; index < 4; ++index) emit(Code, spv::OpStore, word_of_lane(1, index), vgprs_.at(index));
    emit(Code, spv::OpReturn);
    emit(Code, spv::OpFunctionEnd);
  }

  const Id void_ = type(spv::OpTypeVoid);
  const Id bool_ = type(spv::OpTypeBool);
  const Id uint_ = type(spv::OpTypeInt, 32U, 0U);
  const Id uvec2_ = type(spv::OpTypeVector, uint_, 2U);
  Id word_pointer_ = 0;
  std::array<Id, 2> buffers_{};
  std::map<uint32_t, Id> constants_;
  std::map<std::pair<Id, std::vector<Id>>, Id> signatures_;
  std::map<std::string, Id> imports_;

  const char* guest_;
  Id lane_ = 0;
  Id vcc_ = 0;
  Id exec_ = 0;  // none while every lane is active
  std::array<Id, 256> vgprs_{};
};

}  // namespace

std::vector<uint32_t> recompile(const char* guest, std::span<const Instruction> program, uint32_t first_mode) {
  return Recompiler(guest).run(program, first_mode);
}
