#include "emit/spirv_writer.h"

#include "emit/bits.h"
#include "emit/schedule_cache.h"
#include "emit/spelling.h"
#include "spirv/newer.h"

namespace divscale::emit {

using spirv::Id;
using spirv::Op;

namespace {

// Negation is left out: it is exact anyway, and NoContraction stops NVIDIA from folding it into an operand modifier.
bool may_contract(Primitive primitive) {
  return primitive == Primitive::FloatAdd || primitive == Primitive::FloatSubtract ||
         primitive == Primitive::FloatMultiply || primitive == Primitive::FloatDivide || primitive == Primitive::Fma ||
         primitive == Primitive::Exp2 || primitive == Primitive::Log2;
}

unsigned float_width(Type type) {
  if (type == Type::Half) return 16;
  if (type == Type::Single) return 32;
  return type == Type::Double ? 64 : 0;
}

bool computes_floats(const Node& node) {
  return is_float(node.operands[0]->type) && node.primitive != Primitive::ToBits &&
         node.primitive != Primitive::FloatToWord && node.primitive != Primitive::FloatToSigned;
}

bool has_int64(const spirv::Module& module) {
  return module.has_capability(spv::Capability::Int64) || module.has_capability(spv::Capability::Int64Atomics);
}

// From four products of halves. Neither sum can overflow.
Function full_product() {
  return {"multiply_full", Type::Pair, {Type::Word, Type::Word}, [](const std::vector<NodePtr>& parameters) {
            const Uint a(parameters[0]);
            const Uint b(parameters[1]);
            const Uint middle = (a >> 16U) * (b & 0xffffU) + ((a & 0xffffU) * (b & 0xffffU) >> 16U);
            const Uint other = (a & 0xffffU) * (b >> 16U) + (middle & 0xffffU);
            return Bits(a * b, (a >> 16U) * (b >> 16U) + (middle >> 16U) + (other >> 16U)).node();
          }};
}

}  // namespace

class SpirvWriter::Body {
 public:
  Body(SpirvWriter& module, FunctionWriter& out, std::span<const Id> arguments, std::string_view float_name = {})
      : module_(module), editor_(module.editor_), out_(out), arguments_(arguments), float_name_(float_name) {}

  Id write(const Function& function) {
    relies_on_device_ = function.relies_on_device;
    const std::shared_ptr<const Schedule> schedule = shared_schedule(function);
    spirv::Words operands;
    for (const Line& line : schedule->lines) {
      operands.clear();
      for (const uint32_t operand : line.operands) operands.push_back(values_[operand]);
      values_.push_back(line.role == Line::Role::Value ? write(*line.node, operands) : start_arm(line, operands[0]));
    }
    return values_[schedule->result];
  }

 private:
  Id start_arm(const Line& line, Id operand) {
    if (line.role == Line::Role::Turns) return out_.turn(operand);
    return line.node->primitive == Primitive::Fork ? out_.open_fork(operand) : out_.open_rare_branch(operand);
  }

  Id write(const Node& node, const spirv::Words& operands) {
    if (node.primitive == Primitive::Constant) return module_.constant(node);
    const Id type = module_.type(node.type);
    switch (node.primitive) {
      case Primitive::Parameter: return arguments_[static_cast<size_t>(node.literal)];
      case Primitive::Global:
        return out_.value(Op::OpLoad, type, {module_.dialect_.variable_for_global(static_cast<size_t>(node.literal))});
      case Primitive::Call: return out_.value(Op::OpFunctionCall, type, {module_.function(*node.callee)}, operands);
      case Primitive::Branch: return out_.close_rare_branch(type, operands[0], operands[1], operands[2]);
      case Primitive::Fork: return out_.close_rare_branch(type, operands[0], operands[2], operands[1]);
      case Primitive::Low: return out_.value(Op::OpCompositeExtract, type, {operands[0], 0});
      case Primitive::High: return out_.value(Op::OpCompositeExtract, type, {operands[0], 1});
      default: break;
    }
    if (node.primitive == Primitive::ToFloat && node.type == Type::Half) return out_.narrow_16(operands[0], type);
    if (node.primitive == Primitive::ToBits && node.operands[0]->type == Type::Half) {
      return out_.widen_16(operands[0], module_.type(Type::Half));
    }
    if (node.primitive == Primitive::ToFloat && node.type == Type::Double) return module_.join(out_, operands[0], type);
    if (node.primitive == Primitive::ToBits && node.type == Type::Pair) return module_.split(out_, operands[0]);
    if (node.primitive == Primitive::MultiplyFull && module_.dialect_.for_cross_compiler)
      return out_.value(Op::OpFunctionCall, type, {module_.function(full_product())}, operands);
    Spelling spelling = spelling_of(node.primitive);
    if (node.primitive == Primitive::Fma && !relies_on_device_ &&
        (module_.dialect_.fma_khr_widths & float_width(node.type)) != 0)
      spelling.opcode = spirv::op_fma;
    const auto extended = static_cast<uint32_t>(spelling.extended);  // an int under Microsoft's ABI
    if (node.primitive == Primitive::SignedMin || node.primitive == Primitive::SignedMax)
      return write_signed(extended, type, operands);
    if (node.primitive == Primitive::PackHalves || node.primitive == Primitive::UnpackHalf)
      return write_packing(extended, type, operands);
    const Id result = spelling.opcode == Op::OpExtInst
                          ? out_.value(Op::OpExtInst, type, {editor_.glsl_import(), extended}, operands)
                          : out_.value(spelling.opcode, type, {}, operands);
    if (computes_floats(node)) name_as_ours(result);
    if (computes_floats(node) || (relies_on_device_ && (is_float(node.type) || is_float(node.operands[0]->type))))
      module_.keep_as_written(result, node, relies_on_device_);
    return result;
  }

