#include "recompiler.h"

#include <divscale/divscale.hpp>
#include <map>
#include <sstream>
#include <string>

#include "assembler.h"

namespace {

class Recompiler : Assembler {
 public:
  explicit Recompiler(uint32_t first_mode) : first_mode_(first_mode) {}

  std::vector<uint32_t> run(std::span<const Instruction> program) {
    declare_markers("");
    for (const Instruction& instruction : program) {
      if (instruction.name == "set_mode") declare_markers(suffix_for(instruction.mode));
    }
    begin_shader();
    for (const Instruction& instruction : program) translate(instruction);
    end_shader();
    return finish();
  }

 private:
  // ---- All that divscale asks of a back end ----

  struct Marker {
    Id function;
    divscale_marker signature;
  };

  // The options give the mode that the shader starts with. Any other is part of a marker's name.
  std::string suffix_for(uint32_t mode) const {
    std::ostringstream suffix;
    if (mode != first_mode_) suffix << "_mode" << std::hex << mode;
    return suffix.str();
  }

  // Registers hold bits, so markers take integers: a half in a word, and a double in two.
  Id type_of(divscale_value value) const {
    if (value.kind == DIVSCALE_VALUE_FLAG) return bool_;
    return value.width == 64 ? uvec2_ : uint_;
  }

  // Imports every marker, ahead of the functions that have bodies. The pass removes those that are never called.
  void declare_markers(const std::string& suffix) {
    for (const divscale_marker& marker : divscale::markers()) {
      const std::string name = marker.name + suffix;
      if (markers_.contains(name)) return;
      std::vector<Id> types;
      for (const divscale_value operand : std::span(marker.operands, marker.operand_count))
        types.push_back(type_of(operand));
      const Id result = type_of(marker.result);
      const Id function = value(Code, spv::OpFunction, result, spv::FunctionControlMaskNone, signature(result, types));
      for (const Id type : types) value(Code, spv::OpFunctionParameter, type);
      emit(Code, spv::OpFunctionEnd);
      emit(Annotations, spv::OpDecorate, function, spv::DecorationLinkageAttributes, name, spv::LinkageTypeImport);
      markers_[name] = {function, marker};
    }
  }

  // A marker's operands are the instruction's sources, and for v_div_fmas then VCC.
  Id call_marker(std::string_view instruction, const std::array<Id, 4>& operands) {
    const auto& [function, marker] = markers_.at("amd_" + std::string(instruction) + suffix_);
    const std::vector<Id> arguments(operands.data(), operands.data() + marker.operand_count);
    return value(Code, spv::OpFunctionCall, type_of(marker.result), function, arguments);
  }

  void translate(const Instruction& instruction) {
    if (instruction.name == "set_mode") {
      suffix_ = suffix_for(instruction.mode);
      return;
    }
    const auto& [a, b, c] = instruction.sources;
    const std::array operands = {read(a), read(b), read(c), vcc_};
    vgprs_[instruction.destination] = call_marker(instruction.name, operands);
    if (instruction.writes_vcc) vcc_ = call_marker("div_scale_vcc_f32", operands);
  }

  // ---- What a back end has anyway ----

  Id constant(uint32_t bits) {
    Id& id = constants_[bits];
    return id != 0 ? id : id = value(Globals, spv::OpConstant, uint_, bits);
  }

  Id signature(Id result, const std::vector<Id>& parameters) {
    Id& id = signatures_[{result, parameters}];
    return id != 0 ? id : id = type(spv::OpTypeFunction, result, parameters);
  }

  Id read(Operand operand) {
    const Id bits = operand.vgpr == one ? constant(0x3f800000) : vgprs_[operand.vgpr];
    return operand.negate ? value(Code, spv::OpBitwiseXor, uint_, bits, constant(0x80000000)) : bits;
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
    emit(Code, spv::OpStore, word_of_lane(1, 0), vgprs_[0]);
    for (uint32_t index = 1; index < 4; ++index) emit(Code, spv::OpStore, word_of_lane(1, index), constant(0));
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
  std::map<std::string, Marker> markers_;

  uint32_t first_mode_;
  std::string suffix_;  // for the current mode
  Id lane_ = 0;
  Id vcc_ = 0;
  std::array<Id, 256> vgprs_{};
};

}  // namespace

std::vector<uint32_t> recompile(std::span<const Instruction> program, uint32_t first_mode) {
  return Recompiler(first_mode).run(program);
}
