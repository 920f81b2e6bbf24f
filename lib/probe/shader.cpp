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

bool is_mesh_or_task(divscale_stage stage) { return stage == DIVSCALE_STAGE_TASK || stage == DIVSCALE_STAGE_MESH; }

// A minimal module, for an editor to add to. Mesh and task shaders need SPIR-V 1.4.
Words skeleton_for(divscale_stage stage) {
  Words words = {spv::MagicNumber, is_mesh_or_task(stage) ? 0x10400U : 0x10300U, 0, 2, 0};
  append(words, Op::OpCapability, {word(spv::Capability::Shader)});
  append(words, Op::OpMemoryModel, {word(spv::AddressingModel::Logical), word(spv::MemoryModel::GLSL450)});
  append(words, Op::OpTypeBool, {1});
  return words;
}

class ShaderBuilder {
 public:
  explicit ShaderBuilder(divscale_stage stage) : stage_(stage) {}

  void declare(unsigned width, profile::Controls controls) {
    if (width != 32) add_capability(width == 16 ? spv::Capability::Float16 : spv::Capability::Float64);
    if (controls != 0) add_extension(profile::controls_extension);
    for (const profile::ControlRow& row : profile::control_rows) {
      if ((controls & row.control) == 0) continue;
      add_capability(row.capability);
      add_mode(row.mode, std::array{width});
    }
  }

