#include "source_writer.h"

#include "emit/spelling.h"
#include "support/text.h"

namespace divscale::shader_headers {

using emit::Primitive;
using emit::Type;

std::string comma_separated(const std::vector<std::string>& items) {
  std::string list;
  for (const std::string& item : items) list += (list.empty() ? "" : ", ") + item;
  return list;
}

std::string SourceWriter::type(Type type) const {
  switch (type) {
    case Type::Bool: return "bool";
    case Type::Word: return "uint";
    case Type::Pair:
    case Type::Product: return language_ == Language::Glsl ? "uvec2" : "uint2";
    case Type::Half: return "float16_t";
    case Type::Single: return "float";
    case Type::Double: return "double";
  }
  return {};
}

// glslang passes a GLSL parameter by value only if it is const.
std::string SourceWriter::parameter(Type type, const std::string& name) const {
  return (language_ == Language::Glsl ? "const " : "") + this->type(type) + ' ' + name;
}

std::string SourceWriter::to_bits(Type float_type, const std::string& value) const {
  return float_type == Type::Double ? "unpackDouble2x32(" + value + ')' : spell(Primitive::ToBits, {value});
}

std::string SourceWriter::to_float(Type float_type, const std::string& bits) const {
  return float_type == Type::Double ? "packDouble2x32(" + bits + ')' : spell(Primitive::ToFloat, {bits});
}

std::string SourceWriter::spell(Primitive primitive, const std::vector<std::string>& operands) const {
  const emit::Spelling spelling = emit::spelling_of(primitive);
  const std::string_view pattern =
      language_ == Language::Hlsl && !spelling.hlsl.empty() ? spelling.hlsl : spelling.glsl;
  std::string text;
  for (size_t i = 0; i < pattern.size(); ++i) {
    text += pattern[i] == '$' ? operands.at(static_cast<size_t>(pattern[++i] - '0')) : std::string(1, pattern[i]);
  }
  return text;
}

std::string SourceWriter::literal(const emit::Node& node) const {
  if (node.type == Type::Bool) return node.literal != 0 ? "true" : "false";
  const auto word = [](uint64_t bits) { return "0x" + hexadecimal(bits & 0xffffffff) + 'u'; };
  const bool is_wide = node.type == Type::Pair || node.type == Type::Product || node.type == Type::Double;
  const std::string bits =
      is_wide ? spell(Primitive::MakePair, {word(node.literal), word(node.literal >> 32)}) : word(node.literal);
  return is_float(node.type) ? to_float(node.type, bits) : bits;
}

std::string SourceWriter::expression(const emit::Node& node, const std::vector<std::string>& operands) {
  switch (node.primitive) {
    case Primitive::Call: return function(*node.callee) + '(' + comma_separated(operands) + ')';
    case Primitive::ToFloat: return to_float(node.type, operands[0]);
    case Primitive::ToBits: return to_bits(node.operands[0]->type, operands[0]);
    default: return spell(node.primitive, operands);
  }
}

std::string SourceWriter::body(const emit::Schedule& schedule) {
  std::string text;
  size_t depth = 1;
  const auto write = [&](std::initializer_list<std::string_view> parts) {
    text.append(2 * depth, ' ');
    for (const std::string_view part : parts) text += part;
    text += '\n';
  };
  const auto end_arm = [&](const std::string& variable, const std::string& value, std::string_view closing) {
    write({variable, " = ", value, ";"});
    --depth;
    write({closing});
  };
  const std::string_view branch_hint = language_ == Language::Hlsl ? "[branch] " : "";

  std::vector<std::string> values;
  for (const emit::Line& line : schedule.lines) {
    const emit::Node& node = *line.node;
    std::vector<std::string> operands;
    for (const uint32_t operand : line.operands) operands.push_back(values[operand]);
    std::string value = 'v' + std::to_string(values.size());
    if (node.primitive == Primitive::Constant) {
      value = literal(node);
    } else if (node.primitive == Primitive::Parameter) {
      value = 'p' + std::to_string(node.literal);
    } else if (line.role == emit::Line::Role::Opens) {
      write({type(node.type), " ", value, node.primitive == Primitive::Branch ? " = " + operands[1] : "", ";"});
      write({branch_hint, "if (", operands[0], ") {"});
      ++depth;
    } else if (line.role == emit::Line::Role::Turns) {
      value = operands[0];
      end_arm(value, operands.back(), "} else {");
      ++depth;
    } else if (node.primitive == Primitive::Branch || node.primitive == Primitive::Fork) {
      value = operands[0];
      end_arm(value, node.primitive == Primitive::Fork ? operands.back() : operands[1], "}");
    } else {
      write(
          {is_float(node.type) ? "precise " : "", type(node.type), " ", value, " = ", expression(node, operands), ";"});
    }
    values.push_back(std::move(value));
  }
  write({"return ", values[schedule.result], ";"});
  return text;
}

std::string SourceWriter::function(const emit::Function& function) {
  std::string name = "divscale_impl_" + function.name;
  if (!written_.insert(name).second) return name;
  const std::string statements = body(emit::schedule(function));
  std::vector<std::string> parameters;
  for (const Type type : function.parameters)
    parameters.push_back(parameter(type, 'p' + std::to_string(parameters.size())));
  text_ += '\n' + type(function.result) + ' ' + name + '(' + comma_separated(parameters) + ") {\n" + statements + "}\n";
  return name;
}

}  // namespace divscale::shader_headers
