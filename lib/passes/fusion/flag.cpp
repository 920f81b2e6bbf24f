#include "passes/fusion/flag.h"

namespace divscale::passes::fusion {
namespace {

// A boolean function of six variables, as its truth table.
using Table = uint64_t;
constexpr Table always = ~Table{0};
constexpr std::array<Table, 6> table_variables = {0xaaaaaaaaaaaaaaaa, 0xcccccccccccccccc, 0xf0f0f0f0f0f0f0f0,
                                                  0xff00ff00ff00ff00, 0xffff0000ffff0000, 0xffffffff00000000};

// Two variables say whether the pre-scale changes the high word of d, and of n. Wherever the fixup uses the quotient,
// the flag is set when exactly one does: each row of the hardware's rules that sets it scales one operand, and each
// other row scales both or neither. That is how code for gfx600 rebuilds the flag of an f64 division.
constexpr size_t own_variables = 2;

// Limits on the size of a flag's expression. A division whose flag exceeds them is not fused.
constexpr unsigned most_flag_nodes = 128;
constexpr unsigned deepest_flag = 32;

constexpr uint32_t mask_words = 4;
constexpr Word bit_in_word = 31;

Table table_of(bool value) { return value ? always : 0; }

Table combine(Op opcode, Table a, Table b) {
  if (opcode == Op::OpBitwiseAnd || opcode == Op::OpLogicalAnd) return a & b;
  if (opcode == Op::OpBitwiseOr || opcode == Op::OpLogicalOr) return a | b;
  return a ^ b ^ table_of(opcode == Op::OpLogicalEqual);
}

// Works out a flag's truth table, for the lanes whose bits lie in one word of a ballot. Whatever it does not
// understand becomes a variable.
class FlagReader {
 public:
  FlagReader(const Division& division, uint32_t lane_word)
      : division_(division),
        lanes_(division.lanes()),
        graph_(division.graph()),
        lane_word_(lane_word),
        d_changes_(table_variables[0]),
        n_changes_(table_variables[division.n() == division.d() ? 0 : 1]) {}

  bool depends_on_lane_word() const { return depends_on_lane_word_; }

  bool matches(NodeIndex flag) {
    Table wrong = is_nonzero(flag) ^ d_changes_ ^ n_changes_;
    if (is_exhausted_) return false;
    if (is_undefined_) return true;  // the mask is too short for these lanes, so the shader cannot have them
    for (const Literal assumed : lanes_.assumptions()) {
      if (wrong == 0) break;
      nodes_left_ = most_flag_nodes;
      is_exhausted_ = is_undefined_ = false;
      const Table holds = meaning({assumed.node(), 0}, Bit::Lowest) ^ table_of(assumed.is_negated());
      if (!is_exhausted_ && !is_undefined_) wrong &= holds;
    }
    return wrong == 0;
  }

 private:
  enum class Bit : uint8_t {
    None,    // the word is 0
    Lowest,  // bit 0, which is also a boolean's value
    Own,     // the bit whose number is the lane's, modulo 32
    Any,     // whichever is set
  };

  struct Unknown {
    MaskedWord bits;
    Bit bit = Bit::None;
    bool operator==(const Unknown&) const = default;
  };

  template <typename Result, typename Read>
  Result bounded(Result fallback, Read read) {
    is_exhausted_ |= nodes_left_ == 0 || depth_ == deepest_flag;
    if (is_exhausted_) return fallback;
    --nodes_left_;
    ++depth_;
    const Result result = read();
    --depth_;
    return result;
  }

  Table unknown(MaskedWord bits, Bit bit) {
    auto* found = std::find(unknowns_.data(), unknowns_.data() + unknown_count_, Unknown{bits, bit});
    const auto index = static_cast<size_t>(found - unknowns_.data());
    is_exhausted_ |= index == unknowns_.size();
    if (is_exhausted_) return 0;
    *found = {bits, bit};
    unknown_count_ = std::max(unknown_count_, index + 1);
    return table_variables[own_variables + index];
  }

  MaskedWord operand(MaskedWord of, size_t position) const {
    return lanes_.bits(graph_.operand(of.node, position), of.word);
  }

  Table truth(NodeIndex node) {
    const Literal literal = graph_.literal(node);
    if (const std::optional<bool> known = lanes_.holds(literal)) return table_of(*known);
    return read(lanes_.bits(literal.node(), 0), Bit::Lowest) ^ table_of(literal.is_negated());
  }

  Table is_nonzero(NodeIndex node) {
    if (graph_.literal(node).is_negated() || lanes_.holds(graph_.literal(node))) return truth(node);
    Table any = 0;
    for (uint32_t word = 0; word < std::clamp<uint32_t>(graph_[node].words, 1, 2); ++word) {
      const MaskedWord bits = lanes_.bits(node, word);
      any |= read(bits, only_bit(bits));
    }
    return any;
  }

