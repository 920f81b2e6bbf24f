#include "passes/float_controls/redirect.h"

#include "passes/float_controls/run_writer.h"
#include "passes/helpers.h"
#include "passes/passes.h"
#include "recipes/controlled.h"

namespace divscale::passes::float_controls {
namespace {

bool is_named(const Callee& callee, std::string_view name) {
  return callee.is_helper() && std::string_view(callee.name).substr(helper_prefix.size()) == name;
}

// The careful function of a guarded run, which has the same type and may stand for it. Of any other, the function
// itself.
Id without_guards(const Context& context, Id called) {
  const Module& module = context.module();
  if (!is_named(context.callees().of(called), guarded_run_name)) return called;
  for (const spirv::Call call : module.function(called)->calls) {
    const bool has_same_type = module.definition(call[3])[4] == module.definition(called)[4];
    if (has_same_type && is_named(context.callees().of(call[3]), careful_run_name)) return call[3];
  }
  return called;
}

// An optimizer may have made something else of it.
bool is_straight_line(const Module& module, const spirv::Function& function) {
  bool is_straight = true;
  for (const Instruction instruction : function.instructions) {
    const Op opcode = instruction.opcode();
    is_straight &= is_pure(module, instruction) || (opcode >= Op::OpFunction && opcode <= Op::OpFunctionCall) ||
                   opcode == Op::OpLabel || opcode == Op::OpReturnValue;
  }
  return is_straight;
}

}  // namespace

size_t Redirection::redirect(Instruction call) {
  if (!context_.callees().of(call[3]).is_helper()) return 0;
  const Target target = target_for(call[3]);
  if (target.function == 0) return 0;
  spirv::Words words;
  spirv::append(words, Op::OpFunctionCall, {call[1], call[2], target.function}, call.from(4));
  context_.editor().replace(call, words);
  return target.operations;
}

Redirection::Target Redirection::target_for(Id helper) {
  if (const auto found = targets_.find(helper); found != targets_.end()) return found->second;
  const Id careful = without_guards(context_, helper);
  const auto [found, is_new] = targets_.try_emplace(careful);
  if (is_new) {
    found->second = is_named(context_.callees().of(careful), careful_run_name)
                        ? exact_copy(*context_.module().function(careful))
                        : Target{exact_helper(careful), 1};
  }
  return targets_[helper] = found->second;
}

// The exact operation under the mode that a controlled helper has, or 0 if it is not this step's.
Id Redirection::exact_helper(Id controlled) {
  const Module& module = context_.module();
  const Callee& callee = context_.callees().of(controlled);
  if (callee.width == 0 || exact_step_for(callee.operation) != step_ ||
      !callee.name.starts_with(std::string(helper_prefix).append(recipes::controlled_prefix))) {
    return 0;
  }
  const Instruction type = module.definition(module.definition(controlled)[4]);
  const Signature signature{type[2], {type.from(3).begin(), type.from(3).end()}};
  const spirv::Shape shape = shape_of(module, signature.result);
  if (shape.kind != spirv::Shape::Kind::Float || shape.is_pointer || shape.width != callee.width ||
      signature.parameters != spirv::Words(recipes::operand_count(callee.operation), signature.result)) {
    return 0;
  }
  Request request{callee.operation, callee.width, callee.mode};
  if (callee.mode.bits == 0) request.modes = {ModeSet::preserve | ModeSet::flush};
  if (request.operation == recipes::Operation::Round) {
    request.operation =
        context_.options().round_ties_away ? recipes::Operation::RoundAway : recipes::Operation::RoundEven;
  }
  return context_.helpers().function(request, signature);
}

Redirection::Target Redirection::exact_copy(const spirv::Function& careful_run) {
  spirv::Editor& editor = context_.editor();
  if (!is_straight_line(context_.module(), careful_run)) return {};
  std::map<Id, Id> renamed;
  Target target;
  for (const spirv::Call call : careful_run.calls) {
    const Id exact = exact_helper(call[3]);
    if (exact == 0) continue;
    renamed[call[3]] = exact;
    ++target.operations;
  }
  if (target.operations == 0) return {};

  spirv::Words& functions = editor.section(spirv::Section::Functions);
  for (const Instruction instruction : careful_run.instructions) {
    const size_t start = functions.size();
    functions.insert(functions.end(), instruction.data(), instruction.data() + instruction.size());
    for (const Id& operand : instruction.as<spirv::Call>() ? instruction.operands() : id_operands(instruction)) {
      const auto found = renamed.find(operand);
      if (found != renamed.end()) functions[start + static_cast<size_t>(&operand - instruction.data())] = found->second;
    }
    if (instruction.result() != 0) {
      functions[start + instruction.result_index()] = renamed[instruction.result()] = editor.new_id();
    }
  }
  target.function = renamed[careful_run.id];
  editor.set_name(target.function, std::string(helper_prefix).append(careful_run_name));
  return target;
}

}  // namespace divscale::passes::float_controls