  // The id makes each name unique, since SPIRV-Tools takes quadratic time over ids that share a name.
  Id name_as_ours(Id result) {
    if (!float_name_.empty()) editor_.set_name(result, std::string(float_name_) + '.' + std::to_string(result));
    return result;
  }

  // These instructions have their two floats in a vector.
  Id write_packing(uint32_t instruction, Id type, const spirv::Words& operands) {
    const Id pair_type = editor_.vector_type(module_.type(Type::Single), 2);
    const auto convert = [&](Id to, Id operand) {
      return name_as_ours(out_.value(Op::OpExtInst, to, {editor_.glsl_import(), instruction, operand}));
    };
    if (operands.size() == 2) return convert(type, out_.value(Op::OpCompositeConstruct, pair_type, {}, operands));
    return out_.value(Op::OpCompositeExtract, type, {convert(pair_type, operands[0]), 0});
  }

  // Casts to a signed type. SPIR-V allows an unsigned one, but SPIRV-Tools' folder and naga then compare as unsigned.
  Id write_signed(uint32_t instruction, Id word_type, const spirv::Words& operands) {
    const Id type = editor_.declare_type(Op::OpTypeInt, {32, 1});
    const Id a = out_.value(Op::OpBitcast, type, {operands[0]});
    const Id b = out_.value(Op::OpBitcast, type, {operands[1]});
    return out_.value(Op::OpBitcast, word_type,
                      {out_.value(Op::OpExtInst, type, {editor_.glsl_import(), instruction, a, b})});
  }

