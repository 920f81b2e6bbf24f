#include "emit/host_program.h"

#include <cfenv>
#include <cmath>
#include <utility>
#include "emit/evaluate.h"
#include "emit/schedule.h"

namespace divscale::emit {
namespace {

constexpr size_t most_registers = 2048;
constexpr size_t longest_chain = 128;

uint64_t bits_of(float x) { return std::bit_cast<uint32_t>(x); }
uint64_t bits_of(double x) { return std::bit_cast<uint64_t>(x); }

template <typename Real>
uint64_t compute(Primitive primitive, uint64_t first, uint64_t second, uint64_t third) {
  using Encoding = std::conditional_t<sizeof(Real) == 4, uint32_t, uint64_t>;
  const auto a = std::bit_cast<Real>(static_cast<Encoding>(first));
  const auto b = std::bit_cast<Real>(static_cast<Encoding>(second));
  const auto c = std::bit_cast<Real>(static_cast<Encoding>(third));
  switch (primitive) {
    case Primitive::WordToFloat: return bits_of(static_cast<float>(static_cast<uint32_t>(first)));
    case Primitive::FloatToWord: return a >= 0 && a < 0x1p32F ? static_cast<uint32_t>(a) : 0;
    case Primitive::FloatAdd: return bits_of(a + b);
    case Primitive::FloatSubtract: return bits_of(a - b);
    case Primitive::FloatMultiply: return bits_of(a * b);
    case Primitive::FloatDivide: return bits_of(a / b);
    case Primitive::FloatNegate: return bits_of(-a);
    case Primitive::Fma: return bits_of(std::fma(a, b, c));
    case Primitive::InverseSqrt: return bits_of(1 / std::sqrt(a));
    case Primitive::Floor: return bits_of(std::floor(a));
    case Primitive::Ceil: return bits_of(std::ceil(a));
    case Primitive::Trunc: return bits_of(std::trunc(a));
    case Primitive::RoundEven: return bits_of(std::nearbyint(a));
    default: return 0;
  }
}

// Whether the host cannot run the node. The listed primitives occur only in controlled, trusting and native recipes,
// whose results depend on the device.
bool is_missing(const Node& node) {
  constexpr std::array missing = {Primitive::FloatAbs,      Primitive::FloatLess,     Primitive::FloatMin,
                                  Primitive::FloatMax,      Primitive::FloatConvert,  Primitive::Sqrt,
                                  Primitive::Ldexp,         Primitive::Fract,         Primitive::FloatEqual,
                                  Primitive::SignedToFloat, Primitive::FloatToSigned, Primitive::Exp2,
                                  Primitive::Log2,          Primitive::Sin,           Primitive::Cos,
                                  Primitive::PackHalves,    Primitive::UnpackHalf};
  return node.type == Type::Half || node.operands.size() > HostProgram::most_operands ||
         std::count(missing.begin(), missing.end(), node.primitive) != 0;
}

}  // namespace

// An interpreter spends its time on jumps and on reading results back from memory. So each handler has its own jump,
// which is predicted far better than a shared switch, and takes the last result in a register.
class HostProgram::Compiler {
 public:
  explicit Compiler(const Function& function)
      : body_(schedule(function)), registers_(body_.lines.size()), uses_(body_.lines.size()) {
    program_.parameter_count_ = function.parameters.size();
    ++uses_[body_.result];
    for (size_t i = 0; i < body_.lines.size(); ++i) {
      for (const uint32_t operand : body_.lines[i].operands) ++uses_[operand];
      if (!is_constant(body_.lines[i].node)) continue;
      registers_[i] = static_cast<uint16_t>(program_.constants_.size());
      program_.constants_.push_back(body_.lines[i].node->literal);
    }
    next_register_ = static_cast<uint16_t>(program_.constants_.size() + program_.parameter_count_);
  }

  std::optional<HostProgram> finish() {
    if (1 + program_.parameter_count_ + body_.lines.size() > most_registers) return std::nullopt;
    for (size_t i = 0; i < body_.lines.size(); ++i) {
      if (!add(body_.lines[i], registers_[i])) return std::nullopt;
    }
    code_.push_back({pause});
    program_.result_ = registers_[body_.result];
    return std::move(program_);
  }

 private:
  static constexpr size_t no_operand = 3;

  template <Primitive primitive, typename Real, size_t forwarded>
  static const Instruction* pure(const HostProgram& program, const Instruction* self, uint64_t* r, uint64_t last) {
    const uint64_t a = forwarded == 0 ? last : r[self->operands[0]];
    const uint64_t b = forwarded == 1 ? last : r[self->operands[1]];
    const uint64_t c = forwarded == 2 ? last : r[self->operands[2]];
    const uint64_t value = evaluate(primitive, a, b, c, [&] { return compute<Real>(primitive, a, b, c); });
    last = r[self->result] = (value & ~uint64_t{self->clear}) ^ self->flip;
    return self[1].run(program, self + 1, r, last);
  }

  static auto pure_for(Primitive primitive, Type operand_type, size_t forwarded) {
    static constexpr auto table = []<size_t... i>(std::index_sequence<i...>) {
      return std::array{std::array{&pure<Primitive{i}, float, 0>, &pure<Primitive{i}, float, 1>,
                                   &pure<Primitive{i}, float, 2>, &pure<Primitive{i}, float, no_operand>,
                                   &pure<Primitive{i}, double, no_operand>}...};
    }
    (std::make_index_sequence<primitive_count>());
    const auto& handlers = table[static_cast<size_t>(primitive)];
    return operand_type == Type::Double ? handlers.back() : handlers[forwarded];
  }

