#include "judge/programs/stage.h"

#include <bit>

#include "judge/checks/check.h"

namespace divscale::judge::programs {
namespace {

constexpr size_t most_varyings = 15;  // every device has sixteen locations, and the position may take one

Id built_in(ModuleBuilder& module, spv::BuiltIn which, Id type, spv::StorageClass storage = spv::StorageClass::Input) {
  const Id variable = module.global(storage, type);
  module.decorate(variable, spv::Decoration::BuiltIn, {number(which)});
  return variable;
}

Id varying_at(ModuleBuilder& module, size_t location, Id type, spv::StorageClass storage) {
  const Id variable = module.global(storage, type);
  module.decorate(variable, spv::Decoration::Location, {static_cast<uint32_t>(location)});
  module.decorate(variable, spv::Decoration::Flat);
  return variable;
}

}  // namespace

Stage::Stage(ModuleBuilder& module, bool is_fragment) : module_(module), is_fragment_(is_fragment) {
  const Id array_type = module_.type(Op::OpTypeRuntimeArray, {module_.pair_type});
  module_.decorate(array_type, spv::Decoration::ArrayStride, {sizeof(Encoding)});
  operands_ = buffer(0, array_type);
  results_ = buffer(1, array_type);
}

Id Stage::buffer(uint32_t binding, Id array_type) {
  const Id block = module_.type(Op::OpTypeStruct, {array_type});
  module_.decorate(block, spv::Decoration::BufferBlock);
  module_.decorate_first_member(block, spv::Decoration::Offset, {0});
  if (binding == 0) module_.decorate_first_member(block, spv::Decoration::NonWritable);
  const Id variable = module_.global(spv::StorageClass::Uniform, block);
  module_.decorate(variable, spv::Decoration::DescriptorSet, {0});
  module_.decorate(variable, spv::Decoration::Binding, {binding});
  return variable;
}

Id Stage::element(Id of_buffer, uint32_t per_lane, uint32_t index) {
  const Id first = module_.value(Op::OpIMul, module_.word_type, {lane_, module_.word(per_lane)});
  const Id place = module_.value(Op::OpIAdd, module_.word_type, {first, module_.word(index)});
  const Id pointer = module_.pointer(spv::StorageClass::Uniform, module_.pair_type);
  return module_.value(Op::OpAccessChain, pointer, {of_buffer, module_.word(0), place});
}

Id Stage::load_component(Id variable, Id of_type, uint32_t index) {
  const Id pointer = module_.pointer(spv::StorageClass::Input, of_type);
  return module_.value(Op::OpLoad, of_type,
                       {module_.value(Op::OpAccessChain, pointer, {variable, module_.word(index)})});
}

Id Stage::find_lane() {
  ModuleBuilder& m = module_;
  if (!is_fragment_) {
    const Id triple = m.type(Op::OpTypeVector, {m.word_type, 3});
    hidden_zero_ = load_component(built_in(m, spv::BuiltIn::LocalInvocationId, triple), m.word_type, 1);
    return load_component(built_in(m, spv::BuiltIn::GlobalInvocationId, triple), m.word_type, 0);
  }
  hidden_zero_ = hidden_word(0);
  const Id position = built_in(m, spv::BuiltIn::FragCoord, m.type(Op::OpTypeVector, {m.single_type, 4}));
  const Id x = m.value(Op::OpConvertFToU, m.word_type, {load_component(position, m.single_type, 0)});
  const Id y = m.value(Op::OpConvertFToU, m.word_type, {load_component(position, m.single_type, 1)});
  return m.value(Op::OpIAdd, m.word_type, {m.value(Op::OpIMul, m.word_type, {y, m.word(drawing_side)}), x});
}

Words Stage::module_around(const std::function<Id()>& body) {
  ModuleBuilder& m = module_;
  const auto run_case = [&] {
    const Id result = body();
    m.act(Op::OpStore, {element(results_, device::results_per_lane, 0), result});
    m.act(Op::OpStore,
          {element(results_, device::results_per_lane, 1), m.constant(m.pair_type, {}, Op::OpConstantNull)});
    return Id{0};
  };
  const Id main = m.function(m.void_type, {}, [&](const Words& /*parameters*/) {
    lane_ = find_lane();
    if (!is_fragment_) return run_case();
    // A drawing has more lanes than cases.
    const Id first = m.value(Op::OpIMul, m.word_type, {lane_, m.word(device::operands_per_lane)});
    const Id length = m.value(Op::OpArrayLength, m.word_type, {operands_, 0});
    return m.branch(m.value(Op::OpULessThan, m.bool_type, {first, length}), 0, run_case, 0);
  });
  return m.finish(is_fragment_ ? spv::ExecutionModel::Fragment : spv::ExecutionModel::GLCompute, main);
}

Id Stage::load_operand(uint32_t index) {
  return module_.value(Op::OpLoad, module_.pair_type, {element(operands_, device::operands_per_lane, index)});
}

Id Stage::load_uniform(uint32_t index) {
  return module_.value(Op::OpLoad, module_.pair_type, {element(operands_, 0, index)});
}

std::optional<Id> Stage::load_varying(uint32_t bits, bool is_float) {
  if (!is_fragment_) return std::nullopt;
  const Id type = is_float ? module_.single_type : module_.word_type;
  for (const Varying& known : varyings_)
    if (known.bits == bits && known.is_float == is_float) return module_.value(Op::OpLoad, type, {known.variable});
  if (varyings_.size() == most_varyings) return std::nullopt;
  varyings_.push_back({bits, is_float, varying_at(module_, varyings_.size(), type, spv::StorageClass::Input)});
  return module_.value(Op::OpLoad, type, {varyings_.back().variable});
}

Id Stage::hidden_word(uint32_t bits) {
  if (const auto varying = load_varying(bits, false)) return *varying;
  return module_.value(Op::OpBitwiseOr, module_.word_type, {module_.word(bits), hidden_zero_});
}

Id Stage::hidden_single(uint32_t bits) {
  // A float varying need not keep the others.
  if (f32.is_finite(bits) && !f32.is_subnormal(bits))
    if (const auto varying = load_varying(bits, true)) return *varying;
  return module_.value(Op::OpBitcast, module_.single_type, {hidden_word(bits)});
}

Words Stage::vertex_module() const {
  ModuleBuilder m;
  const Id main = m.function(m.void_type, {}, [&](const Words& /*parameters*/) {
    const auto single = [&](float value) { return m.constant(m.single_type, {std::bit_cast<uint32_t>(value)}); };
    const Id vertex = m.value(Op::OpLoad, m.word_type, {built_in(m, spv::BuiltIn::VertexIndex, m.word_type)});
    // As in cover.vert, the first triangle covers the viewport, and the others are points.
    const auto coordinate = [&](uint32_t far_vertex) {
      const Id is_far = m.value(Op::OpIEqual, m.bool_type, {vertex, m.word(far_vertex)});
      return m.value(Op::OpSelect, m.single_type, {is_far, single(3), single(-1)});
    };
    const Id vector = m.type(Op::OpTypeVector, {m.single_type, 4});
    const Id position = m.value(Op::OpCompositeConstruct, vector, {coordinate(1), coordinate(2), single(0), single(1)});
    m.act(Op::OpStore, {built_in(m, spv::BuiltIn::Position, vector, spv::StorageClass::Output), position});
    for (size_t i = 0; i < varyings_.size(); ++i) {
      const Id type = varyings_[i].is_float ? m.single_type : m.word_type;
      m.act(Op::OpStore, {varying_at(m, i, type, spv::StorageClass::Output), m.constant(type, {varyings_[i].bits})});
    }
    return Id{0};
  });
  return m.finish(spv::ExecutionModel::Vertex, main);
}

}  // namespace divscale::judge::programs
