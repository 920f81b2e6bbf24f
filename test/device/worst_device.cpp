#include "worst_device.h"

#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>
#include <map>
#include <set>
#include <spirv-tools/linker.hpp>
#include <spirv-tools/optimizer.hpp>
#include <stdexcept>

#include "poison.h"

namespace divscale::judge {
namespace {

using spv::Op;

constexpr size_t header_size = 5;

const std::map<Op, std::string> core_models{
    {Op::OpFAdd, "add"},
    {Op::OpFSub, "subtract"},
    {Op::OpFMul, "multiply"},
    {Op::OpFDiv, "divide"},
    {Op::OpFNegate, "negate"},
    {Op::OpFConvert, "convert"},
    {Op::OpConvertUToF, "from_unsigned"},
    {Op::OpConvertSToF, "from_signed"},
    {Op::OpConvertFToU, "to_unsigned"},
    {Op::OpConvertFToS, "to_signed"},
    {Op::OpFOrdEqual, "equal"},
    {Op::OpFUnordEqual, "equal"},
    {Op::OpFOrdNotEqual, "not_equal"},
    {Op::OpFUnordNotEqual, "not_equal"},
    {Op::OpFOrdLessThan, "less"},
    {Op::OpFUnordLessThan, "less"},
    {Op::OpFOrdGreaterThan, "greater"},
    {Op::OpFUnordGreaterThan, "greater"},
    {Op::OpFOrdLessThanEqual, "less_equal"},
    {Op::OpFUnordLessThanEqual, "less_equal"},
    {Op::OpFOrdGreaterThanEqual, "greater_equal"},
    {Op::OpFUnordGreaterThanEqual, "greater_equal"},
    {Op::OpShiftLeftLogical, "shift_left"},
    {Op::OpShiftRightLogical, "shift_right"},
    {Op::OpShiftRightArithmetic, "shift_right_signed"},
    {Op::OpUDiv, "divide_unsigned"},
    {Op::OpUMod, "modulo_unsigned"},
};

const std::map<uint32_t, std::string> extended_models{
    {GLSLstd450Fma, "fma"},
    {GLSLstd450FAbs, "abs"},
    {GLSLstd450Floor, "floor"},
    {GLSLstd450Ceil, "ceil"},
    {GLSLstd450Trunc, "trunc"},
    {GLSLstd450RoundEven, "round_even"},
    {GLSLstd450Sqrt, "sqrt"},
    {GLSLstd450InverseSqrt, "inverse_sqrt"},
    {GLSLstd450FMin, "min"},
    {GLSLstd450FMax, "max"},
    {GLSLstd450NMin, "min"},
    {GLSLstd450NMax, "max"},
    {GLSLstd450PackDouble2x32, "pack_double"},
    {GLSLstd450UnpackDouble2x32, "unpack_double"},
};

// What Vulkan promises to leave a float's bits alone.
const std::set<Op> moves{Op::OpLoad,    Op::OpStore,      Op::OpSelect,           Op::OpPhi,
                         Op::OpBitcast, Op::OpCopyObject, Op::OpCompositeExtract, Op::OpCompositeConstruct,
                         Op::OpUndef};

std::vector<Instruction> parse_instructions(const spvtools::Context& context, const Words& module) {
  const auto on_instruction = [](void* list, const spv_parsed_instruction_t* parsed) {
    Words ids;
    for (const spv_parsed_operand_t& operand : std::span(parsed->operands, parsed->num_operands))
      if (operand.type == SPV_OPERAND_TYPE_ID) ids.push_back(parsed->words[operand.offset]);
    static_cast<std::vector<Instruction>*>(list)->push_back({static_cast<Op>(parsed->opcode), parsed->type_id,
                                                             parsed->result_id, ids,
                                                             Words(parsed->words, parsed->words + parsed->num_words)});
    return SPV_SUCCESS;
  };
  std::vector<Instruction> list;
  if (spvBinaryParse(context.CContext(), &list, module.data(), module.size(), nullptr, on_instruction, nullptr) !=
      SPV_SUCCESS)
    throw std::runtime_error("the linked module does not parse");
  return list;
}

// "worst_from_signed_32(u1;" is a model of "from_signed".
std::optional<std::string> model_name(const std::string& mangled) {
  const std::string prefix = "worst_";
  if (!mangled.starts_with(prefix)) return std::nullopt;
  const std::string name = mangled.substr(prefix.size(), mangled.find('(') - prefix.size());
  return name.substr(0, name.find_last_not_of("_0123456789") + 1);
}

class Rewriter {
 public:
  explicit Rewriter(std::vector<Instruction> list) : list_(std::move(list)) {
    for (const Instruction& instruction : list_) definitions_.emplace(instruction.result, instruction);
    for (const Instruction& instruction : list_) {
      if (instruction.opcode != Op::OpName) continue;
      if (const auto name = model_name(reinterpret_cast<const char*>(&instruction.words[2])))
        models_[{*name, definition(definition(instruction.ids[0]).ids[0]).ids}] = instruction.ids[0];
    }
  }

  // The first entry point is the module's, and takes over the built-in that the models read.
  Words rewrite(Words header) {
    const auto entry = std::find_if(list_.begin(), list_.end(), [](auto& i) { return i.opcode == Op::OpEntryPoint; });
    entry->words.insert(entry->words.end(), entry[1].ids.begin() + 1, entry[1].ids.end());
    Words words = std::move(header);
    rewrite_function(entry->ids[0], words[3]);
    for (Instruction& instruction : list_) {
      instruction.words[0] = static_cast<uint32_t>(instruction.words.size() << spv::WordCountShift) |
                             static_cast<uint32_t>(instruction.opcode);
      words.insert(words.end(), instruction.words.begin(), instruction.words.end());
    }
    return words;
  }