  void run(std::span<const Trial* const> trials, uint32_t canary) {
    const Id lane = lane_below(word(trials.front()->expected.size()));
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

  // Hands each triangle's number down to the stage that is measured. PrimitiveId would be simpler, but lavapipe 22
  // restarts it within a long draw.
  void pass_lane_on() {
    const bool is_first = stage_ == DIVSCALE_STAGE_VERTEX;
    const Id lane = is_first ? out_.value(Op::OpUDiv, uint_, {lane_index(), editor_.uint_constant(3)}) : lane_index();
    const Id output = is_first
                          ? varying(spv::StorageClass::Output, uint_)
                          : varying_of_vertex(spv::StorageClass::Output, 1, read(spv::BuiltIn::InvocationId, uint_));
    out_.statement(Op::OpStore, {output, lane});
    if (is_first) set_position(single(0), single(0));
  }

  Words finish() {
    complete_stage();
    Words operands = spirv::encode_string("main");
    operands.insert(operands.end(), interface_.begin(), interface_.end());
    append(editor_.section(Section::EntryPoints), Op::OpEntryPoint,
           {word(profile::stage_rows[static_cast<size_t>(stage_)].model), main_}, operands);
    return *editor_.finish();
  }

 private:
  // Declares and writes what Vulkan requires of the stage, and ends the function. No stage after the vertex shader
  // draws anything.
  void complete_stage() {
    using Mode = spv::ExecutionMode;
    const Id zero = is_mesh_or_task(stage_) ? editor_.uint_constant(0) : 0;
    if (stage_ == DIVSCALE_STAGE_COMPUTE || is_mesh_or_task(stage_))
      add_mode(Mode::LocalSize, std::array{lanes_in_row, 1U, 1U});
    if (is_mesh_or_task(stage_)) {
      add_capability(spv::Capability::MeshShadingEXT);
      add_extension("SPV_EXT_mesh_shader");
    }
    switch (stage_) {
      case DIVSCALE_STAGE_FRAGMENT: add_mode(Mode::OriginUpperLeft); break;
      case DIVSCALE_STAGE_TESSELLATION_CONTROL:
        add_capability(spv::Capability::Tessellation);
        add_mode(Mode::OutputVertices, std::array{1U});
        set_levels(spv::BuiltIn::TessLevelOuter, 4);
        set_levels(spv::BuiltIn::TessLevelInner, 2);
        break;
      case DIVSCALE_STAGE_TESSELLATION_EVALUATION:
        add_capability(spv::Capability::Tessellation);
        for (const Mode mode : {Mode::Triangles, Mode::SpacingEqual, Mode::VertexOrderCcw}) add_mode(mode);
        set_position(single(0), single(0));
        break;
      case DIVSCALE_STAGE_GEOMETRY:
        add_capability(spv::Capability::Geometry);
        for (const Mode mode : {Mode::Triangles, Mode::OutputTriangleStrip}) add_mode(mode);
        add_mode(Mode::Invocations, std::array{1U});
        add_mode(Mode::OutputVertices, std::array{3U});  // with room for less than a triangle, lavapipe crashes
        set_position(single(0), single(0));
        out_.statement(Op::OpEmitVertex, {});
        break;
      case DIVSCALE_STAGE_MESH:
        add_mode(Mode::OutputTrianglesEXT);
        for (const Mode mode : {Mode::OutputVertices, Mode::OutputPrimitivesEXT}) add_mode(mode, std::array{3U});
        out_.statement(Op::OpSetMeshOutputsEXT, {zero, zero});
        break;
      case DIVSCALE_STAGE_TASK:
        // This ends the block, so the return needs another.
        out_.statement(Op::OpEmitMeshTasksEXT, {zero, zero, zero});
        out_.statement(Op::OpLabel, {editor_.new_id()});
        break;
      default: break;
    }
    out_.finish(0);
  }

  void set_levels(spv::BuiltIn which, uint32_t count) {
    const Id type = editor_.declare_type(Op::OpTypeArray, {editor_.float_type(32), editor_.uint_constant(count)});
    const Id levels = built_in(which, spv::StorageClass::Output, type);
    decorate(levels, spv::Decoration::Patch);
    out_.statement(Op::OpStore, {levels, out_.value(Op::OpCompositeConstruct, type, {}, Words(count, single(1)))});
  }

  void add_extension(std::string_view name) {
    append(editor_.section(Section::Extensions), Op::OpExtension, {}, spirv::encode_string(name));
  }

  void add_capability(spv::Capability capability) {
    append(editor_.section(Section::Capabilities), Op::OpCapability, {word(capability)});
  }

  void add_mode(spv::ExecutionMode mode, std::span<const spirv::Word> operands = {}) {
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
    // From SPIR-V 1.4 on, an entry point lists every variable that it uses.
    if (storage == spv::StorageClass::Input || storage == spv::StorageClass::Output || is_mesh_or_task(stage_))
      interface_.push_back(id);
    return id;
  }

  Id built_in(spv::BuiltIn which, spv::StorageClass storage, Id type) {
    const Id id = variable(storage, type);
    decorate(id, spv::Decoration::BuiltIn, {word(which)});
    return id;
  }

  Id read(spv::BuiltIn which, Id type) {
    return out_.value(Op::OpLoad, type, {built_in(which, spv::StorageClass::Input, type)});
  }

  Id varying(spv::StorageClass storage, Id type) {
    const Id id = variable(storage, type);
    decorate(id, spv::Decoration::Location, {0});
    return id;
  }

  Id varying_of_vertex(spv::StorageClass storage, uint32_t vertex_count, Id vertex) {
    const Id all =
        varying(storage, editor_.declare_type(Op::OpTypeArray, {uint_, editor_.uint_constant(vertex_count)}));
    return out_.value(Op::OpAccessChain, editor_.declare_type(Op::OpTypePointer, {word(storage), uint_}),
                      {all, vertex});
  }

  // A fragment shader also runs for helper pixels outside the viewport, which must not read past the buffer.
  Id lane_below(uint32_t count) {
    const Id lane = lane_index();
    return stage_ == DIVSCALE_STAGE_FRAGMENT ? out_.value(Op::OpUMod, uint_, {lane, editor_.uint_constant(count)})
                                             : lane;
  }

  Id lane_index() {
    if (stage_ == DIVSCALE_STAGE_VERTEX) return read(spv::BuiltIn::VertexIndex, uint_);
    if (stage_ == DIVSCALE_STAGE_COMPUTE || is_mesh_or_task(stage_)) {
      return out_.value(Op::OpCompositeExtract, uint_,
                        {read(spv::BuiltIn::GlobalInvocationId, editor_.vector_type(uint_, 3)), 0});
    }
    if (stage_ != DIVSCALE_STAGE_FRAGMENT) {
      const uint32_t most_vertices = stage_ == DIVSCALE_STAGE_GEOMETRY ? 3 : 32;
      return out_.value(Op::OpLoad, uint_,
                        {varying_of_vertex(spv::StorageClass::Input, most_vertices, editor_.uint_constant(0))});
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
  Words skeleton_ = skeleton_for(stage_);
  spirv::Module module_ = *spirv::Module::parse(skeleton_);
  spirv::Editor editor_{module_};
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

Words idle_shader(divscale_stage stage, divscale_stage measured) {
  ShaderBuilder builder(stage);
  if (stage == DIVSCALE_STAGE_VERTEX && measured == DIVSCALE_STAGE_FRAGMENT) {
    builder.cover_viewport();
  } else if (stage == DIVSCALE_STAGE_VERTEX || stage == DIVSCALE_STAGE_TESSELLATION_CONTROL) {
    builder.pass_lane_on();
  }
  return builder.finish();
}

}  // namespace divscale::probe
