#include "passes/float_controls/run_writer.h"

#include <numeric>

#include "passes/helpers.h"
#include "spirv/types.h"

namespace divscale::passes::float_controls {

using spirv::Words;
using Kind = Run::Value::Kind;

namespace {

Words pick(const Words& ids, const std::vector<size_t>& indices) {
  Words picked;
  for (const size_t index : indices) picked.push_back(ids[index]);
  return picked;
}

Words ids_of(const Run& run) {
  Words ids;
  for (const Run::Value& value : run.values()) ids.push_back(value.id);
  return ids;
}

bool may_contract(ops::Operation operation) {
  using enum ops::Magnitude;
  constexpr std::array contracting = {Sum, Product, ProductSum, Quotient};
  return std::count(contracting.begin(), contracting.end(), operation->magnitude) != 0;
}

}  // namespace

RunWriter::RunWriter(Context& context)
    : context_(context),
      module_(context.module()),
      editor_(context.editor()),
      uses_(count_uses(module_)),
      last_stores_(find_last_stores(module_)) {
  for (const Instruction annotation : module_.section(spirv::Section::Annotations)) {
    if (const auto group = annotation.as<spirv::GroupDecorate>()) {
      otherwise_decorated_.insert(group.targets().begin(), group.targets().end());
    } else {
      const bool is_arithmetic = annotation.as<spirv::Decorate>().is_of_arithmetic();
      (is_arithmetic ? arithmetic_decorated_ : otherwise_decorated_).insert(annotation.operand(0));
    }
  }
}

bool RunWriter::can_move(Id id, bool is_covered) const {
  return !otherwise_decorated_.contains(id) && (is_covered || !arithmetic_decorated_.contains(id));
}

void RunWriter::outline(const Run& run) {
  const Interface interface = interface_of(run);
  write_call(run, interface, write_guarded(run, interface, write_careful(run, interface)));
}

// The last value counts as read, so that there always is one.
RunWriter::Interface RunWriter::interface_of(const Run& run) {
  const spirv::Word* const first_function = module_.section(spirv::Section::Functions).begin().at;
  Interface interface;
  Words output_types;
  for (size_t i = 0; i < run.values().size(); ++i) {
    const Run::Value& value = run.values()[i];
    if (value.kind == Kind::Outside) {
      if (module_.definition(value.id).data() < first_function) continue;
      interface.inputs.push_back(i);
      interface.input_types.push_back(module_.type_of(value.id));
    } else if (uses_[value.id] > value.uses_inside || i + 1 == run.values().size()) {
      interface.outputs.push_back(i);
      output_types.push_back(value.instruction.type());
    }
  }
  interface.result_type = editor_.declare_type(Op::OpTypeStruct, {}, output_types);
  return interface;
}

Id RunWriter::write_careful(const Run& run, const Interface& interface) {
  const Id id = editor_.new_id();
  editor_.set_name(id, std::string(ops::helper_prefix).append(ops::careful_run_name));
  emit::FunctionWriter out(editor_, id, interface.result_type, interface.input_types);
  const Words ids = write_values(out, run, interface, false);
  out.finish(out.value(Op::OpCompositeConstruct, interface.result_type, {}, pick(ids, interface.outputs)));
  return id;
}

Id RunWriter::write_guarded(const Run& run, const Interface& interface, Id careful) {
  const Id id = editor_.new_id();
  editor_.set_name(id, std::string(ops::helper_prefix).append(ops::guarded_run_name));
  emit::FunctionWriter out(editor_, id, interface.result_type, interface.input_types);
  const Words ids = write_values(out, run, interface, true);
  const Id usual = out.value(Op::OpCompositeConstruct, interface.result_type, {}, pick(ids, interface.outputs));
  const Id header = out.open_rare_branch(write_guards(out, run, ids));
  const Id rare = out.value(Op::OpFunctionCall, interface.result_type, {careful}, pick(ids, interface.inputs));
  out.finish(out.close_rare_branch(interface.result_type, header, rare, usual));
  return id;
}

Words RunWriter::write_values(emit::FunctionWriter& out, const Run& run, const Interface& interface, bool natively) {
  Words ids = ids_of(run);
  for (size_t i = 0; i < interface.inputs.size(); ++i) ids[interface.inputs[i]] = out.parameter(i);
  for (size_t i = 0; i < ids.size(); ++i) {
    const Run::Value& value = run.values()[i];
    if (value.kind != Kind::Outside) ids[i] = write_value(out, value, pick(ids, value.operands), natively);
  }
  return ids;
}

Id RunWriter::write_value(emit::FunctionWriter& out, const Run::Value& value, const Words& operands, bool natively) {
  const Id type = value.instruction.type();
  if (value.kind == Kind::Copy) return operands[0];
  if (value.kind == Kind::Component) return out.value(Op::OpCompositeExtract, type, {operands[0], value.component});
  // Both functions must give the same bits, so a vague operation takes its helper in both. That has no branch.
  if (value.covered && (!natively || value.kind != Kind::Native || value.covered->variant.operation->has(ops::Vague))) {
    Signature signature{type, {}};
    for (const Argument& argument : value.covered->arguments) signature.parameters.push_back(argument.type);
    return out.value(Op::OpFunctionCall, type, {context_.helpers().function(value.covered->variant, signature)},
                     operands);
  }
  const Id id = out.value(value.instruction.opcode(), type, {}, with_operands(value.instruction, operands));
  if (!value.covered) return id;
  // As in the careful function, or a result would depend on whether another value's guard fired.
  context_.helpers().writer().keep_as_written(id, may_contract(value.covered->variant.operation),
                                              shape_of(module_, type).width,
                                              shape_of(module_, value.covered->arguments[0].type).width);
  return id;
}

// Values that were written long ago come first, and none before its operands. In a loop, a driver can then hoist the
// start of the chain of guards.
std::vector<size_t> RunWriter::oldest_first(const Run& run) const {
  std::vector<uint32_t> written;
  for (const Run::Value& value : run.values()) {
    uint32_t latest = value.kind == Kind::Outside ? written_at(module_, last_stores_, value.id) : 0;
    for (const size_t operand : value.operands) latest = std::max(latest, written[operand]);
    written.push_back(latest);
  }
  std::vector<size_t> order(written.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](size_t a, size_t b) { return written[a] < written[b]; });
  return order;
}