 private:
  const Instruction& definition(uint32_t id) const { return definitions_.at(id); }

  bool is_float(uint32_t type) const {
    if (type == 0) return false;
    const Instruction& declared = definition(type);
    return declared.opcode == Op::OpTypeFloat || (declared.opcode == Op::OpTypeVector && is_float(declared.ids[0]));
  }

  uint32_t function_named(const std::string& name) const { return models_.lower_bound({name, {}})->second; }

  void rewrite_function(uint32_t function, uint32_t& bound) {
    const auto with_opcode = [](Op opcode) { return [opcode](const Instruction& i) { return i.opcode == opcode; }; };
    const uint32_t take_poison = function_named("take_poison");
    const PoisonTools tools{definition(take_poison).type, bound++,
                            function_named("start"),      take_poison,
                            function_named("branch"),     function_named("store")};
    list_.insert(
        std::find_if(list_.begin(), list_.end(), with_opcode(Op::OpFunction)),
        {Op::OpConstantFalse, tools.bool_type, tools.false_constant, {}, {0, tools.bool_type, tools.false_constant}});

    const auto begin = std::find_if(list_.begin(), list_.end(), [&](auto& i) { return i.result == function; }) + 1;
    const auto end = std::find_if(begin, list_.end(), with_opcode(Op::OpFunctionEnd));
    for (Instruction& instruction : std::span(begin, end))
      if (!moves.contains(instruction.opcode)) rewrite_instruction(instruction);
    const std::vector<Instruction> body = follow_poison({begin, end}, definitions_, tools, bound);
    list_.insert(list_.erase(begin, end), body.begin(), body.end());
  }

  void rewrite_instruction(Instruction& instruction) {
    const bool is_extended = instruction.opcode == Op::OpExtInst;
    const Words arguments(instruction.ids.begin() + (is_extended ? 1 : 0), instruction.ids.end());
    Words signature{instruction.type};
    for (const uint32_t id : arguments) signature.push_back(definition(id).type);

    std::string name;
    if (is_extended && extended_models.contains(instruction.words[4])) name = extended_models.at(instruction.words[4]);
    if (core_models.contains(instruction.opcode)) name = core_models.at(instruction.opcode);
    if (name.empty() && std::none_of(signature.begin(), signature.end(), [&](uint32_t t) { return is_float(t); }))
      return;
    if (name.starts_with("shift") && definition(arguments[1]).opcode == Op::OpConstant &&
        definition(arguments[1]).words[3] < 32)
      return;

    const auto model = models_.find({name, signature});
    if (model == models_.end())
      throw std::runtime_error(
          "worst.comp has no model of opcode " + std::to_string(static_cast<uint32_t>(instruction.opcode)) +
          (is_extended ? ", instruction " + std::to_string(instruction.words[4]) : "") + " at these types");
    instruction.opcode = Op::OpFunctionCall;
    instruction.words = {0, instruction.type, instruction.result, model->second};
    instruction.words.insert(instruction.words.end(), arguments.begin(), arguments.end());
  }

  std::vector<Instruction> list_;
  std::map<uint32_t, Instruction> definitions_;
  std::map<std::pair<std::string, Words>, uint32_t> models_;  // by name, result type and parameter types
};

// The models need no mode, and SPIRV-Tools removes no dead code from a module that has this extension.
Words without_kept_specials(const spvtools::Context& context, const Words& module) {
  Words words(module.begin(), module.begin() + header_size);
  for (const Instruction& i : parse_instructions(context, module)) {
    const bool is_dropped =
        (i.opcode == Op::OpCapability && spv::Capability{i.words[1]} == spv::Capability::SignedZeroInfNanPreserve) ||
        (i.opcode == Op::OpExecutionMode &&
         spv::ExecutionMode{i.words[2]} == spv::ExecutionMode::SignedZeroInfNanPreserve) ||
        (i.opcode == Op::OpExtension &&
         std::string_view(reinterpret_cast<const char*>(&i.words[1])) == "SPV_KHR_float_controls");
    if (!is_dropped) words.insert(words.end(), i.words.begin(), i.words.end());
  }
  return words;
}

// None of these passes touches arithmetic.
Words as_one_function(const Words& module) {
  spvtools::Optimizer optimizer(SPV_ENV_VULKAN_1_1);
  Words inlined;
  if (!optimizer.RegisterPassesFromFlags({"--inline-entry-points-exhaustive", "--eliminate-dead-functions",
                                          "--private-to-local", "--ssa-rewrite", "--eliminate-dead-code-aggressive"}) ||
      !optimizer.Run(module.data(), module.size(), &inlined))
    throw std::runtime_error("cannot inline the module");
  return inlined;
}

}  // namespace

Words as_on_worst_device(const Words& module, std::span<const uint32_t> models) {
  spvtools::Context context(SPV_ENV_VULKAN_1_1);
  std::string message;
  context.SetMessageConsumer(
      [&](auto /*level*/, auto /*source*/, auto /*position*/, const char* text) { message = text; });
  Words linked;
  const Words inlined = as_one_function(without_kept_specials(context, module));
  if (spvtools::Link(context, {inlined, Words(models.begin(), models.end())}, &linked) != SPV_SUCCESS)
    throw std::runtime_error("cannot link the models: " + message);
  return Rewriter(parse_instructions(context, linked)).rewrite({linked.begin(), linked.begin() + header_size});
}

}  // namespace divscale::judge
