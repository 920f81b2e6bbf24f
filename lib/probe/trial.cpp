#include "probe/trial.h"

#include <random>

#include "emit/schedule.h"
#include "ops/evaluator.h"
#include "profile/entries.h"
#include "selection/selector.h"

namespace divscale::probe {
namespace {

using emit::Bits;
using emit::Bool;
using emit::NodePtr;
using emit::Uint;
using ops::Carrier;
using softfloat::Format;

size_t float_count(const Variant& variant) {
  const auto& operands = variant.operation->operands;
  return static_cast<size_t>(std::count_if(operands.begin(), operands.begin() + static_cast<ptrdiff_t>(operands.count),
                                           [](const ops::Operand& x) { return is_float(x.carrier); }));
}

// The constants that compilers have special rewrites for.
std::array<uint64_t, 10> telling_constants(const Format& f) {
  const uint64_t sign = f.sign_bit();
  return {0,
          f.one(),
          f.power_of_two(-1),
          sign | 3,
          f.infinity(),
          sign,
          sign | f.one(),
          f.power_of_two(1),
          f.power_of_two(f.bias()),
          f.default_nan()};
}

// Builds a trial's graph: for the device from the code that the pass would choose, and for the host from the portable
// recipes. Each draw is a statement of its own, since compilers evaluate arguments in different orders.
class TrialBuilder {
 public:
  TrialBuilder(const Question& question, std::vector<NodePtr> parameters)
      : question_(question),
        tested_(question.tested),
        f_(operand_width(tested_)),
        floats_(float_count(tested_)),
        parameters_(std::move(parameters)),
        is_for_host_(parameters_.size() == std::tuple_size_v<Case>),
        random_(tested_.operation.index) {}

  NodePtr build() {
    if (question_.kind == TrialKind::Alone) tested_.method == ops::Method::Fast ? try_fast() : try_alone();
    if (question_.kind == TrialKind::Operands) try_operands();
    if (question_.kind == TrialKind::Chains) try_chains();
    return digest_.node;
  }

 private:
  struct Value {
    NodePtr node;
    facts::Facts facts = {};
    unsigned any_nan_width = 0;  // of a float that may be any NaN
  };
  using Operands = std::array<Value, std::tuple_size_v<Case>>;  // three floats and an integer

  size_t draw(size_t count) { return random_() % count; }

  // A disguised copy of the case, so that a driver cannot share code between this use and another. Many of its
  // rewrites, such as fusing a product, apply only to a value that has one use.
  Operands fresh_operands() {
    Operands x;
    if (!is_for_host_) disguise_ = disguise_ + Uint(parameters_.back());
    for (size_t i = 0; i < x.size(); ++i)
      x[i] = {(Bits::from_node(parameters_[i]) ^ Bits(disguise_)).node(),
              {.is_opaque = question_.kind != TrialKind::Alone, .source = facts::Source::Lane}};
    return x;
  }

  // The driver always sees the constant. `is_known_to_pass` says whether the selector does too. Its source is the one
  // for which the selector hides least.
  Value constant(uint64_t bits, bool is_known_to_pass = true) const {
    Value value{emit::constant(f_.bits_type(), bits),
                is_known_to_pass ? facts::facts_of_constant(f_, bits) : facts::Facts()};
    value.facts.source = facts::Source::Lane;
    return value;
  }

  // An input modifier: the value is negated, or loses its sign.
  Value modified(Value x, bool negates) const {
    const Bits bits = Bits::from_node(x.node);
    x.node = (negates ? bits ^ f_.sign_bit() : f_.magnitude(bits)).node();
    x.facts.constant.reset();
    return x;
  }

  Value apply(const Variant& variant, const Operands& x) const {
    const ops::Operation operation = variant.operation;
    bool may_be_any_nan = variant.any_nan;
    std::vector<NodePtr> arguments;
    facts::Operands facts;
    for (size_t i = 0; i < operation->arity(); ++i) {
      const Carrier carrier = operation->operands[i].carrier;
      const Value& operand = is_float(carrier) ? x[i] : x.back();
      arguments.push_back(carrier == Carrier::Flag ? ((Uint(operand.node) & 1U) != 0U).node : operand.node);
      facts[i] = operand.facts;
      may_be_any_nan |= operand.any_nan_width != 0;
    }
    if (variant.constant) arguments.back() = constant(*variant.constant).node;
    return {is_for_host_ ? call(function_for(for_host(variant)), arguments)
                         : function_for(selection::suited_to(variant, facts)).body(arguments),
            facts::result_of(variant, facts),
            may_be_any_nan && is_float(operation->result) ? width_of(operation->result, variant) : 0};
  }

