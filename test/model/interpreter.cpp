// Just the SPIR-V that a probe writes for f32. It throws on anything else.
#include <bit>
#include <map>
#include <stdexcept>

#include "model_device.h"
#include "spirv/module.h"

namespace divscale::model {
namespace {

using spirv::Id;
using spirv::Instruction;
using spirv::Op;

std::optional<Arithmetic> arithmetic_of(Op opcode, GLSLstd450 extended) {
  using enum Arithmetic;
  static const std::map<Op, Arithmetic> core = {{Op::OpFAdd, Add},
                                                {Op::OpFSub, Subtract},
                                                {Op::OpFMul, Multiply},
                                                {Op::OpFDiv, Divide},
                                                {Op::OpFOrdLessThan, Less},
                                                {Op::OpFOrdEqual, Equal},
                                                {Op::OpConvertFToS, ToSigned},
                                                {Op::OpConvertFToU, ToUnsigned},
                                                {Op::OpConvertSToF, FromSigned},
                                                {Op::OpConvertUToF, FromUnsigned}};
  static const std::map<GLSLstd450, Arithmetic> glsl = {{GLSLstd450Fma, Fma},
                                                        {GLSLstd450InverseSqrt, InverseSqrt},
                                                        {GLSLstd450NMin, Min},
                                                        {GLSLstd450NMax, Max},
                                                        {GLSLstd450Floor, Floor},
                                                        {GLSLstd450Ceil, Ceil},
                                                        {GLSLstd450Trunc, Trunc},
                                                        {GLSLstd450RoundEven, RoundEven},
                                                        {GLSLstd450Sqrt, Sqrt},
                                                        {GLSLstd450Exp2, Exp2},
                                                        {GLSLstd450Log2, Log2},
                                                        {GLSLstd450Sin, Sin},
                                                        {GLSLstd450Cos, Cos},
                                                        {GLSLstd450PackHalf2x16, Pack},
                                                        {GLSLstd450UnpackHalf2x16, Unpack}};
  if (core.contains(opcode)) return core.at(opcode);
  return glsl.contains(extended) ? std::optional(glsl.at(extended)) : std::nullopt;
}

class Interpreter {
 public:
  Interpreter(const Device& device, const divscale_job& job, divscale_stage stage, std::span<const uint32_t> shader,
              Compiler compiler)
      : device_(device),
        compiler_(compiler),
        job_(job),
        stage_(stage),
        module_(*spirv::Module::parse(shader)),
        values_(module_.bound()),
        places_(module_.bound()),
        output_(job.output_count) {
    declares_rte_ = module_.has_capability(spv::Capability::RoundingModeRTE);
    for (const Instruction global : module_.section(spirv::Section::Globals)) {
      if (const std::optional<uint64_t> bits = module_.constant_bits(global.result()))
        values_[global.result()] = {{spirv::word(*bits), spirv::word(*bits >> 32)}, global.result(), true};
      if (global.as<spirv::Variable>().is_in(spv::StorageClass::Private)) zero_variable_ = global.result();
      if (global.opcode() == Op::OpConstantTrue) values_[global.result()] = {{1}, global.result(), true};
    }
    for (const Instruction instruction : module_.section(spirv::Section::Functions)) decode(instruction);
  }

  std::vector<uint32_t> run(uint32_t lanes) {
    const Id main = (*module_.section(spirv::Section::EntryPoints).begin()).operand(1);
    for (lane_ = 0; lane_ < lanes; ++lane_) call(main, {});
    return output_;
  }

 private:
  struct Step {
    Op opcode;
    GLSLstd450 extended;
    std::optional<Arithmetic> arithmetic;
    Id result;
    std::span<const uint32_t> operands;
    std::array<const Value*, 3> values;  // of the first operands, where those are ids
  };

  void decode(Instruction instruction) {
    const GLSLstd450 extended = module_.glsl_instruction(instruction);
    Step step{instruction.opcode(),
              extended,
              arithmetic_of(instruction.opcode(), extended),
              instruction.result(),
              instruction.operands().subspan(extended != GLSLstd450Bad ? 2 : 0),
              {}};
    for (size_t i = 0; i < step.values.size(); ++i)
      step.values[i] = &values_[i < step.operands.size() && step.operands[i] < values_.size() ? step.operands[i] : 0];
    // The place of a pixel is no part of what is measured.
    if (step.opcode == Op::OpConvertFToU && module_.definition(instruction.type()).opcode() == Op::OpTypeVector)
      step = {Op::OpBitcast, extended, {}, step.result, step.operands, step.values};
    places_[step.result] = steps_.size();
    steps_.push_back(step);
  }

  Value call(Id function, std::span<const Id> arguments) {
    size_t next = places_[function] + 1;
    for (const Id argument : arguments) values_[steps_[next++].result] = values_[argument];
    for (Id block = 0, previous = 0;;) {
      const Step& step = steps_[next++];
      const auto& [a, b, c] = step.values;
      switch (step.opcode) {
        case Op::OpReturn:
        case Op::OpReturnValue: return *a;
        case Op::OpSelectionMerge: break;
        case Op::OpLabel: previous = std::exchange(block, step.result); break;
        case Op::OpBranch: next = places_[step.operands[0]]; break;
        case Op::OpBranchConditional: next = places_[step.operands[a->words[0] != 0 ? 1 : 2]]; break;
        case Op::OpPhi: values_[step.result] = {(step.operands[1] == previous ? a : c)->words, step.result}; break;
        case Op::OpFunctionCall: values_[step.result] = call(step.operands[0], step.operands.subspan(1)); break;
        case Op::OpBitcast: values_[step.result] = *a; break;
        case Op::OpStore:
          if (step.operands[0] == zero_variable_) zero_ = {b->words, b->id, compiler_ == Compiler::SeesThroughZero};
          if (a->id != 0) output_.at(a->words[0]) = b->words[0];
          break;
        default: values_[step.result] = step.arithmetic ? compute(step) : on_bits(step);
      }
    }
  }

