#include "softfloat/format.h"

#include <bit>

namespace divscale::softfloat {

emit::Type Format::float_type() const {
  if (width_ == 16) return emit::Type::Half;
  return width_ == 32 ? emit::Type::Single : emit::Type::Double;
}

Int Format::exponent(const Bits& x) const {
  return as_int(x[words() - 1] >> fraction_bits() % 32 & static_cast<uint32_t>(special_exponent()));
}

Bool Format::any_outside(std::initializer_list<Bits> values, int lowest, int count) const {
  const auto in_top_word = [&](int field) { return static_cast<uint32_t>(field) << fraction_bits() % 32; };
  Uint offsets = 0;
  for (const Bits& x : values) offsets = offsets | (x[words() - 1] - in_top_word(bias() + lowest));
  return (offsets & in_top_word(special_exponent() + 1 - count)) != 0;
}

Float Format::as_float(const Bits& x) const {
  return Float(emit::make(emit::Primitive::ToFloat, float_type(), {x.resized(words()).node()}));
}

Bits Format::as_bits(const Float& x) {
  const emit::Type type = x.node->type == emit::Type::Double ? emit::Type::Pair : emit::Type::Word;
  return Bits::from_node(emit::make(emit::Primitive::ToBits, type, {x.node}));
}

uint64_t Format::number(uint64_t significand, int exponent) const {
  const int top = 63 - std::countl_zero(significand);
  const uint64_t aligned =
      top > fraction_bits() ? significand >> (top - fraction_bits()) : significand << (fraction_bits() - top);
  return power_of_two(exponent + top) | (aligned & fraction_mask());
}

}  // namespace divscale::softfloat
