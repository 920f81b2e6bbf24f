#include "judge/programs/notation.h"

#include "judge/programs/draws.h"

namespace divscale::judge::programs {
namespace {

struct Misfit {};

class Parser {
 public:
  explicit Parser(const Format& format) : format_(format), real_(type_of(format)) {}

  void read(std::string_view text) {
    rest_ = text;
    previous_ = expression(real_);
  }

  const MarkerProgram& program() const { return program_; }

 private:
  // The type is for operands and constants, which have none of their own.
  size_t expression(Type wanted) {
    rest_.remove_prefix(rest_.find_first_not_of(" ,"));
    const std::string name(rest_.substr(0, rest_.find_first_of("(,)")));
    rest_.remove_prefix(name.size());
    if (!rest_.starts_with('(')) return leaf(name, wanted);
    rest_.remove_prefix(1);
    const size_t value = application(name, wanted);
    if (!rest_.starts_with(')')) throw std::logic_error("too many operands for " + name);
    rest_.remove_prefix(1);
    return value;
  }

  size_t argument(Type type) {
    const size_t value = expression(type);
    if (program_.steps[value].type != type) throw Misfit{};
    return value;
  }

  size_t leaf(const std::string& name, Type type) {
    if (name == "v") return previous_;
    constexpr std::array<std::string_view, 4> slots{"a", "b", "c", "again"};
    for (size_t slot = 0; slot < slots.size(); ++slot) {
      if (slots.at(slot) != name) continue;
      if (type != real_ && type != integer_type) throw Misfit{};
      return program_.add({Action::operand, type, {}, slot});
    }
    const bool is_hidden = name.starts_with('?');
    const std::string value = name.substr(is_hidden ? 1 : 0);
    const Encoding bits =
        type.is_float() ? constant_named(type.format(), value) : static_cast<uint32_t>(std::stoi(value));
    return program_.add({is_hidden ? Action::hidden : Action::constant, type, {}, bits});
  }

  size_t application(const std::string& name, Type type) {
    if (name == "neg") return program_.negated(argument(real_));
    if (name == "abs") return program_.absolute(argument(real_));
    if (name == "sign") return program_.masked(argument(real_), format_.sign_bit());
    if (name == "and") {
      const size_t input = argument(integer_type);
      const size_t bits = argument(integer_type);
      return program_.masked(input, program_.steps[bits].bits);
    }
    if (name == "pick")
      return program_.add({Action::select, type, {argument(flag_type), argument(type), argument(type)}});
    if (name == "variable" || name == "call" || name == "branch" || name == "loop") return routed_copy(name, type);
    const Marker& marker = marker_for(name);
    Step step{.action = Action::marker, .type = type_of(marker.signature.result), .marker = &marker};
    for (const Type operand : operand_types(marker)) step.inputs.push_back(argument(operand));
    return program_.add(step);
  }

  size_t routed_copy(const std::string& name, Type type) {
    Step step{.action = Action::copy, .type = type, .in_variable = name == "variable"};
    if (name == "branch") step.guard = argument(flag_type);
    step.inputs.push_back(argument(type));
    if (name == "call") step.route = Route::call;
    if (name == "branch" || name == "loop") {
      step.inputs.push_back(argument(type));
      step.route = name == "loop" ? Route::loop : Route::branch;
      step.kept = 1;
    }
    if (name == "loop") {
      std::swap(step.inputs[0], step.inputs[1]);
      step.guard = program_.trip_count();
    }
    return program_.add(step);
  }

  const Marker& marker_for(const std::string& name) const {
    const std::string whole = "amd_" + name;
    const std::string stem = whole + "_" + format_.name();
    for (const Marker* marker : usable_markers())
      if (marker->signature.name == whole || marker->signature.name == stem) return *marker;
    throw Misfit{};
  }

  Format format_;
  Type real_;
  MarkerProgram program_;
  std::string_view rest_;
  size_t previous_ = 0;
};

}  // namespace

std::optional<MarkerProgram> parse_program(const Format& format, const std::vector<std::string>& expressions) try {
  Parser parser(format);
  for (const std::string& expression : expressions) parser.read(expression);
  const Type result = parser.program().steps.back().type;
  if (result.is_float() && result != type_of(format)) return std::nullopt;
  return parser.program();
} catch (const Misfit&) {
  return std::nullopt;
}

}  // namespace divscale::judge::programs
