#include "ops/guest.h"

#include <charconv>
#include "support/text.h"

namespace divscale::ops {

std::optional<ModeRegister> ModeRegister::parse(std::string_view text) {
  if (!consume(text, "0x")) consume(text, "0X");
  uint32_t bits = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), bits, 16);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(ModeRegister(bits)) : std::nullopt;
}

FloatMode ModeRegister::at(unsigned width) const {
  using softfloat::Rounding;
  constexpr std::array roundings = {Rounding::NearestEven, Rounding::Up, Rounding::Down, Rounding::TowardZero};
  const uint32_t fields = width == 32 ? bits_ : bits_ >> 2;
  const auto is_set = [&](int bit) { return (bits_ >> bit & 1) != 0; };
  return {softfloat::denorm_that_flushes((fields & 0x10) == 0, (fields & 0x20) == 0),
          roundings[fields & 3],
          {.ieee = is_set(9), .dx10_clamp = is_set(8), .fp16_ovfl = is_set(23)}};
}

std::optional<Suffix> Suffix::parse(std::string_view text) {
  for (const Denorm named : {Denorm::Undeclared, Denorm::Preserve, Denorm::Flush}) {
    if (text == suffix_of(named)) return Suffix{named};
  }
  const std::optional<ModeRegister> given = consume(text, "_mode") ? ModeRegister::parse(text) : std::nullopt;
  return given ? std::optional(Suffix{.mode = given}) : std::nullopt;
}

std::string Suffix::text() const { return mode ? "_mode" + hexadecimal(mode->bits()) : std::string(suffix_of(denorm)); }

FloatMode Guest::mode_at(unsigned width, const Suffix& suffix) const {
  FloatMode found = mode ? mode->at(width) : FloatMode{Denorm::Undeclared};
  for (const Denorm stronger : {denorm[width], suffix.denorm}) {
    if (stronger != Denorm::Undeclared) found.denorm = stronger;
  }
  if (suffix.mode) found = suffix.mode->at(width);
  if (generation == Generation::Gfx7) found.switches.fp16_ovfl = false;
  return found;
}

}  // namespace divscale::ops