Id RunWriter::write_guards(emit::FunctionWriter& out, const Run& run, const Words& ids) {
  emit::SpirvWriter& writer = context_.helpers().writer();
  Id fired = editor_.declare_constant(Op::OpConstantFalse, editor_.bool_type(), {});
  for (const size_t i : oldest_first(run)) {
    const spirv::Shape shape = shape_of(module_, module_.type_of(run.values()[i].id));
    for (const Guard guard : run.values()[i].guards) {
      const Id function = writer.function(function_for(guard, softfloat::Format(shape.width == 64 ? 64 : 32)));
      for (spirv::Word component = 0; component < shape.components; ++component) {
        const Id scalar = shape.components == 1
                              ? ids[i]
                              : out.value(Op::OpCompositeExtract, shape.component_type, {ids[i], component});
        fired = out.value(Op::OpFunctionCall, editor_.bool_type(), {function, scalar, fired});
      }
    }
  }
  return fired;
}

void RunWriter::write_call(const Run& run, const Interface& interface, Id function) {
  Words words;
  const Id results = editor_.new_id();
  spirv::append(words, Op::OpFunctionCall, {interface.result_type, results, function},
                pick(ids_of(run), interface.inputs));
  spirv::Word member = 0;
  for (size_t i = 0; i < run.values().size(); ++i) {
    const Run::Value& value = run.values()[i];
    if (member < interface.outputs.size() && interface.outputs[member] == i) {
      spirv::append(words, Op::OpCompositeExtract, {value.instruction.type(), value.id, results, member++});
      editor_.replace(value.instruction, {});
      editor_.drop_arithmetic_decorations(value.id);
    } else if (value.kind != Kind::Outside) {
      editor_.remove(value.instruction);
    }
  }
  for (const Instruction store : run.stores()) {
    spirv::append(words, Op::OpStore, {}, store.operands());
    editor_.remove(store);
  }
  editor_.replace(run.last(), words);
}

}  // namespace divscale::passes::float_controls