  SpirvWriter& module_;
  spirv::Editor& editor_;
  FunctionWriter& out_;
  std::span<const Id> arguments_;
  std::string_view float_name_;
  bool relies_on_device_ = false;
  std::vector<Id> values_;  // by line
};

SpirvWriter::SpirvWriter(spirv::Editor& editor, std::string_view prefix, std::string_view suffix, Dialect dialect)
    : editor_(editor), prefix_(prefix), suffix_(suffix), dialect_(std::move(dialect)) {
  if (editor.module().has_capability(spirv::capability_float_controls2)) strict_math_.emplace(editor.module());
  for (const spirv::Name named : editor.module().section(spirv::Section::Names).only<spirv::Name>()) {
    if (!named.name().starts_with(prefix)) continue;
    const spirv::Function* earlier = editor.module().function(named.target());
    if (earlier != nullptr && earlier->has_body && !editor.is_removed(earlier->id)) {
      functions_.try_emplace({named.name().string(), earlier->header().function_type()}, earlier->id);
    }
  }
}

std::pair<Id, bool> SpirvWriter::declare(const std::string& name, Id result_type, std::span<const Id> parameter_types) {
  const Id type = editor_.declare_type(Op::OpTypeFunction, {result_type}, parameter_types);
  const auto [found, is_new] = functions_.try_emplace({prefix_ + name + suffix_, type});
  if (is_new) {
    found->second = editor_.new_id();
    editor_.set_name(found->second, found->first.first);
  }
  return {found->second, is_new};
}

Id SpirvWriter::function(const Function& function) {
  const Id result_type = type(function.result);
  std::vector<Id> parameter_types;
  for (const Type parameter_type : function.parameters) parameter_types.push_back(type(parameter_type));

  const auto [id, is_new] = declare(function.name, result_type, parameter_types);
  if (!is_new) return id;
  FunctionWriter out(editor_, id, result_type, parameter_types);
  out.finish(Body(*this, out, out.parameters()).write(function));
  return id;
}

Id SpirvWriter::write_inline(FunctionWriter& out, const Function& function, std::span<const Id> arguments,
                             std::string_view name) {
  return Body(*this, out, arguments, name).write(function);
}

// Packing is the last resort: only GLSL has it, and Vulkan lets it flush.
Id SpirvWriter::split(FunctionWriter& out, Id value) {
  const Id pair = type(Type::Pair);
  if (!dialect_.for_cross_compiler) return out.value(Op::OpBitcast, pair, {value});
  if (!has_int64(editor_.module()))
    return out.value(Op::OpExtInst, pair, {editor_.glsl_import(), GLSLstd450UnpackDouble2x32, value});
  const Id long_type = editor_.declare_type(Op::OpTypeInt, {64, 0});
  const Id bits = out.value(Op::OpBitcast, long_type, {value});
  const Id low = out.value(Op::OpUConvert, type(Type::Word), {bits});
  const Id top = out.value(Op::OpShiftRightLogical, long_type, {bits, editor_.uint_constant(32)});
  return out.value(Op::OpCompositeConstruct, pair, {low, out.value(Op::OpUConvert, type(Type::Word), {top})});
}

Id SpirvWriter::join(FunctionWriter& out, Id pair, Id wide_type) {
  if (!dialect_.for_cross_compiler) return out.value(Op::OpBitcast, wide_type, {pair});
  if (!has_int64(editor_.module()))
    return out.value(Op::OpExtInst, wide_type, {editor_.glsl_import(), GLSLstd450PackDouble2x32, pair});
  const Id long_type = editor_.declare_type(Op::OpTypeInt, {64, 0});
  const auto widened = [&](spirv::Word index) {
    return out.value(Op::OpUConvert, long_type, {out.value(Op::OpCompositeExtract, type(Type::Word), {pair, index})});
  };
  const Id low = widened(0);
  const Id high = out.value(Op::OpShiftLeftLogical, long_type, {widened(1), editor_.uint_constant(32)});
  return out.value(Op::OpBitcast, wide_type, {out.value(Op::OpBitwiseOr, long_type, {low, high})});
}

Id SpirvWriter::type(Type type) {
  Id& known = types_[static_cast<size_t>(type)];
  return known != 0 ? known : known = declare(type);
}

Id SpirvWriter::declare(Type type) {
  switch (type) {
    case Type::Bool: return editor_.bool_type();
    case Type::Word: return editor_.uint_type();
    case Type::Pair: return editor_.vector_type(editor_.uint_type(), 2);
    case Type::Product:
      if (dialect_.for_cross_compiler) return declare(Type::Pair);
      return editor_.declare_type(Op::OpTypeStruct, {editor_.uint_type(), editor_.uint_type()});
    case Type::Half: return editor_.float_type(16);
    case Type::Single: return editor_.float_type(32);
    case Type::Double: return editor_.float_type(64);
  }
  return 0;
}

Id SpirvWriter::constant(const Node& node) {
  const Id id = type(node.type);
  const auto low = static_cast<spirv::Word>(node.literal);
  const auto high = static_cast<spirv::Word>(node.literal >> 32);
  switch (node.type) {
    case Type::Bool: return editor_.declare_constant(low != 0 ? Op::OpConstantTrue : Op::OpConstantFalse, id, {});
    case Type::Pair:
    case Type::Product:
      return editor_.declare_constant(Op::OpConstantComposite, id,
                                      {editor_.uint_constant(low), editor_.uint_constant(high)});
    case Type::Double: return editor_.declare_constant(Op::OpConstant, id, {low, high});
    default: return editor_.declare_constant(Op::OpConstant, id, {low});
  }
}

// SPV_KHR_float_controls2 forbids NoContraction beside its own defaults, and says the same with a mask. That goes on
// every float instruction, since the one of the shader's own that it stands for may have had one.
void SpirvWriter::keep_as_written(Id result, const Node& node, bool keeps_specials) {
  spirv::Words& annotations = editor_.section(spirv::Section::Annotations);
  if (strict_math_) {
    const spirv::Word mask =
        keeps_specials ? 0 : strict_math_->mask(float_width(node.type), float_width(node.operands[0]->type));
    spirv::append(annotations, Op::OpDecorate, {result, spirv::word(spv::Decoration::FPFastMathMode), mask});
  } else if (may_contract(node.primitive)) {
    spirv::append(annotations, Op::OpDecorate, {result, spirv::word(spv::Decoration::NoContraction)});
  }
}

}  // namespace divscale::emit
