#include "emit/bits.h"

#include <algorithm>

namespace divscale::emit {
namespace {

size_t common_size(const Bits& a, const Bits& b) { return std::max(a.size(), b.size()); }

Uint half_of(Primitive which, const NodePtr& two_words) { return Uint(make(which, Type::Word, {two_words})); }

// An index below zero wraps around to one past the end, which reads as 0.
Bits words_up(const Bits& a, size_t count) {
  return Bits::generate(a.size(), [&](size_t i) { return a[i - count]; });
}

Bits words_down(const Bits& a, size_t count) {
  return Bits::generate(a.size(), [&](size_t i) { return a[i + count]; });
}

Bits choose_whole(Primitive primitive, const Bool& condition, const Bits& if_true, const Bits& if_false) {
  const size_t size = common_size(if_true, if_false);
  const NodePtr first = if_true.resized(size).node();
  return Bits::from_node(make(primitive, first->type, {condition.node, first, if_false.resized(size).node()}));
}

Bits with_sticky(const Bits& a, const Bool& lost) { return a | Bits(one_if(lost)); }

}  // namespace

Bits::Bits(uint64_t value)
    : words_{static_cast<uint32_t>(value), static_cast<uint32_t>(value >> 32)}, size_(value >> 32 != 0 ? 2 : 1) {}

Bits Bits::from_node(const NodePtr& node) {
  if (node->type == Type::Word) return Bits(Uint(node));
  return {half_of(Primitive::Low, node), half_of(Primitive::High, node)};
}

NodePtr Bits::node() const {
  return size() == 1 ? words_[0].node : make(Primitive::MakePair, Type::Pair, {words_[0].node, words_[1].node});
}

Bits Bits::resized(size_t words) const {
  return Bits::generate(words, [&](size_t i) { return (*this)[i]; });
}

Bits operator+(const Bits& a, const Bits& b) {
  if (common_size(a, b) == 1) return Bits(a[0] + b[0]);
  Bool carry = false;
  return Bits::generate(common_size(a, b), [&](size_t i) {
    const Uint partial = a[i] + b[i];
    Uint sum = partial + one_if(carry);
    carry = partial < a[i] || sum < partial;
    return sum;
  });
}

Bits operator-(const Bits& a, const Bits& b) {
  if (common_size(a, b) == 1) return Bits(a[0] - b[0]);
  Bool borrow = false;
  return Bits::generate(common_size(a, b), [&](size_t i) {
    const Uint partial = a[i] - b[i];
    const Uint taken = one_if(borrow);
    borrow = a[i] < b[i] || partial < taken;
    return partial - taken;
  });
}

Bits operator*(const Bits& a, const Bits& b) {
  const size_t size = common_size(a, b);
  Bits sum = Bits(0).resized(size);
  for (size_t i = 0; i < size; ++i) {
    for (size_t j = 0; i + j < size; ++j) {
      const Bits term = i + j + 1 == size
                            ? Bits(a[i] * b[j])
                            : Bits::from_node(make(Primitive::MultiplyFull, Type::Product, {a[i].node, b[j].node}));
      sum = sum + words_up(term.resized(size), i + j);
    }
  }
  return sum;
}

Bits operator&(const Bits& a, const Bits& b) {
  return Bits::generate(common_size(a, b), [&](size_t i) { return a[i] & b[i]; });
}

Bits operator|(const Bits& a, const Bits& b) {
  return Bits::generate(common_size(a, b), [&](size_t i) { return a[i] | b[i]; });
}

Bits operator^(const Bits& a, const Bits& b) {
  return Bits::generate(common_size(a, b), [&](size_t i) { return a[i] ^ b[i]; });
}

Bool operator==(const Bits& a, const Bits& b) {
  Bool equal = true;
  for (size_t i = 0; i < common_size(a, b); ++i) equal = equal && a[i] == b[i];
  return equal;
}

Bool operator<(const Bits& a, const Bits& b) {
  Bool less = a[0] < b[0];
  for (size_t i = 1; i < common_size(a, b); ++i) less = a[i] < b[i] || (a[i] == b[i] && less);
  return less;
}

Bits operator<<(const Bits& a, int count) {
  const Bits moved = words_up(a, static_cast<size_t>(count / 32));
  const auto within = static_cast<uint32_t>(count % 32);
  return within == 0
             ? moved
             : Bits::generate(a.size(), [&](size_t i) { return moved[i] << within | moved[i - 1] >> (32 - within); });
}

Bits operator>>(const Bits& a, int count) {
  const Bits moved = words_down(a, static_cast<size_t>(count / 32));
  const auto within = static_cast<uint32_t>(count % 32);
  return within == 0
             ? moved
             : Bits::generate(a.size(), [&](size_t i) { return moved[i] >> within | moved[i + 1] << (32 - within); });
}

// Bits cross between words in two shifts, since one shift by 32 is undefined.
Bits shift_left(const Bits& a, const Int& count) {
  const Uint within = a.size() == 1 ? as_uint(count) : as_uint(count) & 31;
  Bits result = Bits::generate(a.size(), [&](size_t i) { return a[i] << within | a[i - 1] >> 1 >> (within ^ 31); });
  for (uint32_t words = 1; words < a.size(); words *= 2) {
    result = select((as_uint(count) & 32 * words) != 0, words_up(result, words), result);
  }
  return result;
}

Bits shift_right_sticky(const Bits& a, const Int& count) {
  const Uint limited = as_uint(min(count, static_cast<int>(32 * a.size() - 1)));
  if (a.size() == 1) return with_sticky(Bits(a[0] >> limited), a[0] >> limited << limited != a[0]);
  Bits moved = a;
  Uint lost = 0;
  for (uint32_t words = 1; words < a.size(); words *= 2) {
    const Bool moves = (limited & 32 * words) != 0;
    Uint leaving = 0;
    for (size_t i = 0; i < words; ++i) leaving = leaving | moved[i];
    lost = lost | select(moves, leaving, Uint(0));
    moved = select(moves, words_down(moved, words), moved);
  }
  const Uint within = limited & 31;
  const auto spill = [&](size_t i) { return moved[i] << 1 << (within ^ 31); };
  return with_sticky(Bits::generate(a.size(), [&](size_t i) { return moved[i] >> within | spill(i + 1); }),
                     (lost | spill(0)) != 0);
}

Bits shift_right_sticky(const Bits& a, int count) {
  Uint lost = 0;
  for (int bit = 0; bit < count; bit += 32) {
    lost = lost | (a[static_cast<size_t>(bit / 32)] & (count - bit >= 32 ? ~0U : (1U << (count - bit)) - 1));
  }
  return with_sticky(a >> count, lost != 0);
}

Int highest_bit(const Bits& a) {
  Uint word = a[0];
  Int base = 0;
  for (size_t i = 1; i < a.size(); ++i) {
    const Bool is_empty = a[i] == 0;
    word = select(is_empty, word, a[i]);
    base = select(is_empty, base, Int(static_cast<int>(32 * i)));
  }
  return highest_bit(word) + base;
}

Bits lesser(const Bits& a, const Bits& b) {
  return common_size(a, b) == 1 ? Bits(as_uint(min(as_int(a[0]), as_int(b[0])))) : select(a < b, a, b);
}

Bits greater(const Bits& a, const Bits& b) {
  return common_size(a, b) == 1 ? Bits(as_uint(max(as_int(a[0]), as_int(b[0])))) : select(a < b, b, a);
}

Bits select(const Bool& condition, const Bits& if_true, const Bits& if_false) {
  return Bits::generate(common_size(if_true, if_false),
                        [&](size_t i) { return select(condition, if_true[i], if_false[i]); });
}

Bits branch(const Bool& condition, const Bits& rare, const Bits& usual) {
  return choose_whole(Primitive::Branch, condition, rare, usual);
}

Bits fork(const Bool& condition, const Bits& if_true, const Bits& if_false) {
  return choose_whole(Primitive::Fork, condition, if_true, if_false);
}

}  // namespace divscale::emit
