#include "judge/programs/shader_writer.h"

#include <spirv/unified1/GLSL.std.450.h>

#include "judge/programs/stage.h"

namespace divscale::judge::programs {
namespace {

// A value's bits are a word, or a pair for a double. Its carrier is that, or a float; a flag's is a bool.
class ShaderWriter {
 public:
  ShaderWriter(const Batch& batch, bool is_fragment) : batch_(batch), stage_(m_, is_fragment) {
    bool_pair_type_ = m_.type(Op::OpTypeVector, {m_.bool_type, 2});
    const unsigned width = batch.format.width;
    if (width != 32) m_.require(width == 16 ? spv::Capability::Float16 : spv::Capability::Float64);
    real_type_ = m_.type(Op::OpTypeFloat, {width});
    if (width == 16) halves_type_ = m_.type(Op::OpTypeVector, {real_type_, 2});
  }

  Words main_module() {
    return stage_.module_around([&] {
      for (uint32_t slot = 0; slot < slots_.size(); ++slot) slots_.at(slot) = stage_.load_operand(slot % slot_of_again);
      const Id selector = component(stage_.load_operand(program_operands), 0);
      const auto write = [&](size_t index) { return result_of(batch_.programs[index]); };
      return m_.switch_on(selector, batch_.programs.size(), m_.pair_type, write, constant_bits(type_of(f64), 0));
    });
  }

  Words vertex_module() const { return stage_.vertex_module(); }

 private:
  static uint32_t low(Encoding bits) { return static_cast<uint32_t>(bits); }
  static uint32_t high(Encoding bits) { return static_cast<uint32_t>(bits >> 32); }

  bool is_real(Type type) const { return batch_.carriers == Carriers::floats && type == type_of(batch_.format); }
  Id bits_type(Type type) const { return type.width == 64 ? m_.pair_type : m_.word_type; }
  Id carrier(Type type) const {
    if (type == flag_type) return m_.bool_type;
    return is_real(type) ? real_type_ : bits_type(type);
  }

  Id component(Id pair, uint32_t index) { return m_.value(Op::OpCompositeExtract, m_.word_type, {pair, index}); }
  Id word_of_flag(Id flag) { return m_.value(Op::OpSelect, m_.word_type, {flag, m_.word(1), m_.word(0)}); }

  Id as_real(Id bits) {
    if (halves_type_ == 0) return m_.value(Op::OpBitcast, real_type_, {bits});
    return m_.value(Op::OpCompositeExtract, real_type_, {m_.value(Op::OpBitcast, halves_type_, {bits}), 0});
  }

  Id as_bits(Id real) {
    if (halves_type_ == 0) return m_.value(Op::OpBitcast, bits_type(type_of(batch_.format)), {real});
    const Id both = m_.value(Op::OpCompositeConstruct, halves_type_, {real, real});
    return m_.value(Op::OpBitwiseAnd, m_.word_type, {m_.value(Op::OpBitcast, m_.word_type, {both}), m_.word(0xffff)});
  }

  Id carried(Type type, Id bits) { return is_real(type) ? as_real(bits) : bits; }
  Id bits_of(Type type, Id value) { return is_real(type) ? as_bits(value) : value; }

  Id constant_bits(Type type, Encoding bits) {
    if (type.width != 64) return m_.word(low(bits));
    return m_.constant(m_.pair_type, {m_.word(low(bits)), m_.word(high(bits))}, Op::OpConstantComposite);
  }

  Id visible_constant(const Step& step) {
    if (!is_real(step.type)) return constant_bits(step.type, step.bits);
    return m_.constant(real_type_,
                       step.type.width == 64 ? Words{low(step.bits), high(step.bits)} : Words{low(step.bits)});
  }

  Id drivers_constant(const Step& step) {
    const bool is_hidden = step.action == Action::hidden;
    if (is_hidden && is_real(step.type) && step.type.width == 32) return stage_.hidden_single(low(step.bits));
    const auto word = [&](uint32_t bits) { return is_hidden ? stage_.hidden_word(bits) : m_.specialized_word(bits); };
    Id bits = word(low(step.bits));
    if (step.type.width == 64) bits = m_.value(Op::OpCompositeConstruct, m_.pair_type, {bits, word(high(step.bits))});
    return carried(step.type, bits);
  }

  Id bit_operation(const Step& step, Id input) {
    const bool flips = step.action == Action::flip;
    if (!step.is_native) {
      const Words operands{bits_of(step.type, input), constant_bits(step.type, step.bits)};
      return carried(step.type, m_.value(flips ? Op::OpBitwiseXor : Op::OpBitwiseAnd, bits_type(step.type), operands));
    }
    const Id real = is_real(step.type) ? input : as_real(input);
    const Id result =
        flips ? m_.value(Op::OpFNegate, real_type_, {real}) : m_.extended(GLSLstd450FAbs, real_type_, {real});
    return is_real(step.type) ? result : as_bits(result);
  }