  // An odd factor loses no bit, so one wrong result always shows.
  void record(const Value& value) {
    const bool is_flag = value.node->type == emit::Type::Bool;
    Bits bits = is_flag ? Bits(one_if(emit::Bool(value.node))) : Bits::from_node(value.node);
    if (const Format f(value.any_nan_width); f.width() != 0) bits = select(f.is_nan(bits), f.default_nan(), bits);
    for (size_t i = 0; i < bits.size(); ++i) digest_ = digest_ * 0x9e3779b1U + (bits[i] ^ bits[i] >> 16U);
  }

  // Also tests a quotient's bits for zero, since a driver may turn that test into a float comparison that flushes.
  void try_alone() {
    record(apply(tested_, fresh_operands()));
    if (tested_.operation == ops::div && !tested_.constant && tested_.modes == ops::ModeSet{ops::Denorm::Preserve})
      record({f_.is_zero(Bits::from_node(apply(tested_, fresh_operands()).node)).node});
  }

  // Fast code has one right result only on some operands, so the case is moved to those: away from the subnormals, to
  // short factors for an Fma, and for an estimate to a zero, unless it is invalid.
  void try_fast() {
    const ops::Operation operation = tested_.operation;
    const std::array<uint64_t, 1> minus_one = {f_.sign_bit() | f_.one()};
    const bool is_estimate = operation->has(ops::HasFastPath);
    const bool keeps_negatives = is_estimate && (*evaluate(tested_, minus_one.data()) & ~f_.sign_bit()) > f_.infinity();
    const uint64_t short_bits =
        operation->yields == ops::Yields::ProductSum ? f_.smallest_normal() >> (f_.precision() / 2 - 1) : 1;
    Operands x = fresh_operands();
    for (size_t i = 0; i + 1 < x.size(); ++i) {
      const Bits bits = Bits::from_node(x[i].node);
      const Bits exponent = (bits & f_.smallest_normal() * (f_.width() == 16 ? 7 : 31)) + f_.power_of_two(-4);
      const Bits moderate = (bits & (f_.sign_bit() | (f_.smallest_normal() - short_bits))) | exponent;
      const Bits number =
          select(Bool(is_estimate) && !(Bool(keeps_negatives) && f_.is_negative(bits)), f_.sign(bits), moderate);
      x[i].node =
          emit::first_match<Bits>({{f_.is_zero_or_subnormal(bits), f_.sign(bits)}, {f_.is_finite(bits), number}}, bits)
              .node();
    }
    if (floats_ != 0 && operation->result != Carrier::Flag) x.back().node = (Uint(x.back().node) & 3U).node;
    if (operation == ops::dot2) x.back().node = (Uint(x.back().node) << 13U).node;
    Value result = apply(tested_, x);
    if (operation->result == Carrier::Float) result.any_nan_width = tested_.width;
    if (operation->yields == ops::Yields::Extreme || operation->yields == ops::Yields::Saturated)
      result.node =
          select(f_.is_zero_or_subnormal(Bits::from_node(result.node)), 0, Bits::from_node(result.node)).node();
    if (operation->converts() && operation->result == Carrier::Integer) {
      record({(Uint(result.node) >> 16U).node, {}, tested_.width});
      result = {(Uint(result.node) & 0xffffU).node, {}, tested_.width};
    }
    record(result);
  }

  // A comparison's predicate and ldexp's exponent are usually constants, for which a driver emits other instructions.
  void record_use(Operands x) {
    if (floats_ != 0 && floats_ != tested_.operation->arity()) {
      const auto bias = static_cast<uint32_t>(f_.bias());
      const std::array exponents = {0U, 1U, 0 - 1U, bias + 3, 0 - bias - 3, 3 * bias, 0 - 3 * bias};
      const uint32_t integer = tested_.operation->result == Carrier::Flag ? 1 + uses_ % 14 : exponents[uses_ % 7];
      x.back() = {Uint(integer).node, {.constant = integer}};
    }
    ++uses_;
    record(apply(tested_, x));
  }