  Value on_bits(const Step& step) const {
    if (step.opcode == Op::OpLoad && step.operands[0] == zero_variable_) return zero_;
    const auto& [a, b, c] = step.values;
    const bool commutes = step.opcode == Op::OpBitwiseXor || step.opcode == Op::OpIAdd;
    if ((commutes || step.opcode == Op::OpISub) && b->is_constant && b->words[0] == 0) return *a;
    return commutes && a->is_constant && a->words[0] == 0 ? *b : Value{words_of(step), step.result};
  }

  Value compute(const Step& step) const {
    const Site site{*step.arithmetic, step.values, stage_, declares_rte_};
    Value result{{device_(site)}, step.result};
    if (site.arithmetic == Arithmetic::Pack) {
      const Value high{{step.values[0]->words[1]}};
      result.words[0] |= device_({site.arithmetic, {&high, &high, &high}, stage_, declares_rte_}) << 16;
    }
    if (site.arithmetic == Arithmetic::Multiply) result.factors = {site[0], site[1]};
    return result;
  }

  // A pointer is an index into a buffer. One that no instruction made is a built-in.
  std::array<uint32_t, 2> words_of(const Step& step) const {
    const auto& [a, b, c] = step.values;
    const uint64_t product = uint64_t{a->words[0]} * b->words[0];
    switch (step.opcode) {
      case Op::OpAccessChain: return c->words;
      case Op::OpLoad:
        if (a->id != 0 && a->words[0] >= job_.input.count) throw std::logic_error("a load past the end of the input");
        if (a->id != 0) return {job_.input.data[a->words[0]]};
        return stage_ == DIVSCALE_STAGE_FRAGMENT ? std::array{lane_ % job_.width, lane_ / job_.width}
                                                 : std::array{lane_, 0U};
      case Op::OpSelect: return (a->words[0] != 0 ? b : c)->words;
      case Op::OpCompositeConstruct: return {a->words[0], b->words[0]};
      case Op::OpCompositeExtract: return {a->words.at(step.operands[1])};
      case Op::OpIMul:
      case Op::OpUMulExtended: return {spirv::word(product), spirv::word(product >> 32)};
      default:
        return {step.opcode == Op::OpExtInst ? extended_word(step.extended, a->words[0], b->words[0])
                                             : core_word(step.opcode, a->words[0], b->words[0])};
    }
  }

  static uint32_t core_word(Op opcode, uint32_t a, uint32_t b) {
    switch (opcode) {
      case Op::OpFNegate: return a ^ 0x80000000;
      case Op::OpLogicalNot: return a ^ 1;
      case Op::OpLogicalAnd:
      case Op::OpBitwiseAnd: return a & b;
      case Op::OpLogicalOr:
      case Op::OpBitwiseOr: return a | b;
      case Op::OpLogicalNotEqual:
      case Op::OpBitwiseXor: return a ^ b;
      case Op::OpIAdd: return a + b;
      case Op::OpISub: return a - b;
      case Op::OpUMod: return a % b;
      case Op::OpShiftLeftLogical: return a << b % 32;
      case Op::OpShiftRightLogical: return a >> b % 32;
      case Op::OpIEqual: return a == b;
      case Op::OpULessThan: return a < b;
      case Op::OpSLessThan: return static_cast<int32_t>(a) < static_cast<int32_t>(b);
      default: throw std::logic_error("no model of opcode " + std::to_string(spirv::word(opcode)));
    }
  }

  static uint32_t extended_word(GLSLstd450 instruction, uint32_t a, uint32_t b) {
    switch (instruction) {
      case GLSLstd450FAbs: return a & 0x7fffffff;
      case GLSLstd450FindUMsb: return static_cast<uint32_t>(31 - std::countl_zero(a));
      case GLSLstd450SMin: return core_word(Op::OpSLessThan, a, b) != 0 ? a : b;
      case GLSLstd450SMax: return core_word(Op::OpSLessThan, a, b) != 0 ? b : a;
      default: throw std::logic_error("no model of extended instruction " + std::to_string(instruction));
    }
  }

  const Device& device_;
  Compiler compiler_;
  const divscale_job& job_;
  divscale_stage stage_;
  spirv::Module module_;
  std::vector<Value> values_;
  std::vector<size_t> places_;  // by id, in steps_
  std::vector<Step> steps_;
  std::vector<uint32_t> output_;
  Id zero_variable_ = 0;
  Value zero_;
  bool declares_rte_ = false;
  uint32_t lane_ = 0;
};

}  // namespace

std::vector<uint32_t> run_job(const Device& device, const divscale_job& job, Compiler compiler) {
  const auto run = [&](divscale_stage stage, divscale_words shader, uint32_t lanes) {
    return Interpreter(device, job, stage, {shader.data, shader.count}, compiler).run(lanes);
  };
  if (job.compute.count != 0) return run(DIVSCALE_STAGE_COMPUTE, job.compute, 64 * job.work_count);
  if (job.work_count != 3) return run(DIVSCALE_STAGE_VERTEX, job.vertex, job.work_count);
  // A device also runs helper pixels below the viewport.
  return run(DIVSCALE_STAGE_FRAGMENT, job.fragment, job.width * (job.height + 1));
}

Profile profile_of(const Device& device, Probe& probe, Compiler compiler) {
  while (const divscale_job* job = probe.next()) probe.submit(*job, run_job(device, *job, compiler));
  return probe.profile();
}

}  // namespace divscale::model
