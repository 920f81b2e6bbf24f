#include "judge/bench/scene_writer.h"

#include <spirv/unified1/GLSL.std.450.h>

#include <numbers>

namespace divscale::judge {
namespace {

using programs::Op;

constexpr std::array instruction_names{"add",   "sub", "mul", "fma",  "min", "max", "clamp", "floor",
                                       "fract", "rcp", "rsq", "sqrt", "exp", "log", "sin",   "cos"};

}  // namespace

Words SceneWriter::write(Scene scene, bool has_markers) {
  SceneWriter writer(has_markers);
  programs::ModuleBuilder& m = writer.m_;
  programs::Stage stage(m, false);
  return stage.module_around([&] {
    const auto low_word = [&](Id pair) { return m.value(Op::OpCompositeExtract, m.word_type, {pair, 0}); };
    for (uint32_t i = 0; i < writer.uniforms_.size(); ++i)
      writer.uniforms_.at(i) = m.value(Op::OpBitcast, m.single_type, {low_word(stage.load_uniform(i))});
    const Id last = m.loop(m.rounds(), m.word_type, low_word(stage.load_operand(0)), [&](Id before) {
      writer.exported_ = writer.word_operation(Op::OpIMul, before, m.word(0x9e3779b1));
      writer.along_ = writer.near_half(writer.exported_);
      scene(writer);
      return writer.exported_;
    });
    return m.value(Op::OpCompositeConstruct, m.pair_type, {last, m.word(0)});
  });
}

programs::Id SceneWriter::near_half(Id word) {
  const Id fraction = word_operation(Op::OpBitwiseAnd, word, m_.word(0x7fffff));
  return m_.value(Op::OpBitcast, m_.single_type, {word_operation(Op::OpBitwiseOr, fraction, m_.word(0x3e800000))});
}

Register32 SceneWriter::input() {
  const unsigned index = inputs_++;
  const Words operands{along_, uniform(index).id, uniform(index / 16 + 5 * index + 1).id};
  return {this, precise(m_.extended(GLSLstd450Fma, m_.single_type, operands)), m_.single_type};
}

programs::Id SceneWriter::half_type() {
  m_.require(spv::Capability::Float16);
  return m_.type(Op::OpTypeFloat, {16});
}

Register32 SceneWriter::halves_of(Value low, Value high) {
  const Id singles = m_.value(Op::OpCompositeConstruct, m_.type(Op::OpTypeVector, {low.type, 2}), {low.id, high.id});
  const Id type = m_.type(Op::OpTypeVector, {half_type(), 2});
  return {this, m_.value(Op::OpFConvert, type, {singles}), type};
}

Register32 SceneWriter::input_halves() {
  const Value low = input();
  return halves_of(low, input());
}

Register32 SceneWriter::constant(double number, Value like) {
  const bool is_single = like.type == m_.single_type;
  const Words bits{static_cast<uint32_t>(Oracle(is_single ? f32 : f16).round(number))};
  const Id scalar = m_.constant(is_single ? like.type : half_type(), bits);
  return {this, is_single ? scalar : m_.constant(like.type, {scalar, scalar}, Op::OpConstantComposite), like.type};
}

programs::Id SceneWriter::marker(const std::string& name, Id result_type, const Words& types, Words arguments) {
  Id& callee = markers_[name];
  if (callee == 0) callee = m_.import("amd_" + name, result_type, types);
  arguments.insert(arguments.begin(), callee);
  return m_.value(Op::OpFunctionCall, result_type, arguments);
}

programs::Id SceneWriter::precise(Id result) {
  m_.decorate(result, spv::Decoration::NoContraction);
  return result;
}

programs::Id SceneWriter::native(Instruction instruction, Value first, const Words& operands) {
  const auto plain = [&](Op opcode, const Words& x) { return precise(m_.value(opcode, first.type, x)); };
  const auto extended = [&](GLSLstd450 which, const Words& x) { return m_.extended(which, first.type, x); };
  const auto radians = [&] { return plain(Op::OpFMul, {first.id, constant(2 * std::numbers::pi, first).id}); };
  switch (instruction) {
    case Instruction::add: return plain(Op::OpFAdd, operands);
    case Instruction::sub: return plain(Op::OpFSub, operands);
    case Instruction::mul: return plain(Op::OpFMul, operands);
    case Instruction::fma: return precise(extended(GLSLstd450Fma, operands));
    case Instruction::min: return extended(GLSLstd450FMin, operands);
    case Instruction::max: return extended(GLSLstd450FMax, operands);
    case Instruction::clamp:
      return extended(GLSLstd450FClamp, {first.id, constant(0, first).id, constant(1, first).id});
    case Instruction::floor: return extended(GLSLstd450Floor, operands);
    case Instruction::fract: return extended(GLSLstd450Fract, operands);
    case Instruction::rcp: return plain(Op::OpFDiv, {constant(1, first).id, first.id});
    case Instruction::rsq: return extended(GLSLstd450InverseSqrt, operands);
    case Instruction::sqrt: return extended(GLSLstd450Sqrt, operands);
    case Instruction::exp: return extended(GLSLstd450Exp2, operands);
    case Instruction::log: return extended(GLSLstd450Log2, operands);
    case Instruction::sin: return extended(GLSLstd450Sin, {radians()});
    case Instruction::cos: return extended(GLSLstd450Cos, {radians()});
  }
  return 0;
}

// A packed instruction is a marker for each half.
Register32 SceneWriter::apply(Instruction instruction, std::initializer_list<Value> operands) {
  const Value first = *operands.begin();
  Words ids;
  for (const Value operand : operands) ids.push_back(operand.id);
  if (!has_markers_) return {this, native(instruction, first, ids), first.type};
  const std::string name = instruction_names.at(static_cast<size_t>(instruction));
  if (first.type == m_.single_type)
    return {this, marker(name + "_f32", first.type, Words(ids.size(), first.type), ids), first.type};
  Words results;
  for (const uint32_t place : {0U, 1U}) {
    Words halves;
    for (const Id id : ids) halves.push_back(m_.value(Op::OpCompositeExtract, half_type(), {id, place}));
    results.push_back(marker(name + "_f16", half_type(), Words(ids.size(), half_type()), halves));
  }
  return {this, m_.value(Op::OpCompositeConstruct, first.type, results), first.type};
}

Register32 SceneWriter::doubled(Value x) {
  if (!has_markers_) return apply(Instruction::mul, {x, constant(2, x)});
  return {this, marker("omod_f32", x.type, {x.type, m_.word_type}, {x.id, m_.word(1)}), x.type};
}

Register32 SceneWriter::if_less(Value a, Value b, Value chosen, Value otherwise) {
  const Id is_less = has_markers_
                         ? marker("cmp_f32", m_.bool_type, {a.type, b.type, m_.word_type}, {a.id, b.id, m_.word(1)})
                         : m_.value(Op::OpFOrdLessThan, m_.bool_type, {a.id, b.id});
  return {this, m_.value(Op::OpSelect, chosen.type, {is_less, chosen.id, otherwise.id}), chosen.type};
}

void SceneWriter::export_whole(Value x) {
  exported_ = word_operation(Op::OpBitwiseXor, exported_, m_.value(Op::OpBitcast, m_.word_type, {x.id}));
}

void SceneWriter::export_packed(Value low, Value high) {
  const Words both{low.id, high.id};
  const auto vector = [&] {
    return m_.value(Op::OpCompositeConstruct, m_.type(Op::OpTypeVector, {low.type, 2}), both);
  };
  const Id packed = has_markers_ ? marker("cvt_pkrtz_f16_f32", m_.word_type, {low.type, high.type}, both)
                                 : m_.extended(GLSLstd450PackHalf2x16, m_.word_type, {vector()});
  exported_ = word_operation(Op::OpBitwiseXor, exported_, packed);
}

}  // namespace divscale::judge