  Id marker_call(const Step& step, Words arguments) {
    const auto is_word_flag = [&](Type type) { return type == flag_type && !batch_.has_bool_flags; };
    Words types;
    for (const Type type : operand_types(*step.marker)) {
      if (is_word_flag(type)) arguments[types.size()] = word_of_flag(arguments[types.size()]);
      types.push_back(is_word_flag(type) ? m_.word_type : carrier(type));
    }
    const Id result_type = is_word_flag(step.type) ? m_.word_type : carrier(step.type);
    Id& callee = functions_[step.marker_name()];
    if (callee == 0) callee = m_.import(step.marker_name(), result_type, types);
    arguments.insert(arguments.begin(), callee);
    const Id result = m_.value(Op::OpFunctionCall, result_type, arguments);
    return is_word_flag(step.type) ? m_.value(Op::OpINotEqual, m_.bool_type, {result, m_.word(0)}) : result;
  }

  Id selection(Type type, Words inputs) {
    if (carrier(type) == m_.pair_type)
      inputs[0] = m_.value(Op::OpCompositeConstruct, bool_pair_type_, {inputs[0], inputs[0]});
    return m_.value(Op::OpSelect, carrier(type), inputs);
  }

  Id recast(Type from, Type to, Id input) {
    const Id bits = bits_of(from, input);
    if (from.width != 64) return carried(to, bits);
    return m_.value(Op::OpBitwiseXor, m_.word_type, {component(bits, 0), component(bits, 1)});
  }

  Id computed(const MarkerProgram& program, const Step& step, const Words& inputs) {
    switch (step.action) {
      case Action::operand:
        return carried(step.type, step.type.width == 64 ? slots_.at(step.bits) : component(slots_.at(step.bits), 0));
      case Action::constant: return visible_constant(step);
      case Action::hidden:
      case Action::specialized: return drivers_constant(step);
      case Action::marker: return marker_call(step, inputs);
      case Action::flip:
      case Action::mask: return bit_operation(step, inputs[0]);
      case Action::select: return selection(step.type, inputs);
      case Action::copy: return inputs[0];
      case Action::recast: return recast(program.steps[step.inputs[0]].type, step.type, inputs[0]);
      case Action::combine:
        return m_.value(Op::OpIAdd, m_.word_type,
                        {m_.value(Op::OpIMul, m_.word_type, {inputs[0], m_.word(hash_factor)}), inputs[1]});
    }
    return 0;
  }

  Id shared_call(const MarkerProgram& program, const Step& step, Words arguments) {
    Words types;
    for (const size_t input : step.inputs) types.push_back(carrier(program.steps[input].type));
    Id& callee = functions_["around " + (step.marker != nullptr ? step.marker_name() : std::to_string(types[0]))];
    if (callee == 0)
      callee =
          m_.function(carrier(step.type), types, [&](const Words& given) { return computed(program, step, given); });
    arguments.insert(arguments.begin(), callee);
    return m_.value(Op::OpFunctionCall, carrier(step.type), arguments);
  }

  Id routed(const MarkerProgram& program, const Step& step, const Words& values) {
    Words inputs;
    for (const size_t input : step.inputs) inputs.push_back(values[input]);
    const Id type = carrier(step.type);
    const Id variable = step.in_variable ? m_.local(type) : 0;
    const auto compute = [&] {
      const Id value = step.route == Route::call ? shared_call(program, step, inputs) : computed(program, step, inputs);
      if (step.in_variable) m_.act(Op::OpStore, {variable, value});
      return value;
    };
    const auto latest = [&](Id value) { return step.in_variable ? m_.value(Op::OpLoad, type, {variable}) : value; };
    if (step.route == Route::direct || step.route == Route::call) return latest(compute());

    const Id kept = inputs[step.kept];
    const Id phi_type = step.in_variable ? 0 : type;
    if (step.in_variable) m_.act(Op::OpStore, {variable, kept});
    if (step.route == Route::branch) return latest(m_.branch(values[step.guard], phi_type, compute, kept));
    return latest(m_.loop(values[step.guard], phi_type, kept, [&](Id before) {
      inputs[step.kept] = latest(before);
      return compute();
    }));
  }

  Id result_of(const MarkerProgram& program) {
    Words values;
    for (const Step& step : program.steps) values.push_back(routed(program, step, values));
    const Type type = program.steps.back().type;
    const Id bits = type == flag_type ? word_of_flag(values.back()) : bits_of(type, values.back());
    return type.width == 64 ? bits : m_.value(Op::OpCompositeConstruct, m_.pair_type, {bits, m_.word(0)});
  }

  const Batch& batch_;
  ModuleBuilder m_;
  Stage stage_;
  Id bool_pair_type_ = 0;
  Id real_type_ = 0;
  Id halves_type_ = 0;
  std::array<Id, slot_of_again + 1> slots_{};
  std::map<std::string, Id> functions_;
};

}  // namespace

Shaders write_shaders(const Batch& batch, bool is_fragment) {
  ShaderWriter writer(batch, is_fragment);
  return {writer.main_module(), is_fragment ? writer.vertex_module() : Words{}};
}

}  // namespace divscale::judge::programs