  Table read(MaskedWord bits, Bit bit) {
    if (bit == Bit::None) return 0;
    if (bit == Bit::Any && bits.is_constant()) return table_of(bits.flip != 0);
    const Word mask = bit == Bit::Lowest ? 1 : ~Word{0};
    const Word keep = bits.keep & mask;
    const Word flip = bits.flip & mask;
    if ((keep != 0 && keep != mask) || (flip != 0 && (flip != mask || bit == Bit::Any))) return unknown(bits, bit);
    if (keep == 0) return table_of(flip != 0);
    return bounded(Table{0}, [&] { return meaning({bits.node, bits.word}, bit); }) ^ table_of(flip != 0);
  }

  // As read(), for a node's word with no mask applied.
  Table meaning(MaskedWord bits, Bit bit) {
    const Node& node = graph_[bits.node];
    const NodeIndex first = graph_.operand(bits.node, 0);
    if (graph_.literal(bits.node).is_negated()) return truth(bits.node);
    if (node.kind == Kind::Select) {
      const Table condition = truth(first);
      const Table if_true = read(operand(bits, 1), bit);
      return (condition & if_true) | (~condition & read(operand(bits, 2), bit));
    }
    if (bit == Bit::Lowest && division_.shares_operands(bits.node, ops::div_scale_vcc)) return d_changes_ ^ n_changes_;
    if (bit == Bit::Own && node.kind == Kind::Ballot && bits.word == lane_word_) return truth(first);
    if (bit == Bit::Own && node.kind == Kind::ExtractDynamic && node.words == 1 && is_lane_word(operand(bits, 1))) {
      return own_bit(first, lane_word_);
    }
    if (bit == Bit::Any) return unknown(bits, bit);
    switch (node.opcode()) {
      case Op::OpBitwiseAnd:
      case Op::OpBitwiseOr:
      case Op::OpBitwiseXor: {
        const Table a = read(operand(bits, 0), bit);
        return combine(node.opcode(), a, read(operand(bits, 1), bit));
      }
      case Op::OpShiftLeftLogical:
        if (const auto word = bit == Bit::Own ? word_of_lane_mask(bits.node) : std::nullopt) {
          return table_of(*word == bits.word);
        }
        return unknown(bits, bit);
      default: return bit == Bit::Lowest && bits.word == 0 ? lowest_bit(bits) : unknown(bits, bit);
    }
  }

  Table lowest_bit(MaskedWord bits) {
    const NodeIndex a = graph_.operand(bits.node, 0);
    const NodeIndex b = graph_.operand(bits.node, 1);
    const Op opcode = graph_[bits.node].opcode();
    if (opcode == Op::OpShiftRightLogical || opcode == Op::OpBitFieldUExtract ||
        opcode == Op::OpGroupNonUniformBallotBitExtract) {
      const bool is_one_bit = opcode != Op::OpBitFieldUExtract || operand(bits, 2) == MaskedWord::constant(1);
      const bool is_scalar = graph_[bits.node].words == 1 || graph_[bits.node].width() == 64;
      const std::optional<uint32_t> word = is_one_bit && is_scalar ? word_at_lane(b) : std::nullopt;
      return word ? own_bit(a, *word) : unknown(bits, Bit::Lowest);
    }
    switch (graph_[bits.node].words == 1 ? opcode : Op::OpNop) {
      case Op::OpLogicalNot: return ~truth(a);
      case Op::OpLogicalAnd:
      case Op::OpLogicalOr:
      case Op::OpLogicalEqual:
      case Op::OpLogicalNotEqual: {
        const Table first = truth(a);
        return combine(opcode, first, truth(b));
      }
      case Op::OpIEqual:
      case Op::OpINotEqual: return compare(bits);
      case Op::OpGroupNonUniformInverseBallot: depends_on_lane_word_ = true; return own_bit(a, lane_word_);
      default: return unknown(bits, Bit::Lowest);
    }
  }

  Table compare(MaskedWord comparison) {
    const NodeIndex a = graph_.operand(comparison.node, 0);
    const NodeIndex b = graph_.operand(comparison.node, 1);
    const bool is_equality = graph_[comparison.node].opcode() == Op::OpIEqual;
    std::optional<Table> differs = differ(a, b);
    if (!differs) differs = differ(b, a);
    return differs ? *differs ^ table_of(is_equality) : unknown(comparison, Bit::Lowest);
  }

  std::optional<Table> differ(NodeIndex a, NodeIndex b) {
    const MaskedWord x = lanes_.bits(a, 0);
    const MaskedWord y = lanes_.bits(b, 0);
    const bool are_words = graph_[a].words == 1 && graph_[b].words == 1;
    if (are_words && x.is_unchanged() && x.word == division_.width() / 64) {
      if (y == division_.d().high && division_.is_scale_of(x.node, division_.d())) return d_changes_;
      if (y == division_.n().high && division_.is_scale_of(x.node, division_.n())) return n_changes_;
    }
    if (y == MaskedWord::constant(0) && (are_words || lanes_.bits(b, 1) == MaskedWord::constant(0)))
      return is_nonzero(a);
    if (are_words && only_bit(x) == Bit::Lowest && only_bit(y) == Bit::Lowest) {
      const Table first = read(x, Bit::Lowest);
      return first ^ read(y, Bit::Lowest);
    }
    return std::nullopt;
  }

