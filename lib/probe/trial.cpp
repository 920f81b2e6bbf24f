#include "probe/trial.h"

#include "emit/schedule.h"
#include "ops/evaluator.h"

namespace divscale::probe {
namespace {

using emit::Bits;
using emit::NodePtr;
using emit::Uint;
using ops::Carrier;
using softfloat::Format;

size_t float_count(ops::Operation operation) {
  const auto& operands = operation->operands;
  return static_cast<size_t>(std::count_if(operands.begin(), operands.begin() + static_cast<ptrdiff_t>(operands.count),
                                           [](const ops::Operand& x) { return x.carrier == Carrier::Float; }));
}

std::vector<uint64_t> constants_of(Sight sight, const Format& f) {
  const uint64_t sign = f.sign_bit();
  if (sight == Sight::Everyday) return {f.power_of_two(-1), f.power_of_two(1), sign | (f.number(3, 0) + 1)};
  if (sight == Sight::Unit) return {f.one(), sign | f.one()};
  if (sight == Sight::Zero) return {0, sign};
  return {sign | f.quiet_bit(), 3, f.power_of_two(f.bias()), f.infinity(), sign | f.infinity(), f.default_nan()};
}

// Builds a trial's graph: for the device from the code in question, and for the host from the portable recipes.
class TrialBuilder {
 public:
  TrialBuilder(const Question& question, std::vector<NodePtr> parameters)
      : question_(question),
        subject_(question.subject),
        f_(subject_.width),
        floats_(float_count(subject_.operation)),
        parameters_(std::move(parameters)),
        is_for_host_(parameters_.size() == std::tuple_size_v<Case>) {}

  NodePtr build() {
    switch (question_.sight) {
      case Sight::Variables: try_variables(); break;
      case Sight::Chain: try_chains(); break;
      case Sight::Repeated: try_repeated(); break;
      case Sight::Zeros: try_zeros(); break;
      case Sight::OwnNans: record(apply(with_own_nans(subject_), fresh_operands())); break;
      case Sight::Factors: try_two_constants(0, 1); break;
      case Sight::Pair:
        try_two_constants(0, 2);
        try_two_constants(1, 2);
        break;
      default: try_constants();
    }
    return digest_.node;
  }

 private:
  struct Value {
    NodePtr node;
    bool may_be_any_nan = false;
  };
  using Operands = std::array<Value, std::tuple_size_v<Case>>;  // three floats and an integer

  // The case again, such that a driver shares nothing between this use and another. Many of its rules, such as to fuse
  // a product, apply only to a value that has one use.
  Operands fresh_operands() {
    Operands x;
    if (!is_for_host_) disguise_ = disguise_ + Uint(parameters_.back());
    for (size_t i = 0; i < x.size(); ++i) x[i].node = (Bits::from_node(parameters_[i]) ^ Bits(disguise_)).node();
    return x;
  }

  Value constant(uint64_t bits) const { return {emit::constant(f_.bits_type(), bits)}; }

  Value apply(const Variant& variant, const Operands& x) const {
    const ops::Operation operation = variant.operation;
    Value result{nullptr, operation->has(ops::PassesNans) && question_.sight != Sight::OwnNans};
    std::vector<NodePtr> arguments;
    for (size_t i = 0; i < operation->arity(); ++i) {
      const Carrier carrier = operation->operands[i].carrier;
      const Value& operand = carrier == Carrier::Float ? x[i] : x.back();
      arguments.push_back(carrier == Carrier::Flag ? ((Uint(operand.node) & 1U) != 0U).node : operand.node);
      result.may_be_any_nan |= operand.may_be_any_nan;
    }
    if (!is_for_host_) {
      result.node = function_for(variant).body(arguments);
    } else {
      if (variant.constant) arguments.back() = constant(*variant.constant).node;
      result.node = call(function_for(for_host(variant)), arguments);
    }
    result.may_be_any_nan &= operation->result == Carrier::Float;
    return result;
  }

  // An odd factor loses no bit, so one wrong result always shows.
  void record(const Value& value) {
    const bool is_flag = value.node->type == emit::Type::Bool;
    Bits bits = is_flag ? Bits(one_if(emit::Bool(value.node))) : Bits::from_node(value.node);
    if (value.may_be_any_nan) bits = select(f_.is_nan(bits), f_.default_nan(), bits);
    for (size_t i = 0; i < bits.size(); ++i) digest_ = digest_ * 0x9e3779b1U + (bits[i] ^ bits[i] >> 16U);
  }

  // Those that a driver would make other instructions of: a comparison's predicates, and the exponents of ldexp.
  std::vector<uint32_t> constant_integers() const {
    if (floats_ == 0 || floats_ == subject_.operation->arity()) return {};
    if (subject_.operation->result == Carrier::Flag) return {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14};
    const auto bias = static_cast<uint32_t>(f_.bias());
    return {0, 1, 0 - 1U, bias + 3, 0 - bias - 3, 3 * bias, 0 - 3 * bias};
  }

  void record_with_some_integers(Operands x) {
    const std::vector<uint32_t> integers = constant_integers();
    if (integers.empty() || subject_.operation->result != Carrier::Flag) return record(apply(subject_, x));
    for (int i = 0; i < 4; ++i) {
      x.back() = {Uint(integers[integers_used_++ * 3 % integers.size()]).node};
      record(apply(subject_, x));
    }
  }

