#include "recompiler.h"

#include <spirv/unified1/GLSL.std.450.h>

#include <map>
#include <string>

#include "assembler.h"

namespace {

class Recompiler : Assembler {
 public:
  std::vector<uint32_t> run(std::span<const Instruction> program) {
    begin_shader();
    for (const Instruction& instruction : program) translate(instruction);
    end_shader();
    return finish();
  }

 private:
  // ---- All that divscale asks of a back end ----

  // Calls a function that is only declared, by an import. The pass supplies its body.
  Id call_marker(const std::string& name, Id result, const std::vector<Id>& types, const std::vector<Id>& arguments) {
    if (markers_.empty()) emit(Capabilities, spv::OpCapability, spv::CapabilityLinkage);
    Id& function = markers_[name];
    if (function == 0) {
      function = value(Declarations, spv::OpFunction, result, spv::FunctionControlMaskNone, signature(result, types));
      for (const Id type : types) value(Declarations, spv::OpFunctionParameter, type);
      emit(Declarations, spv::OpFunctionEnd);
      emit(Annotations, spv::OpDecorate, function, spv::DecorationLinkageAttributes, name, spv::LinkageTypeImport);
    }
    return value(Code, spv::OpFunctionCall, result, function, arguments);
  }

  // Registers hold bits, so markers take integers. The steps between them are what the back end always emitted.
  void translate(const Instruction& instruction) {
    const Id a = read(instruction.sources[0]);
    const Id b = read(instruction.sources[1]);
    const Id c = read(instruction.sources[2]);
    Id& result = vgprs_[instruction.destination];
    switch (instruction.opcode) {
      case Opcode::DivScale:
        result = call_marker("amd_div_scale_f32", uint_, {uint_, uint_, uint_}, {a, b, c});
        if (instruction.writes_vcc)
          vcc_ = call_marker("amd_div_scale_vcc_f32", bool_, {uint_, uint_, uint_}, {a, b, c});
        break;
      case Opcode::DivFmas:
        result = call_marker("amd_div_fmas_f32", uint_, {uint_, uint_, uint_, bool_}, {a, b, c, vcc_});
        break;
      case Opcode::DivFixup: result = call_marker("amd_div_fixup_f32", uint_, {uint_, uint_, uint_}, {a, b, c}); break;
      case Opcode::Rcp: result = float_op(spv::OpFDiv, {}, {read({one}), a}); break;
      case Opcode::Mul: result = float_op(spv::OpFMul, {}, {a, b}); break;
      case Opcode::Fma: result = float_op(spv::OpExtInst, {glsl_, GLSLstd450Fma}, {a, b, c}); break;
    }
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

  Id float_op(spv::Op op, std::vector<Id> operands, const std::vector<Id>& sources) {
    for (const Id bits : sources) operands.push_back(value(Code, spv::OpBitcast, float_, bits));
    return value(Code, spv::OpBitcast, uint_, value(Code, op, float_, operands));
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
    emit(Header, spv::OpExtInstImport, glsl_, "GLSL.std.450");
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

  const Id glsl_ = new_id();
  const Id void_ = type(spv::OpTypeVoid);
  const Id bool_ = type(spv::OpTypeBool);
  const Id uint_ = type(spv::OpTypeInt, 32U, 0U);
  const Id float_ = type(spv::OpTypeFloat, 32U);
  Id word_pointer_ = 0;
  std::array<Id, 2> buffers_{};
  std::map<uint32_t, Id> constants_;
  std::map<std::pair<Id, std::vector<Id>>, Id> signatures_;
  std::map<std::string, Id> markers_;

  Id lane_ = 0;
  Id vcc_ = 0;
  std::array<Id, 256> vgprs_{};
};

}  // namespace

std::vector<uint32_t> recompile(std::span<const Instruction> program) { return Recompiler().run(program); }