  void try_operands() {
    // The product of these constants is inexact, which shows whether a driver rounds a product that it can fold.
    for (size_t second = 1; second < floats_; ++second) {
      Operands x = fresh_operands();
      x[0] = constant(f_.one() + 1, false);
      x[second] = constant(f_.sign_bit() | (f_.number(3, 0) + 1), false);
      record_use(x);
    }
    if (tested_.method == ops::Method::TrustFma) return;

    record(apply(profile::with_exact_nans(tested_), fresh_operands()));
    for (const uint64_t bits : telling_constants(f_)) {
      Operands x = fresh_operands();
      x[uses_ % std::max<size_t>(floats_, 1)] = constant(bits, floats_ > 1);
      if (floats_ != 0) record_use(x);
    }
    for (size_t other = 0; other < floats_; ++other) {
      for (const bool negates : {false, true}) {
        Operands x = fresh_operands();
        x[other] = negates || other == 0 ? modified(x[0], negates) : x[0];
        record_use(x);
      }
    }
  }

  Value drawn_operand(const Operands& inputs, std::span<const Value> earlier) {
    const size_t kind = draw(8);
    Value x = inputs[draw(3)];
    if (kind < 3) x = constant(telling_constants(f_)[draw(kind == 0 ? 10 : 3)], kind != 1);
    if (kind == 3 && !earlier.empty()) x = earlier[draw(earlier.size())];
    const size_t modifier = draw(6);
    return modifier < 2 ? modified(x, modifier == 0) : x;
  }

  // Each step takes the result of the one before.
  void record_program(std::span<const Variant> steps) {
    const Operands inputs = fresh_operands();
    std::vector<Value> results;
    for (const Variant& step : steps) {
      Operands x = inputs;
      const size_t floats = float_count(step);
      for (size_t i = 0; i < floats; ++i) x[i] = drawn_operand(inputs, results);
      if (floats != 0) x[draw(floats)] = results.empty() ? inputs[0] : results.back();
      results.push_back(apply(step, x));
    }
    record(results.back());
  }

  // Feeds the result of `first` to `second`, beside the case's addend, so that a sum cancels.
  void record_pair(const Variant& first, const Variant& second, size_t position) {
    const Operands x = fresh_operands();
    Operands y = {x[2], float_count(second) == 3 ? x[0] : x[2], x[1], x[3]};
    y[position] = apply(first, x);
    record(apply(second, y));
  }

  void try_chains() {
    const bool gives_float = tested_.operation->result == Carrier::Float && !tested_.operation->converts();
    // Some integer results show a NaN's bits, so no NaN before them may be any NaN.
    const bool shows_nans = !is_float(tested_.operation->result) && !tested_.operation->has(ops::AbsorbsNans);
    std::vector<Variant> partners = question_.partners;
    for (Variant& partner : partners) partner.any_nan &= !shows_nans;
    if (gives_float && floats_ != 0) record_pair(tested_, tested_, 0);
    // A driver may join a sum or a product with any neighbour.
    for (const Variant& partner : partners) {
      if (partner.operation != ops::mul && partner.operation != ops::add) continue;
      if (floats_ != 0) record_pair(partner, tested_, draw(floats_));
      if (gives_float) record_pair(tested_, partner, 0);
    }
    constexpr int programs = 6;
    for (int i = 0; i < programs && floats_ != 0 && !partners.empty(); ++i) {
      std::vector<Variant> steps(2 + draw(2), tested_);
      for (size_t step = 0; step + 1 < steps.size(); ++step) steps[step] = partners[draw(partners.size())];
      record_program(steps);
    }
  }

  const Question& question_;
  const Variant& tested_;
  Format f_;
  size_t floats_;
  std::vector<NodePtr> parameters_;
  bool is_for_host_;
  std::mt19937 random_;
  Uint disguise_ = 0;
  Uint digest_ = 0;
  uint32_t uses_ = 0;
};

}  // namespace

std::string Question::name() const {
  std::string text = function_for(tested).name + '/' + std::to_string(static_cast<int>(kind));
  Hash hash;
  for (const Variant& partner : partners) hash.add(profile::entry_name(partner));
  return text + '/' + std::to_string(hash.value());
}

std::optional<Trial> Trial::of(const Question& question, std::span<const Case> cases) {
  Trial trial;
  auto& [function, expected, size] = trial;
  const emit::Type bits = Format(operand_width(question.tested)).bits_type();
  function = {
      question.name(), emit::Type::Word, {bits, bits, bits, emit::Type::Word}, [question](const auto& parameters) {
        return TrialBuilder(question, parameters).build();
      }};
  const std::optional<emit::HostProgram> program = emit::HostProgram::compile(function);
  if (!program) return std::nullopt;
  for (const Case& x : cases) expected.push_back(static_cast<uint32_t>(program->run(x.data())));

  function.parameters.push_back(emit::Type::Word);
  function.relies_on_device = true;
  function.scheduled = std::make_shared<emit::Schedule>(schedule(function));
  size = function.scheduled->lines.size();
  return trial;
}

}  // namespace divscale::probe
