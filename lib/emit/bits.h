#pragma once

#include <array>
#include "emit/values.h"

namespace divscale::emit {

// An unsigned integer of one to four 32-bit words, which hides from the recipes that a device may lack Int64. The
// narrower operand is extended with zeros, and results wrap around at the wider one's size.
class Bits {
 public:
  Bits(uint64_t value);
  explicit Bits(const Uint& word) : words_{word} {}
  Bits(const Uint& low, const Uint& high) : words_{low, high}, size_(2) {}

  template <typename WordAt>
  static Bits generate(size_t size, WordAt word_at) {
    Bits bits(word_at(0));
    for (; bits.size_ < size; ++bits.size_) bits.words_[bits.size_] = word_at(bits.size_);
    return bits;
  }

  // From and to a Word or a Pair, the forms that cross calls and branches.
  static Bits from_node(const NodePtr& node);
  NodePtr node() const;

  size_t size() const { return size_; }
  Uint operator[](size_t index) const { return index < size() ? words_[index] : Uint(0); }
  Uint top() const { return words_[size_ - 1]; }
  Bits resized(size_t words) const;

 private:
  std::array<Uint, 4> words_;  // low first
  size_t size_ = 1;
};

Bits operator+(const Bits& a, const Bits& b);
Bits operator-(const Bits& a, const Bits& b);
Bits operator*(const Bits& a, const Bits& b);
Bits operator&(const Bits& a, const Bits& b);
Bits operator|(const Bits& a, const Bits& b);
Bits operator^(const Bits& a, const Bits& b);
Bool operator==(const Bits& a, const Bits& b);
Bool operator<(const Bits& a, const Bits& b);
inline Bool operator!=(const Bits& a, const Bits& b) { return !(a == b); }
inline Bool operator>(const Bits& a, const Bits& b) { return b < a; }
inline Bool operator>=(const Bits& a, const Bits& b) { return !(a < b); }

Bits operator<<(const Bits& a, int count);
Bits operator>>(const Bits& a, int count);

// The count lies in [0, 32 * size).
Bits shift_left(const Bits& a, const Int& count);

// Shifts right, and sets the lowest bit if any set bit was lost. The count is not negative.
Bits shift_right_sticky(const Bits& a, const Int& count);
Bits shift_right_sticky(const Bits& a, int count);

// The position of the highest set bit, or -1.
Int highest_bit(const Bits& a);

// The minimum and maximum of two values with the same top bit. For one word, each is a single instruction.
Bits lesser(const Bits& a, const Bits& b);
Bits greater(const Bits& a, const Bits& b);

Bits select(const Bool& condition, const Bits& if_true, const Bits& if_false);
Bits branch(const Bool& condition, const Bits& rare, const Bits& usual);

// As branch, where both values cost much to compute.
Bits fork(const Bool& condition, const Bits& if_true, const Bits& if_false);

// A table of the kind that specifications have: the value of the first row whose condition holds.
template <typename T>
T first_match(const std::vector<std::pair<Bool, T>>& rows, T otherwise) {
  for (auto row = rows.rbegin(); row != rows.rend(); ++row) otherwise = select(row->first, row->second, otherwise);
  return otherwise;
}

}  // namespace divscale::emit