  // Skips the arm that follows, and puts the value that is already there, a Branch's usual one or that of a Fork's
  // first arm, where the skipped arm's would be.
  static const Instruction* skip_arm(const HostProgram& /*program*/, const Instruction* self, uint64_t* r,
                                     uint64_t /*last*/) {
    r[self[self->target].result] = r[self->operands[1]];
    return self + self->target + 1;
  }

  static const Instruction* open_branch(const HostProgram& program, const Instruction* self, uint64_t* r,
                                        uint64_t last) {
    return r[self->operands[0]] != 0 ? self + 1 : skip_arm(program, self, r, last);
  }

  static const Instruction* call(const HostProgram& program, const Instruction* self, uint64_t* r, uint64_t /*last*/) {
    std::array<uint64_t, most_operands> arguments{};
    for (size_t i = 0; i < arguments.size(); ++i) arguments[i] = r[self->operands[i]];
    r[self->result] = program.callees_[self->target].run_in_default_environment(arguments.data());
    return self + 1;
  }

  // Lets the stack unwind, where a compiler does not turn the calls between handlers into jumps.
  static const Instruction* pause(const HostProgram& /*program*/, const Instruction* self, uint64_t* /*r*/,
                                  uint64_t /*last*/) {
    return self + 1;
  }

  bool add(const Line& line, uint16_t& result) {
    const Node& node = *line.node;
    if (is_missing(node)) return false;
    program_.uses_floats_ |= is_float(node.type);
    if (node.primitive == Primitive::Parameter)
      result = static_cast<uint16_t>(program_.constants_.size() + node.literal);
    if (node.operands.empty()) return true;
    if (fold_into_last(line)) {
      result = last_;
      return true;
    }
    if (code_.size() % longest_chain == longest_chain - 1) {
      code_.push_back({pause});
      last_ = 0;
    }
    result = next_register_++;
    Instruction& instruction = code_.emplace_back(Instruction{nullptr, result});
    size_t forwarded = no_operand;
    for (size_t k = 0; k < line.operands.size(); ++k) {
      instruction.operands[k] = registers_[line.operands[k]];
      if (instruction.operands[k] == last_ && k < no_operand) forwarded = k;
    }
    last_ = 0;
    if (node.primitive == Primitive::Call) return add_call(instruction, *node.callee);
    if (node.primitive == Primitive::Branch || node.primitive == Primitive::Fork) {
      add_branch(instruction, line);
    } else {
      instruction.run = pure_for(node.primitive, node.operands[0]->type, forwarded);
      last_ = result;
    }
    return true;
  }

  bool fold_into_last(const Line& line) {
    if (registers_[line.operands[0]] != last_ || uses_[line.operands[0]] != 1) return false;
    const Primitive primitive = line.node->primitive;
    const bool sets = primitive == Primitive::BitOr;
    const bool flips = primitive == Primitive::BitXor || primitive == Primitive::Not;
    const NodePtr& operand = line.node->operands.back();
    if (primitive != Primitive::Not && !(is_constant(operand) && (sets || flips || primitive == Primitive::BitAnd)))
      return false;
    const auto bits = primitive == Primitive::Not ? 1 : static_cast<uint32_t>(operand->literal);
    const uint32_t cleared = flips ? 0 : (sets ? bits : ~bits);
    code_.back().clear |= cleared;
    code_.back().flip = (code_.back().flip & ~cleared) ^ (sets || flips ? bits : 0);
    return true;
  }

  bool add_call(Instruction& instruction, const Function& function) {
    std::optional<HostProgram> callee = compile(function);
    if (!callee) return false;
    instruction.run = call;
    instruction.target = static_cast<uint16_t>(program_.callees_.size());
    program_.uses_floats_ |= callee->uses_floats_;
    program_.callees_.push_back(std::move(*callee));
    return true;
  }

  // The end of the last arm copies its value.
  void add_branch(Instruction& instruction, const Line& line) {
    if (line.role != Line::Role::Opens) {
      code_[openings_.back() - 1].target = static_cast<uint16_t>(code_.size() - openings_.back());
      openings_.pop_back();
    }
    if (line.role != Line::Role::Value) {
      instruction.run = line.role == Line::Role::Opens ? open_branch : skip_arm;
      return openings_.push_back(code_.size());
    }
    instruction.run = pure_for(Primitive::ToBits, Type::Word, no_operand);
    instruction.operands = {instruction.operands[line.node->primitive == Primitive::Fork ? 2 : 1]};
  }

  const Schedule body_;
  std::vector<uint16_t> registers_;  // registers_ and uses_ are by line
  std::vector<uint32_t> uses_;
  HostProgram program_;
  std::vector<Instruction>& code_ = program_.instructions_;
  std::vector<size_t> openings_;
  uint16_t next_register_ = 0;
  uint16_t last_ = 0;  // the register whose value the next handler is given; 0 for none
};

std::optional<HostProgram> HostProgram::compile(const Function& function) { return Compiler(function).finish(); }

uint64_t HostProgram::run(const uint64_t* arguments) const {
  if (!uses_floats_) return run_in_default_environment(arguments);
  std::fenv_t callers;
  std::feholdexcept(&callers);
  std::fesetround(FE_TONEAREST);
  const uint64_t result = run_in_default_environment(arguments);
  std::fesetenv(&callers);
  return result;
}

uint64_t HostProgram::run_in_default_environment(const uint64_t* arguments) const {
  std::array<uint64_t, most_registers> registers;
  std::copy_n(arguments, parameter_count_, std::copy(constants_.begin(), constants_.end(), registers.data()));
  const Instruction* const end = instructions_.data() + instructions_.size();
  for (const Instruction* next = instructions_.data(); next != end;) next = next->run(*this, next, registers.data(), 0);
  return registers[result_];
}

}  // namespace divscale::emit
