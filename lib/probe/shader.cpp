#include "probe/shader.h"

#include <bit>

#include "emit/function_writer.h"
#include "emit/spirv_writer.h"
#include "recipes/opaque_zero.h"

namespace divscale::probe {
namespace {

using spirv::append;
using spirv::Id;
using spirv::Op;
using spirv::Section;
using spirv::word;
using spirv::Words;

constexpr uint32_t words_in_case = 2 * std::tuple_size_v<Case>;
constexpr uint32_t checksum_factor = 0x9e3779b1;  // odd, so that any single wrong word changes the checksum

// A minimal module, for an editor to add to.
const spirv::Module& skeleton() {
  static const auto* const module = [] {
    auto* words = new Words{spv::MagicNumber, 0x10300, 0, 2, 0};
    append(*words, Op::OpCapability, {word(spv::Capability::Shader)});
    append(*words, Op::OpMemoryModel, {word(spv::AddressingModel::Logical), word(spv::MemoryModel::GLSL450)});
    append(*words, Op::OpTypeBool, {1});
    return new spirv::Module(*spirv::Module::parse(*words));
  }();
  return *module;
}

class ShaderBuilder {
 public:
  explicit ShaderBuilder(divscale_stage stage) : stage_(stage) {}

  void declare(unsigned width, profile::Controls controls) {
    if (width != 32) add_capability(width == 16 ? spv::Capability::Float16 : spv::Capability::Float64);
    if (controls != 0)
      append(editor_.section(Section::Extensions), Op::OpExtension, {},
             spirv::encode_string(profile::controls_extension));
    for (const profile::ControlRow& row : profile::control_rows) {
      if ((controls & row.control) == 0) continue;
      add_capability(row.capability);
      add_mode(row.mode, std::array{width});
    }
  }

  void run(std::span<const Trial* const> trials, uint32_t canary) {
    const Id lane = lane_index();
    const Id input = buffer(0);
    const Id output = buffer(1);
    Id checksum = editor_.uint_constant(canary);
    const auto summed = [&](Id value) {
      const Id scaled = out_.value(Op::OpIMul, uint_, {checksum, editor_.uint_constant(checksum_factor)});
      checksum = out_.value(Op::OpIAdd, uint_, {scaled, value});
      return value;
    };
    const auto load = [&](Id first, uint32_t offset) {
      return summed(out_.value(Op::OpLoad, uint_, {element(input, first, offset)}));
    };
    const Id first_input = out_.value(Op::OpIMul, uint_, {summed(lane), editor_.uint_constant(words_in_case)});
    const Id zero = load(editor_.uint_constant(0), 0);
    const Id opaque_zero = variable(spv::StorageClass::Private, uint_);
    emit::SpirvWriter writer(editor_, "", "", {.variable_for_global = [=](size_t /*index*/) { return opaque_zero; }});
    out_.statement(Op::OpStore, {opaque_zero, writer.write_inline(out_, recipes::opaque_zero(), {&lane, 1}, {})});
    Words arguments;
    for (uint32_t i = 0; i < std::tuple_size_v<Case>; ++i) {
      const emit::Type type = trials.front()->function.parameters[i];
      const Id low = load(first_input, 1 + 2 * i);
      const Id high = load(first_input, 2 + 2 * i);
      arguments.push_back(
          type == emit::Type::Pair ? out_.value(Op::OpCompositeConstruct, writer.type(type), {low, high}) : low);
    }
    arguments.push_back(zero);

    const Id first_output = out_.value(Op::OpIMul, uint_, {lane, editor_.uint_constant(word(trials.size() + 1))});
    for (uint32_t i = 0; i < trials.size(); ++i) {
      // Each trial gets its own zero, so that a driver cannot share code between trials.
      arguments.back() = out_.value(Op::OpIMul, uint_, {arguments.back(), zero});
      const Id digest = out_.value(Op::OpFunctionCall, uint_, {writer.function(trials[i]->function)}, arguments);
      out_.statement(Op::OpStore, {element(output, first_output, i), summed(digest)});
    }
    out_.statement(Op::OpStore, {element(output, first_output, word(trials.size())), checksum});
    if (stage_ == DIVSCALE_STAGE_VERTEX) set_position(single(0), single(0));
  }

  void cover_viewport() {
    const Id vertex = lane_index();
    const auto coordinate = [&](uint32_t far_vertex) {
      const Id is_far = out_.value(Op::OpIEqual, editor_.bool_type(), {vertex, editor_.uint_constant(far_vertex)});
      return out_.value(Op::OpSelect, editor_.float_type(32), {is_far, single(3), single(-1)});
    };
    const Id x = coordinate(1);
    set_position(x, coordinate(2));
  }

  Words finish() {
    out_.finish(0);
    Words operands = spirv::encode_string("main");
    operands.insert(operands.end(), interface_.begin(), interface_.end());
    append(editor_.section(Section::EntryPoints), Op::OpEntryPoint,
           {word(profile::stage_models[static_cast<size_t>(stage_)]), main_}, operands);
    if (stage_ == DIVSCALE_STAGE_COMPUTE) add_mode(spv::ExecutionMode::LocalSize, std::array{lanes_in_row, 1U, 1U});
    if (stage_ == DIVSCALE_STAGE_FRAGMENT) add_mode(spv::ExecutionMode::OriginUpperLeft, {});
    return *editor_.finish();
  }

