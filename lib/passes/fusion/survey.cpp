#include "passes/fusion/survey.h"

#include "ops/native.h"
#include "passes/fusion/limits.h"
#include "passes/fusion/tables.h"
#include "spirv/decorations.h"

namespace divscale::passes::fusion {
namespace {

uint8_t markers_of(const Callee& callee) {
  if (callee.kind != Callee::Kind::Marker) return 0;
  if (callee.operation == ops::div_scale) return Summary::Any | Summary::Scale;
  return callee.operation == ops::div_fixup ? Summary::Any | Summary::Fixup : Summary::Any;
}

}  // namespace

bool is_native_step(const spirv::Module& module, const Callees& callees, Instruction instruction) {
  if (const auto call = instruction.as<spirv::Call>()) {
    const Callee& callee = callees.of(call);
    return callee.is_emitted() && callee.is_scalar && callee.operation->has(ops::Arithmetic) &&
           (callee.form == ops::Form::Controlled || callee.suffix != Denorm::Preserve);
  }
  const std::optional<Operation> operation = ops::native_operation(module, instruction);
  return operation && (*operation)->has(ops::Arithmetic);
}

Survey::Survey(const spirv::Module& module, const Callees& callees)
    : module_(module),
      callees_(callees),
      summaries_(module.functions().size()),
      built_ins_(spirv::decorated_with(module, spv::Decoration::BuiltIn)),
      buffer_blocks_(spirv::decorated_with(module, spv::Decoration::BufferBlock)) {
  for (const Instruction entry : module.section(spirv::Section::EntryPoints)) {
    if (entry.opcode() == Op::OpEntryPoint)
      summaries_[module.index_of(*module.function(entry[2]))].is_entry_point = true;
  }
  const auto linked = spirv::decorated_with(module, spv::Decoration::LinkageAttributes);
  for (const spirv::Function& function : module.functions()) {
    Summary& summary = summaries_[module.index_of(function)];
    summary.parameters_may_alias = linked.contains(function.id);
    summary.is_visible = summary.is_entry_point || linked.contains(function.id);
  }
  read_globals();
  order_functions();
  find_shared_functions();
}

uint64_t Survey::private_bit(Id variable) const {
  const auto found = private_numbers_.find(variable);
  return found == private_numbers_.end() ? 0 : uint64_t{1} << found->second % 64;
}

spv::BuiltIn Survey::built_in(Id variable) const {
  const auto found = built_ins_.find(variable);
  return found == built_ins_.end() ? spv::BuiltIn::Max : static_cast<spv::BuiltIn>(found->second[3] & 0xffff);
}

bool Survey::is_read_only(Instruction variable) const {
  const Word storage = variable[3];
  if (storage == spirv::word(spv::StorageClass::Input))
    return built_in(variable[2]) != spv::BuiltIn::HelperInvocation && built_in(variable[2]) != spv::BuiltIn::RayTmaxKHR;
  if (storage == spirv::word(spv::StorageClass::Uniform)) {
    const Instruction block = module_.definition(module_.definition(variable[1])[3]);
    return block.opcode() == Op::OpTypeStruct && !buffer_blocks_.contains(block[1]);
  }
  return storage == spirv::word(spv::StorageClass::PushConstant);
}

void Survey::read_globals() {
  for (const Instruction global : module_.section(spirv::Section::Globals)) {
    if (global.opcode() == Op::OpVariable && global[3] == spirv::word(spv::StorageClass::Private)) {
      private_numbers_.emplace(global[2], static_cast<unsigned>(private_numbers_.size()));
    } else if (const Layout found = layout_of(global); found.words != 0) {
      if (global[1] >= layouts_.size()) layouts_.resize(size_t{global[1]} + 1);
      layouts_[global[1]] = found;
    }
  }
}

Layout Survey::layout_of(Instruction declaration) const {
  const auto scalar = [&](Layout::Kind kind) {
    const Word width = declaration[2];
    if (width > 64) return Layout{};
    return Layout{kind, static_cast<uint8_t>(width), static_cast<uint16_t>(width == 64 ? 2 : 1)};
  };
  const auto repeated = [&](uint64_t count, bool is_array) {
    const Layout element = layout(declaration[2]);
    if (!element.is_scalar() || count < 2 || count > (is_array ? most_value_words / 2 : 4)) return Layout{};
    return Layout{is_array ? Layout::Kind::Array : element.kind, element.width,
                  static_cast<uint16_t>(count * element.words)};
  };
  switch (declaration.opcode()) {
    case Op::OpTypeBool: return {Layout::Kind::Bool, 1, 1};
    case Op::OpTypeInt: return scalar(Layout::Kind::Integer);
    // A further operand names an encoding other than IEEE 754's.
    case Op::OpTypeFloat:
      return declaration.size() == 3 && is_float_width(declaration[2]) ? scalar(Layout::Kind::Float) : Layout{};
    case Op::OpTypeVector: return repeated(declaration[3], false);
    case Op::OpTypeArray: return repeated(module_.constant_bits(declaration[3]).value_or(0), true);
    default: return {};
  }
}

// Summarises each function once all its callees are done. What is left then is recursive, or calls what is.
void Survey::order_functions() {
  const std::vector<spirv::Function>& functions = module_.functions();
  std::vector<size_t> waiting(functions.size());
  std::vector<std::pair<uint32_t, uint32_t>> calls;
  for (uint32_t caller = 0; caller < functions.size(); ++caller) {
    if (callees_.of(functions[caller].id).is_marker()) continue;
    for (const spirv::Call call : functions[caller].calls) {
      summaries_[caller].markers |= markers_of(callees_.of(call));
      if (callees_.of(call).is_marker()) continue;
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
    summaries_[index].markers |= Summary::Any;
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

// Parameters are known to be apart only where every call passes variables, each once.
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
    own.has_native_step |= inner.has_native_step;
    if (!inner.is_inlinable) continue;
    own.instructions += inner.instructions;
    own.depth = std::max(own.depth, inner.depth + 1);
  }
  // A function that may hold a whole sequence is fused once, in itself.
  const bool is_whole = (own.markers & Summary::Scale) != 0 && (own.markers & Summary::Fixup) != 0;
  own.is_inlinable &= !is_whole && own.instructions <= most_inlined_instructions && own.depth < deepest_inlining;
}

bool Survey::jumps_back(Instruction instruction) const {
  const Op opcode = instruction.opcode();
  if (opcode != Op::OpBranch && opcode != Op::OpBranchConditional && opcode != Op::OpSwitch) return false;
  const bool has_long_cases = opcode == Op::OpSwitch && layout(module_.type_of(instruction[1])).words == 2;
  const size_t stride = opcode != Op::OpSwitch ? 1 : 2 + static_cast<size_t>(has_long_cases);
  const size_t end = opcode == Op::OpBranchConditional ? 4 : instruction.size();
  for (size_t at = opcode == Op::OpBranch ? 1 : 2; at < end; at += stride) {
    const Instruction label = module_.definition(instruction[at]);
    if (!label || label.data() < instruction.data()) return true;
  }
  return false;
}

void Survey::scan_body(const spirv::Function& function, Summary& summary) {
  for (const Instruction instruction : function.instructions) {
    const Op opcode = instruction.opcode();
    if (opcode == Op::OpLine || opcode == Op::OpNoLine || module_.is_debug_info(instruction)) continue;
    // A long instruction counts as several, since each operand may become a node.
    summary.instructions += 1 + instruction.size() / 8;
    summary.has_native_step |= is_native_step(module_, callees_, instruction);
    if (jumps_back(instruction)) summary.is_inlinable = false;
    if (private_numbers_.empty()) continue;
    for (const Id id : instruction.from(1)) {
      if (module_.definition(id).opcode() == Op::OpVariable) summary.privates |= private_bit(id);
    }
  }
}

}  // namespace divscale::passes::fusion
