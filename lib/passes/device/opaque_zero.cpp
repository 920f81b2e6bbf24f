#include "passes/device/opaque_zero.h"

#include <set>

#include "passes/entry_variable.h"
#include "recipes/opaque_zero.h"
#include "spirv/decorations.h"
#include "spirv/types.h"

namespace divscale::passes {
namespace {

using spirv::Id;
using spirv::Op;
using spirv::word;

// An input that each stage has with no capability of its own, and that no pipeline fixes.
std::optional<spv::BuiltIn> source_for(spirv::EntryPoint entry) {
  using Model = spv::ExecutionModel;
  const auto is_among = [&](Model first, Model last) {
    return entry.model() >= word(first) && entry.model() <= word(last);
  };
  if (entry.model() == word(Model::Vertex)) return spv::BuiltIn::VertexIndex;
  if (entry.model() == word(Model::Fragment)) return spv::BuiltIn::FragCoord;
  if (is_among(Model::TessellationControl, Model::Geometry)) return spv::BuiltIn::PrimitiveId;
  if (is_among(Model::RayGenerationKHR, Model::CallableKHR)) return spv::BuiltIn::LaunchIdKHR;
  const bool has_workgroups = entry.model() == word(Model::GLCompute) || is_among(Model::TaskNV, Model::MeshNV) ||
                              is_among(Model::TaskEXT, Model::MeshEXT);
  return has_workgroups ? std::optional(spv::BuiltIn::WorkgroupId) : std::nullopt;
}

class Inputs {
 public:
  explicit Inputs(const spirv::Module& module)
      : module_(module), built_ins_(decorated_with(module, spv::Decoration::BuiltIn)) {}

  // An entry point may not have two variables for one built-in. 0 if it has none.
  Id find(spirv::EntryPoint entry, spv::BuiltIn which) const {
    for (const Id variable : entry.variables()) {
      const auto found = built_ins_.find(variable);
      if (found != built_ins_.end() && found->second.argument() == word(which) &&
          module_.get<spirv::Variable>(variable).is_in(spv::StorageClass::Input))
        return variable;
    }
    return 0;
  }

  spirv::Shape shape(Id variable) const { return shape_of(module_, module_.pointer_type_of(variable).pointee()); }

 private:
  const spirv::Module& module_;
  std::unordered_map<Id, spirv::Decorate> built_ins_;
};

}  // namespace

bool has_opaque_zero(const spirv::Module& module) {
  std::set<spirv::Word> in_blocks;
  for (const auto member : module.section(spirv::Section::Annotations).only<spirv::MemberDecorate>()) {
    if (member.is(spv::Decoration::BuiltIn)) in_blocks.insert(member.argument());
  }
  const Inputs inputs(module);
  std::set<Id> functions;
  for (const spirv::EntryPoint entry : module.section(spirv::Section::EntryPoints).only<spirv::EntryPoint>()) {
    const std::optional<spv::BuiltIn> which = source_for(entry);
    if (!which || in_blocks.contains(word(*which)) || !functions.insert(entry.function()).second) return false;
    const Id own = inputs.find(entry, *which);
    if ((own != 0 && inputs.shape(own).width != 32) || entry.size() + 8 > spirv::longest_instruction) return false;
  }
  return !functions.empty();
}

Id opaque_zero_variable(spirv::Editor& editor, emit::SpirvWriter& writer) {
  const Inputs inputs(editor.module());
  return entry_variable(editor, "divscale.zero", 0, [&](spirv::EntryPoint entry, emit::FunctionWriter& out) {
    const spv::BuiltIn which = source_for(entry).value_or(spv::BuiltIn::Max);
    Id variable = inputs.find(entry, which);
    spirv::Shape shape = inputs.shape(variable);
    if (variable == 0) {
      const bool is_place = which == spv::BuiltIn::FragCoord;
      shape.value_type = shape.component_type = is_place ? editor.float_type(32) : editor.uint_type();
      if (which != spv::BuiltIn::VertexIndex && which != spv::BuiltIn::PrimitiveId)
        shape.value_type = editor.vector_type(shape.component_type, is_place ? 4 : 3);
      variable = editor.built_in_variable(entry, which, shape.value_type);
    }
    Id value = out.value(Op::OpLoad, shape.value_type, {variable});
    if (shape.value_type != shape.component_type)
      value = out.value(Op::OpCompositeExtract, shape.component_type, {value, 0});
    if (shape.component_type != editor.uint_type()) value = out.value(Op::OpBitcast, editor.uint_type(), {value});
    return writer.write_inline(out, recipes::opaque_zero(), {&value, 1}, {});
  });
}

}  // namespace divscale::passes