  // The one bit of a word that may be set, or Any.
  Bit only_bit(MaskedWord bits) {
    const Word possible = bits.keep | bits.flip;
    if (possible <= 1) return possible == 0 ? Bit::None : Bit::Lowest;
    const Bit inner = bits.flip > 1 ? Bit::Any : bounded(Bit::Any, [&] { return only_bit_of_node(bits); });
    return bits.flip == 0 ? inner : either(inner, Bit::Lowest);
  }

  Bit only_bit_of_node(MaskedWord bits) {
    const Node& node = graph_[bits.node];
    const auto of = [&](size_t position) { return only_bit(operand(bits, position)); };
    if (node.is(ops::div_scale_vcc) || (node.kind == Kind::Operator && node.width() == 1)) return Bit::Lowest;
    if (node.kind == Kind::Select) return both_arms(of(1), bits, 2);
    switch (node.opcode()) {
      case Op::OpBitwiseOr:
      case Op::OpBitwiseXor: return both_arms(of(0), bits, 1);
      case Op::OpBitwiseAnd: {
        const Bit second = of(1);
        return second != Bit::Any ? second : of(0);
      }
      case Op::OpBitFieldUExtract:
        return node.words == 1 && operand(bits, 2) == MaskedWord::constant(1) ? Bit::Lowest : Bit::Any;
      case Op::OpShiftLeftLogical: return word_of_lane_mask(bits.node) ? Bit::Own : Bit::Any;
      default: return Bit::Any;
    }
  }

  Bit both_arms(Bit first, MaskedWord bits, size_t other) { return either(first, only_bit(operand(bits, other))); }
  static Bit either(Bit a, Bit b) {
    if (a == Bit::None || b == Bit::None) return std::max(a, b);
    return a == b ? a : Bit::Any;
  }

  Table own_bit(NodeIndex mask, uint32_t word) {
    is_undefined_ |= word != 0 && word >= graph_[mask].words && graph_[mask].words != 0;
    return word < graph_[mask].words ? read(lanes_.bits(mask, word), Bit::Own) : unknown({mask, word}, Bit::Own);
  }

  // If `number` is the lane index or its low bits, returns which word of a mask holds the bit with that number.
  std::optional<uint32_t> word_at_lane(NodeIndex number) {
    MaskedWord bits = lanes_.bits(number, 0);
    if (graph_[bits.node].opcode() == Op::OpUMod && bits.is_unchanged() &&
        operand(bits, 1) == MaskedWord::constant(32)) {
      bits = operand(bits, 0);
      bits.keep &= bit_in_word;
    }
    const bool is_long = graph_[number].words == 2 && lanes_.bits(number, 1) != MaskedWord::constant(0);
    if (!is_lane(bits) || is_long || (bits.keep & bit_in_word) != bit_in_word) return std::nullopt;
    depends_on_lane_word_ = true;
    return lane_word_ & bits.keep >> 5;
  }

  // For 1 << lane: the word that holds the bit.
  std::optional<uint32_t> word_of_lane_mask(NodeIndex shift) {
    const Node& node = graph_[shift];
    const bool is_long = node.words == 2 && node.width() == 64;
    const bool shifts_one = (is_long || (node.words == 1 && node.width() == 32)) &&
                            operand({shift, 0}, 0) == MaskedWord::constant(1) &&
                            (!is_long || operand({shift, 1}, 0) == MaskedWord::constant(0));
    const std::optional<uint32_t> word = shifts_one ? word_at_lane(graph_.operand(shift, 1)) : std::nullopt;
    is_undefined_ |= word && *word >= node.words;
    return word;
  }

  bool is_lane(MaskedWord bits) const { return graph_[bits.node].kind == Kind::Lane && bits.flip == 0; }

  bool is_lane_word(MaskedWord index) {
    const Op opcode = graph_[index.node].opcode();
    if (!index.is_unchanged() || (opcode != Op::OpShiftRightLogical && opcode != Op::OpUDiv)) return false;
    depends_on_lane_word_ = true;
    return is_lane(operand(index, 0)) && operand(index, 0).is_unchanged() &&
           operand(index, 1) == MaskedWord::constant(opcode == Op::OpUDiv ? 32 : 5);
  }

  const Division& division_;
  const LaneView& lanes_;
  const Graph& graph_;
  uint32_t lane_word_;
  Table d_changes_;
  Table n_changes_;
  std::array<Unknown, table_variables.size() - own_variables> unknowns_{};
  size_t unknown_count_ = 0;
  unsigned nodes_left_ = most_flag_nodes;
  unsigned depth_ = 0;
  bool depends_on_lane_word_ = false;
  bool is_exhausted_ = false;
  bool is_undefined_ = false;
};

}  // namespace

bool is_scale_flag(const Division& division, NodeIndex flag) {
  for (uint32_t lane_word = 0; lane_word < mask_words; ++lane_word) {
    FlagReader reader(division, lane_word);
    if (!reader.matches(flag)) return false;
    if (!reader.depends_on_lane_word()) break;
  }
  return true;
}

}  // namespace divscale::passes::fusion
