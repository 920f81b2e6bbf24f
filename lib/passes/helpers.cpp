#include "passes/helpers.h"

#include "passes/device/choices.h"
#include "passes/device/opaque_zero.h"
#include "passes/modes.h"
#include "source_hash.h"
#include "spirv/types.h"

namespace divscale::passes {

using spirv::Id;
using spirv::Op;
using spirv::Shape;

namespace {

// Each constant divisor gets a helper of its own. Past this many, the size is not worth it.
constexpr size_t most_constant_divisors = 64;

// Ends each helper's name, so that one which another version left in a module is never taken for this version's.
constexpr std::string_view code_version("@" DIVSCALE_SOURCE_HASH, 9);

bool is_float_vector(const Shape& shape) { return shape.kind == Shape::Kind::Float && shape.components > 1; }

// The width of a scalar float, or else 0.
unsigned float_width_of(const Shape& shape) {
  return shape.kind == Shape::Kind::Float && shape.components == 1 ? shape.width : 0;
}

// Retypes a function on bits to use floats. `floats` has a width or 0 for each parameter, and then one for the result.
emit::Function on_floats(emit::Function function, const std::vector<unsigned>& floats) {
  const emit::Function on_bits = function;
  for (size_t i = 0; i < floats.size(); ++i) {
    if (floats[i] != 0)
      (i < function.parameters.size() ? function.parameters[i] : function.result) =
          softfloat::Format(floats[i]).float_type();
  }
  function.body = [on_bits, result = function.result](std::vector<emit::NodePtr> values) {
    for (size_t i = 0; i < values.size(); ++i) {
      if (is_float(values[i]->type)) values[i] = make(emit::Primitive::ToBits, on_bits.parameters[i], {values[i]});
    }
    const emit::NodePtr bits = on_bits.body(values);
    return is_float(result) ? make(emit::Primitive::ToFloat, result, {bits}) : bits;
  };
  return function;
}

}  // namespace

Helpers::Helpers(Context& context)
    : context_(context),
      editor_(context.editor()),
      writer_(editor_, ops::helper_prefix, code_version,
              {context.choices().device().fma_khr_widths, context.options().for_cross_compiler,
               [this](size_t global) { return variable_for(global); }}) {}

emit::Function Helpers::core_for(const Variant& variant) {
  context_.choices().note_use(variant);
  return function_for(variant);
}

Id Helpers::variable_for(size_t global) {
  Id& variable = variables_[global];
  if (variable == 0 && global == recipes::opaque_zero_global) variable = opaque_zero_variable(editor_, writer_);
  for (const unsigned width : float_widths) {
    if (variable == 0 && global == ops::denorm_global(width)) variable = context_.modes().denorm_variable(width);
    if (variable == 0 && global == ops::rounding_global(width)) variable = context_.modes().rounding_variable(width);
  }
  return variable;
}

std::span<const spirv::Word> Helpers::call(Id type, Id result, const Variant& variant,
                                           std::span<const Argument> arguments) {
  signature_.result = type;
  signature_.parameters.clear();
  std::array<Id, ops::most_operands> values{};
  for (const Argument& argument : arguments) {
    values[signature_.parameters.size()] = argument.value;
    signature_.parameters.push_back(argument.type);
  }
  const Id callee = function(variant, signature_);
  call_.clear();
  spirv::append(call_, Op::OpFunctionCall, {type, result, callee}, std::span(values).first(arguments.size()));
  return call_;
}

void Helpers::replace_with_call(spirv::Instruction site, const Variant& variant, std::span<const Argument> arguments) {
  editor_.replace(site, call(site.type(), site.result(), variant, arguments));
  editor_.drop_arithmetic_decorations(site.result());
}

Id Helpers::function(Variant variant, const Signature& signature) {
  if (variant.constant && variant.operation->gains_from != nullptr) {
    if (divisors_.size() < most_constant_divisors) divisors_.insert(*variant.constant);
    if (!divisors_.contains(*variant.constant)) variant.constant.reset();
  }

  // Naming every field makes a new one a compile error here.
  const auto& [denorms, roundings, switches, wider_denorms] = variant.modes;
  spirv::Word flags = 0;
  const auto add_flags = [&](auto... each) { ((flags = flags << 1 | (each ? 1 : 0)), ...); };
  add_flags(variant.constant.has_value(), variant.any_nan, variant.loses_specials, switches.ieee, switches.dx10_clamp,
            switches.fp16_ovfl);
  for (const auto& [is_flushed, is_number, is_finite] : variant.known) add_flags(is_flushed, is_number, is_finite);
  const uint64_t constant = variant.constant.value_or(0);
  question_.assign({variant.operation.index, variant.width, denorms.bits(), roundings.bits(), wider_denorms.bits(),
                    spirv::word(constant), spirv::word(constant >> 32), spirv::word(variant.method), variant.hidden,
                    variant.multiplied, variant.detail, flags, signature.result});
  question_.insert(question_.end(), signature.parameters.begin(), signature.parameters.end());
  Id& answer = answers_[question_];
  if (answer == 0) answer = adapt(core_for(variant), signature);
  return answer;
}

void Helpers::define(Id id, const Variant& variant, const Signature& signature, spirv::Instruction place) {
  write_adapter(id, core_for(variant), signature, place);
}

void Helpers::replace_inline(spirv::Instruction site, const Variant& variant, std::span<const Argument> arguments) {
  std::vector<unsigned> floats;
  for (const Argument& argument : arguments)
    floats.push_back(float_width_of(shape_of(context_.module(), argument.type)));
  floats.push_back(float_width_of(shape_of(context_.module(), site.type())));
  emit::Function function = on_floats(core_for(variant), floats);
  function.name += floats.back() != 0 ? " to a float" : " to bits";  // schedules are kept by name and parameters

  emit::FunctionWriter out(editor_);
  spirv::Words values;
  for (const auto& [value, type] : arguments)
    values.push_back(to_core(out, value, type, function.parameters[values.size()]));
  const Id result = writer_.write_inline(out, function, values, ops::inlined_name);
  out.replace(site, from_core(out, result, function.result, site.type()));
  editor_.drop_arithmetic_decorations(site.result());
}

Id Helpers::adapt(const emit::Function& core, const Signature& signature) {
  const spirv::Module& module = context_.module();
  const auto is_core_type = [&](Id type, emit::Type core_type) {
    const Shape shape = shape_of(module, type);
    return shape.kind != Shape::Kind::Float && type == writer_.type(core_type);
  };
  const std::vector<emit::Type>& core_parameters = core.parameters;
  if (is_core_type(signature.result, core.result) &&
      std::equal(signature.parameters.begin(), signature.parameters.end(), core_parameters.begin(),
                 core_parameters.end(), is_core_type)) {
    return writer_.function(core);
  }

  std::string name = core.name + '(';
  for (const Id type : signature.parameters) name += (name.back() == '(' ? "" : ",") + describe_type(module, type);
  name += ')' + describe_type(module, signature.result);
  if (core.relies_on_device) {
    if (const Id direct = without_adapter(core, name, signature)) return direct;
  }
  const auto [id, is_new] = writer_.declare(name, signature.result, signature.parameters);
  if (!is_new) return id;
  if (is_float_vector(shape_of(module, signature.parameters.front()))) {
    write_vector_adapter(id, core, signature);
  } else {
    write_adapter(id, core, signature);
  }
  return id;
}

// Builds the casts into the helper, or returns 0. Such code is so short that an adapter's call would slow compilation.
Id Helpers::without_adapter(emit::Function function, const std::string& name, const Signature& signature) {
  std::vector<unsigned> floats;
  for (size_t i = 0; i <= signature.parameters.size(); ++i) {
    const bool is_result = i == signature.parameters.size();
    const Id type = is_result ? signature.result : signature.parameters[i];
    const Shape shape = shape_of(context_.module(), type);
    floats.push_back(shape.is_pointer ? 0 : float_width_of(shape));
    if (floats.back() == 0 && type != writer_.type(is_result ? function.result : function.parameters[i])) return 0;
  }
  function.name = name;
  return writer_.function(on_floats(std::move(function), floats));
}

void Helpers::write_adapter(Id id, const emit::Function& core, const Signature& signature, spirv::Instruction place) {
  emit::FunctionWriter out(editor_, id, signature.result, signature.parameters);
  spirv::Words arguments;
  for (size_t i = 0; i < signature.parameters.size(); ++i) {
    arguments.push_back(to_core(out, out.parameter(i), signature.parameters[i], core.parameters[i]));
  }
  const Id callee = writer_.function(core);
  const Id result = out.value(Op::OpFunctionCall, writer_.type(core.result), {callee}, arguments);
  out.finish(from_core(out, result, core.result, signature.result), place);
}

// A scalar among the operands goes to every component.
void Helpers::write_vector_adapter(Id id, const emit::Function& core, const Signature& signature) {
  const Shape result = shape_of(context_.module(), signature.result);
  Signature scalar{result.component_type, {}};
  for (const Id type : signature.parameters)
    scalar.parameters.push_back(shape_of(context_.module(), type).component_type);
  const Id callee = adapt(core, scalar);

  emit::FunctionWriter out(editor_, id, signature.result, signature.parameters);
  spirv::Words components;
  for (spirv::Word component = 0; component < result.components; ++component) {
    spirv::Words arguments;
    for (size_t i = 0; i < scalar.parameters.size(); ++i) {
      arguments.push_back(scalar.parameters[i] == signature.parameters[i]
                              ? out.parameter(i)
                              : out.value(Op::OpCompositeExtract, scalar.parameters[i], {out.parameter(i), component}));
    }
    components.push_back(out.value(Op::OpFunctionCall, scalar.result, {callee}, arguments));
  }
  out.finish(out.value(Op::OpCompositeConstruct, signature.result, {}, components));
}

Id Helpers::to_core(emit::FunctionWriter& out, Id value, Id type, emit::Type core_type) {
  const Shape shape = shape_of(context_.module(), type);
  const Id wanted = writer_.type(core_type);
  if (shape.is_pointer) value = out.value(Op::OpLoad, shape.value_type, {value});
  if (shape.value_type == wanted) return value;
  if (core_type == emit::Type::Bool) return out.value(Op::OpINotEqual, wanted, {value, editor_.uint_constant(0)});
  warn_if_awkward(shape);
  if (shape.width == 64) return writer_.split(out, value);
  return shape.width == 16 ? out.widen_16(value, shape.value_type) : out.value(Op::OpBitcast, wanted, {value});
}

Id Helpers::from_core(emit::FunctionWriter& out, Id value, emit::Type core_type, Id type) {
  if (type == writer_.type(core_type)) return value;
  if (core_type == emit::Type::Bool) {
    return out.value(Op::OpSelect, type,
                     {value, editor_.declare_constant(Op::OpConstant, type, {1}),
                      editor_.declare_constant(Op::OpConstant, type, {0})});
  }
  const Shape shape = shape_of(context_.module(), type);
  warn_if_awkward(shape);
  if (shape.width == 64) return writer_.join(out, value, type);
  return shape.width == 16 ? out.narrow_16(value, type) : out.value(Op::OpBitcast, type, {value});
}

void Helpers::warn_if_awkward(const Shape& carrier) {
  if (!context_.options().for_cross_compiler || carrier.kind != Shape::Kind::Float || carrier.width == 32) return;
  context_.report().say(DIVSCALE_DIAGNOSTIC_AWKWARD_CARRIER,
                        carrier.width == 16
                            ? "naga cannot reach the bits of a half; keep halves in words, and compute with markers"
                            : "HLSL and MSL cannot reach the bits of a double, nor naga without Int64; keep doubles as "
                              "pairs of words, and compute with markers");
}

}  // namespace divscale::passes
