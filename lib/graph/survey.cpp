#include "graph/survey.h"

#include "graph/limits.h"
#include "graph/tables.h"
#include "ops/decode.h"
#include "spirv/decorations.h"
#include "spirv/newer.h"
#include "spirv/types.h"

namespace divscale::graph {
namespace {

// The words of an instruction that may name a function, though it is no call.
std::span<const Id> opaque_operands(Instruction instruction, spirv::Section section) {
  const Op opcode = instruction.opcode();
  if (const auto extended = instruction.as<spirv::ExtInst>()) return extended.arguments();
  const bool is_unknown_global =
      section == spirv::Section::Globals && instruction.result_index() == 0 && opcode != Op::OpLine;
  return is_unknown_global || opcode >= spirv::first_extension_opcode ? instruction.operands() : std::span<const Id>();
}

}  // namespace

bool is_native_arithmetic(const spirv::Module& module, const Callees& callees, Instruction instruction) {
  if (const auto call = instruction.as<spirv::Call>()) {
    const Callee& callee = callees.of(call);
    return callee.is_emitted() && callee.is_scalar && callee.operation->has(ops::Arithmetic) &&
           (callee.method == ops::Method::Controlled || callee.mode.denorm != Denorm::Preserve);
  }
  const std::optional<Operation> operation = ops::own_operation(module, instruction);
  return operation && (*operation)->has(ops::Arithmetic);
}

Survey::Survey(const spirv::Module& module, const Callees& callees)
    : module_(module),
      callees_(callees),
      summaries_(module.functions().size()),
      built_ins_(spirv::decorated_with(module, spv::Decoration::BuiltIn)),
      buffer_blocks_(spirv::decorated_with(module, spv::Decoration::BufferBlock)) {
  for (const spirv::EntryPoint entry : module.section(spirv::Section::EntryPoints).only<spirv::EntryPoint>()) {
    summaries_[module.index_of(*module.function(entry.function()))].is_entry_point = true;
  }
  const auto linked = spirv::decorated_with(module, spv::Decoration::LinkageAttributes);
  for (const spirv::Function& function : module.functions()) {
    Summary& summary = summaries_[module.index_of(function)];
    summary.parameters_may_alias = linked.contains(function.id);
    summary.is_visible = summary.is_entry_point || linked.contains(function.id);
    if (summary.is_entry_point || (summary.is_visible && !linked.at(function.id).is_import())) ++summary.uses;
    for (const spirv::Call call : function.calls) ++summaries_[module.index_of(*module.function(call.callee()))].uses;
  }
  count_other_uses();
  read_globals();
  order_functions();
  find_shared_functions();
}

// A mention from outside the function counts, in debug information or in an instruction that we do not know.
void Survey::count_other_uses() {
  Id inside = 0;
  for (const spirv::Section section : {spirv::Section::Globals, spirv::Section::Functions}) {
    if (section == spirv::Section::Functions && !module_.has_foreign_code()) return;
    for (const Instruction instruction : module_.section(section)) {
      if (instruction.opcode() == Op::OpFunction) inside = instruction.result();
      if (instruction.opcode() == Op::OpFunctionEnd) inside = 0;
      for (const Id id : opaque_operands(instruction, section)) {
        const spirv::Function* function = id != inside ? module_.function(id) : nullptr;
        if (function == nullptr) continue;
        Summary& summary = summaries_[module_.index_of(*function)];
        ++summary.uses;
        summary.is_visible |= inside != 0 && !instruction.as<spirv::ExtInst>();
      }
    }
  }
}

uint64_t Survey::private_bit(Id variable) const {
  const auto found = private_numbers_.find(variable);
  return found == private_numbers_.end() ? 0 : uint64_t{1} << found->second % 64;
}

spv::BuiltIn Survey::built_in(Id variable) const {
  const auto found = built_ins_.find(variable);
  return found == built_ins_.end() ? spv::BuiltIn::Max : static_cast<spv::BuiltIn>(found->second.argument() & 0xffff);
}

bool Survey::is_read_only(spirv::Variable variable) const {
  if (variable.is_in(spv::StorageClass::Input)) {
    const spv::BuiltIn which = built_in(variable.result());
    return which != spv::BuiltIn::HelperInvocation && which != spv::BuiltIn::RayTmaxKHR;
  }
  if (variable.is_in(spv::StorageClass::Uniform)) {
    const Id block = module_.pointer_type_of(variable.result()).pointee();
    return module_.definition(block).opcode() == Op::OpTypeStruct && !buffer_blocks_.contains(block);
  }
  return variable.is_in(spv::StorageClass::PushConstant);
}

void Survey::read_globals() {
  for (const Instruction global : module_.section(spirv::Section::Globals)) {
    if (global.as<spirv::Variable>().is_in(spv::StorageClass::Private)) {
      private_numbers_.emplace(global.result(), static_cast<unsigned>(private_numbers_.size()));
    } else if (const Layout found = layout_of(global); found.words != 0) {
      layouts_.resize(std::max(layouts_.size(), size_t{global.result()} + 1));
      layouts_[global.result()] = found;
    }
  }
}

Layout Survey::layout_of(Instruction declaration) const {
  const auto repeated = [&](Id element_type, uint64_t count, bool is_array) {
    const Layout element = layout(element_type);
    if (!element.is_scalar() || count < 2 || count > (is_array ? most_value_words / 2 : 4)) return Layout{};
    return Layout{is_array ? Layout::Kind::Array : element.kind, element.width,
                  static_cast<uint16_t>(count * element.words)};
  };
  if (const auto vector = declaration.as<spirv::VectorType>())
    return repeated(vector.component(), vector.count(), false);
  if (const auto array = declaration.as<spirv::ArrayType>()) {
    return repeated(array.element(), module_.constant_bits(array.length()).value_or(0), true);
  }
  if (declaration.opcode() == Op::OpTypeBool) return {Layout::Kind::Bool, 1, 1};
  const auto number = declaration.as<spirv::NumberType>();
  const bool is_float = number.is_ieee_float() && softfloat::is_float_width(number.width());
  if (!is_float && (number.opcode() != Op::OpTypeInt || number.width() > 64)) return {};
  return {is_float ? Layout::Kind::Float : Layout::Kind::Integer, static_cast<uint8_t>(number.width()),
          static_cast<uint16_t>(number.width() == 64 ? 2 : 1)};
}

// Summarises each function after all its callees. Any function left over is recursive, or calls one that is.
void Survey::order_functions() {
  const std::vector<spirv::Function>& functions = module_.functions();
  std::vector<size_t> waiting(functions.size());
  std::vector<std::pair<uint32_t, uint32_t>> calls;
  for (uint32_t caller = 0; caller < functions.size(); ++caller) {
    if (callees_.of(functions[caller].id).is_marker()) continue;
    for (const spirv::Call call : functions[caller].calls) {
      if (const Callee& marker = callees_.of(call); marker.is_marker()) {
        summaries_[caller].markers[marker.operation.index] = true;
        continue;
      }
      const auto callee = static_cast<uint32_t>(module_.index_of(*module_.function(call.callee())));
      calls.emplace_back(callee, caller);
      ++waiting[caller];
      ++summaries_[callee].calls;
      note_aliasing(call);
    }
  }
  Lists callers;
  callers.assign(functions.size(), [&](auto add) {
    for (const auto& [callee, caller] : calls) add(callee, caller);
  });

  std::vector<size_t>& order = callers_first_;
  for (size_t index = 0; index < functions.size(); ++index) {
    if (waiting[index] == 0) order.push_back(index);
  }
  for (size_t done = 0; done < order.size(); ++done) {
    summarise(functions[order[done]]);
    for (const uint32_t caller : callers[static_cast<uint32_t>(order[done])]) {
      if (--waiting[caller] == 0) order.push_back(caller);
    }
  }
  for (size_t index = 0; index < functions.size(); ++index) {
    if (waiting[index] == 0) continue;
    summaries_[index].privates = ~uint64_t{0};
    summaries_[index].reaches_marker = true;
    order.push_back(index);
  }
  std::reverse(order.begin(), order.end());
}

void Survey::find_shared_functions() {
  for (const size_t index : callers_first_) {
    Summary& caller = summaries_[index];
    caller.is_shared |= caller.calls + (caller.is_visible ? 1 : 0) > 1;
    for (const spirv::Call call : module_.functions()[index].calls) {
      summaries_[module_.index_of(*module_.function(call.callee()))].is_shared |= caller.is_shared;
    }
  }
}

// Pointer parameters are known not to alias only if every call passes distinct variables.
void Survey::note_aliasing(spirv::Call call) {
  bool may_alias = false;
  arguments_.clear();
  for (const Id argument : call.arguments()) {
    const Instruction definition = module_.definition(argument);
    if (definition.opcode() == Op::OpVariable) {
      arguments_.push_back(argument);
    } else {
      may_alias |= !definition || module_.definition(definition.type()).opcode() == Op::OpTypePointer;
    }
  }
  std::sort(arguments_.begin(), arguments_.end());
  may_alias |= std::adjacent_find(arguments_.begin(), arguments_.end()) != arguments_.end();
  if (may_alias) summaries_[module_.index_of(*module_.function(call.callee()))].parameters_may_alias = true;
}

void Survey::summarise(const spirv::Function& function) {
  const Callee& callee = callees_.of(function.id);
  if (callee.is_marker()) return;
  Summary& own = summaries_[module_.index_of(function)];
  own.is_inlinable = own.calls != 0 && function.has_body && callee.kind == Callee::Kind::Ordinary;
  if (!function.has_body) own.privates = ~uint64_t{0};
  if (own.calls != 0) scan_body(function, own);
  for (const spirv::Call call : function.calls) {
    if (callees_.of(call).is_marker()) continue;
    const Summary& inner = summary(*module_.function(call.callee()));
    own.privates |= inner.privates;
    own.markers |= inner.markers;
    own.may_forward |= inner.may_forward;
    if (!inner.is_inlinable) continue;
    own.instructions += inner.instructions;
    own.depth = std::max(own.depth, inner.depth + 1);
  }
  own.reaches_marker = own.markers.any();
  own.may_forward |= own.markers[ops::div_fixup.index];
  // A function that may hold a whole division is fused in its own body, so it is not read in place of its calls.
  const bool is_whole = own.markers[ops::div_scale.index] && own.markers[ops::div_fixup.index];
  own.is_inlinable &= !is_whole && own.instructions <= most_inlined_instructions && own.depth < deepest_inlining;
}

bool Survey::jumps_back(spirv::Branch branch) const {
  bool found = false;
  if (!branch || never_repeats(module_, branch)) return found;
  branch.for_each_target(layout(module_.type_of(branch.condition())).component_words(), [&](Id target) {
    const Instruction label = module_.definition(target);
    found |= !label || label.data() < branch.data();
  });
  return found;
}

void Survey::scan_body(const spirv::Function& function, Summary& summary) {
  for (const Instruction instruction : function.instructions) {
    const Op opcode = instruction.opcode();
    if (opcode == Op::OpLine || opcode == Op::OpNoLine || module_.is_debug_info(instruction)) continue;
    // A long instruction counts as several, since each operand may become a node.
    summary.instructions += 1 + instruction.size() / 8;
    summary.may_forward |= is_native_arithmetic(module_, callees_, instruction);
    if (jumps_back(instruction.as<spirv::Branch>())) summary.is_inlinable = false;
    if (private_numbers_.empty()) continue;
    for (const Id id : id_operands(instruction)) {
      if (module_.definition(id).opcode() == Op::OpVariable) summary.privates |= private_bit(id);
    }
  }
}

}  // namespace divscale::graph