 private:
  void add_capability(spv::Capability capability) {
    append(editor_.section(Section::Capabilities), Op::OpCapability, {word(capability)});
  }

  void add_mode(spv::ExecutionMode mode, std::span<const spirv::Word> operands) {
    append(editor_.section(Section::ExecutionModes), Op::OpExecutionMode, {main_, word(mode)}, operands);
  }

  void decorate(Id target, spv::Decoration decoration, std::initializer_list<spirv::Word> operands = {}) {
    append(editor_.section(Section::Annotations), Op::OpDecorate, {target, word(decoration)}, operands);
  }

  Id single(float value) {
    return editor_.declare_constant(Op::OpConstant, editor_.float_type(32), {std::bit_cast<spirv::Word>(value)});
  }

  Id variable(spv::StorageClass storage, Id type) {
    const Id pointer_type = editor_.declare_type(Op::OpTypePointer, {word(storage), type});
    const Id id = editor_.new_id();
    append(editor_.section(Section::Globals), Op::OpVariable, {pointer_type, id, word(storage)});
    return id;
  }

  Id built_in(spv::BuiltIn which, spv::StorageClass storage, Id type) {
    decorate(interface_.emplace_back(variable(storage, type)), spv::Decoration::BuiltIn, {word(which)});
    return interface_.back();
  }

  Id read(spv::BuiltIn which, Id type) {
    return out_.value(Op::OpLoad, type, {built_in(which, spv::StorageClass::Input, type)});
  }

  Id lane_index() {
    if (stage_ == DIVSCALE_STAGE_VERTEX) return read(spv::BuiltIn::VertexIndex, uint_);
    if (stage_ == DIVSCALE_STAGE_COMPUTE) {
      return out_.value(Op::OpCompositeExtract, uint_,
                        {read(spv::BuiltIn::GlobalInvocationId, editor_.vector_type(uint_, 3)), 0});
    }
    const Id place = read(spv::BuiltIn::FragCoord, editor_.vector_type(editor_.float_type(32), 4));
    const Id pixel = out_.value(Op::OpConvertFToU, editor_.vector_type(uint_, 4), {place});
    const Id row = out_.value(Op::OpCompositeExtract, uint_, {pixel, 1});
    const Id row_start = out_.value(Op::OpIMul, uint_, {row, editor_.uint_constant(lanes_in_row)});
    return out_.value(Op::OpIAdd, uint_, {row_start, out_.value(Op::OpCompositeExtract, uint_, {pixel, 0})});
  }

  void set_position(Id x, Id y) {
    const Id type = editor_.vector_type(editor_.float_type(32), 4);
    out_.statement(Op::OpStore, {built_in(spv::BuiltIn::Position, spv::StorageClass::Output, type),
                                 out_.value(Op::OpCompositeConstruct, type, {x, y, single(0), single(1)})});
  }

  Id buffer(uint32_t binding) {
    const Id array = editor_.declare_type(Op::OpTypeRuntimeArray, {uint_});
    const Id block = editor_.declare_type(Op::OpTypeStruct, {array});
    const Id id = variable(spv::StorageClass::StorageBuffer, block);
    decorate(id, spv::Decoration::DescriptorSet, {0});
    decorate(id, spv::Decoration::Binding, {binding});
    if (binding != 0) return id;
    decorate(array, spv::Decoration::ArrayStride, {sizeof(uint32_t)});
    decorate(block, spv::Decoration::Block);
    append(editor_.section(Section::Annotations), Op::OpMemberDecorate, {block, 0, word(spv::Decoration::Offset), 0});
    return id;
  }

  Id element(Id buffer, Id first, uint32_t offset) {
    const Id type = editor_.declare_type(Op::OpTypePointer, {word(spv::StorageClass::StorageBuffer), uint_});
    const Id index = out_.value(Op::OpIAdd, uint_, {first, editor_.uint_constant(offset)});
    return out_.value(Op::OpAccessChain, type, {buffer, editor_.uint_constant(0), index});
  }

  divscale_stage stage_;
  spirv::Editor editor_{skeleton()};
  Id uint_ = editor_.uint_type();
  Id main_ = editor_.new_id();
  emit::FunctionWriter out_{editor_, main_, editor_.declare_type(Op::OpTypeVoid, {}), {}};
  Words interface_;
};

}  // namespace

Words input_for(std::span<const Case> cases) {
  Words words = {0};
  for (const Case& x : cases) {
    for (const uint64_t operand : x) words.insert(words.end(), {word(operand), word(operand >> 32)});
  }
  return words;
}

Words trial_shader(profile::Environment environment, unsigned width, std::span<const Trial* const> trials,
                   uint32_t canary) {
  ShaderBuilder builder(environment.stage);
  builder.declare(width, environment.controls);
  builder.run(trials, canary);
  return builder.finish();
}

uint32_t checksum_of(uint32_t canary, uint32_t lane, std::span<const uint32_t> input,
                     std::span<const uint32_t> results) {
  uint32_t checksum = canary * checksum_factor + lane;
  for (const auto words : {input.first(1), input.subspan(1 + lane * words_in_case, words_in_case), results}) {
    for (const uint32_t value : words) checksum = checksum * checksum_factor + value;
  }
  return checksum;
}

Words idle_shader(divscale_stage stage) {
  ShaderBuilder builder(stage);
  if (stage == DIVSCALE_STAGE_VERTEX) builder.cover_viewport();
  return builder.finish();
}

}  // namespace divscale::probe