  // A driver may take the next marker's test for zero, on bits, for a comparison that flushes.
  void try_variables() {
    record(apply(subject_, fresh_operands()));
    if (subject_.operation != ops::div || subject_.constant || subject_.modes != ops::ModeSet{ops::Denorm::Preserve})
      return;
    record({f_.is_zero(Bits::from_node(apply(subject_, fresh_operands()).node)).node});
  }

  void try_constants() {
    for (const uint64_t bits : constants_of(question_.sight, f_)) {
      for (size_t position = 0; position < floats_; ++position) {
        Operands x = fresh_operands();
        x[position] = constant(bits);
        record_with_some_integers(x);
      }
    }
  }

  // The first two do not multiply exactly. The others are the bounds of a saturation.
  void try_two_constants(size_t first, size_t second) {
    for (const auto& [a, b] : {std::pair{f_.one() - 1, f_.sign_bit() | (f_.number(3, 0) + 1)},
                               {f_.one() + 1, f_.one() + 1},
                               {0, f_.one()}}) {
      Operands x = fresh_operands();
      x[first] = constant(a);
      x[second] = constant(b);
      if (a != 0 || !subject_.operation->has(ops::SumOrProduct)) record(apply(subject_, x));
    }
  }

  void try_zeros() {
    const uint64_t sign = f_.sign_bit();
    const uint64_t other = f_.number(3, 0) + 1;
    for (const auto& [a, b] :
         {std::pair<uint64_t, uint64_t>{0, sign}, {sign, 0}, {sign, sign}, {0, sign | other}, {other, sign}}) {
      if (floats_ == 1 && a == other) continue;
      Operands x = fresh_operands();
      x[0] = constant(a);
      x[1] = constant(b);
      record_with_some_integers(x);
      x[2] = constant(b);
      if (floats_ == 3) record(apply(subject_, x));
    }
  }

  void try_repeated() {
    for (size_t second = 1; second < floats_; ++second) {
      for (size_t first = 0; first < second; ++first) {
        for (const uint64_t sign : {uint64_t{0}, f_.sign_bit()}) {
          Operands x = fresh_operands();
          x[second] = {(Bits::from_node(x[first].node) ^ sign).node()};
          record_with_some_integers(x);
        }
      }
    }
  }

  void try_chains() {
    Operands modified = fresh_operands();
    modified[0] = {(Bits::from_node(modified[0].node) ^ f_.sign_bit()).node()};
    modified[1] = {f_.magnitude(Bits::from_node(modified[1].node)).node()};
    record(apply(subject_, modified));
    for (const uint32_t integer : constant_integers()) {
      modified.back() = {Uint(integer).node};
      record(apply(subject_, modified));
    }

    const bool gives_float = subject_.operation->result == Carrier::Float;
    if (gives_float && floats_ != 0) join(subject_, subject_, 0);
    for (const Variant& partner : question_.partners) {
      if (floats_ != 0) join(partner, subject_, 0);
      if (floats_ > 1) join(partner, subject_, floats_ - 1);
      if (gives_float) join(subject_, partner, 0);
    }
  }

  // The first takes the case as it is, and the second the addend beside that result, so that a sum cancels.
  void join(const Variant& first, const Variant& second, size_t position) {
    const Operands x = fresh_operands();
    Operands y = {x[2], x[2], x[1], x[3]};
    if (float_count(second.operation) == 3) y[1] = x[0];
    y[position] = apply(first, x);
    record(apply(second, y));
  }

  const Question& question_;
  const Variant& subject_;
  Format f_;
  size_t floats_;
  std::vector<NodePtr> parameters_;
  bool is_for_host_;
  Uint disguise_ = 0;
  Uint digest_ = 0;
  size_t integers_used_ = 0;
};

}  // namespace

Sights sights_to_try(ops::Operation operation) {
  const size_t floats = float_count(operation);
  Sights sights = ops::at_every_site;
  if (floats != 0) sights = sights | Sight::Zeros;
  if (floats != 0 && operation->arity() > 1) sights = sights | ops::any_constant;
  if (floats > 1) sights = sights | Sight::Repeated;
  return floats > 2 ? sights | Sight::Factors | Sight::Pair : sights;
}

std::optional<Trial> Trial::of(const Question& question, std::span<const Case> cases) {
  Trial trial;
  auto& [function, expected, size] = trial;
  const emit::Type bits = Format(question.subject.width).bits_type();
  const std::string name = function_for(question.subject).name + '/' + std::to_string(static_cast<int>(question.sight));
  function = {name, emit::Type::Word, {bits, bits, bits, emit::Type::Word}, [question](const auto& parameters) {
                return TrialBuilder(question, parameters).build();
              }};
  const std::optional<emit::HostProgram> program = emit::HostProgram::compile(function);
  if (!program) return std::nullopt;
  for (const Case& x : cases) expected.push_back(static_cast<uint32_t>(program->run(x.data())));

  function.parameters.push_back(emit::Type::Word);
  function.is_measured = true;
  function.scheduled = std::make_shared<emit::Schedule>(schedule(function));
  size = function.scheduled->lines.size();
  return trial;
}

}  // namespace divscale::probe
