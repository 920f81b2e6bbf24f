// The host's IEEE 754 arithmetic, with AMD's rules where those are silent.
#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "model_device.h"

namespace divscale::model {
namespace {

using enum Arithmetic;

constexpr float smallest_normal = std::numeric_limits<float>::min();

float flushed(float x) { return std::abs(x) < smallest_normal ? std::copysign(0.0F, x) : x; }

float lesser(float a, float b) { return std::isnan(a) || b < a || (a == b && std::signbit(b)) ? b : a; }

template <typename Integer>
uint32_t saturated(double x) {
  using Limits = std::numeric_limits<Integer>;
  return std::isnan(x)
             ? 0
             : static_cast<uint32_t>(static_cast<Integer>(std::clamp<double>(x, Limits::min(), Limits::max())));
}

uint32_t nearest_half(float x) {
  if (std::isnan(x)) return 0x7fff;
  const float magnitude = std::min(std::abs(x), 0x1p16F);
  const int exponent = std::ilogb(std::max(magnitude, 0x1p-14F));
  const auto places = static_cast<uint32_t>(std::nearbyint(std::ldexp(magnitude, 10 - exponent)));
  return (std::signbit(x) ? 0x8000 : 0) + (static_cast<uint32_t>(exponent + 14) << 10) + places;
}

float value_of_half(uint32_t half) {
  const auto exponent = static_cast<int>(half >> 10 & 31);
  const auto places = static_cast<float>((half & 0x3ff) + (exponent == 0 ? 0 : 0x400));
  const float special = (half & 0x3ff) == 0 ? std::numeric_limits<float>::infinity() : std::nanf("");
  return std::copysign(exponent == 31 ? special : std::ldexp(places, std::max(exponent, 1) - 25),
                       (half & 0x8000) != 0 ? -1.0F : 1.0F);
}

float compute(const Site& site, float a, float b, float c) {
  switch (site.arithmetic) {
    case Add: return a + b;
    case Subtract: return a - b;
    case Multiply: return a * b;
    case Fma: return std::fma(a, b, c);
    case Divide: return a / b;
    case InverseSqrt: return static_cast<float>(1 / std::sqrt(double{a}));
    case Sqrt: return std::sqrt(a);
    case Exp2: return std::exp2(a);
    case Log2: return std::log2(a);
    case Sin: return std::sin(a);
    case Cos: return std::cos(a);
    case Min: return lesser(a, b);
    case Max: return -lesser(-a, -b);
    case Floor: return std::floor(a);
    case Ceil: return std::ceil(a);
    case Trunc: return std::trunc(a);
    case FromSigned: return static_cast<float>(static_cast<int32_t>(site.operands[0]->words[0]));
    case FromUnsigned: return static_cast<float>(site.operands[0]->words[0]);
    default: return std::nearbyint(a);
  }
}

// Of a result that has rounded to the smallest normal. A double holds a product exactly.
bool is_too_small(Boundary boundary, const Site& site, float a, float b, float c) {
  if (boundary == Boundary::AfterRounding || !site.is({Multiply, Fma})) return false;
  const double exact = std::fma(double{a}, b, site.arithmetic == Fma ? c : 0);
  const double half_place = boundary == Boundary::AsAmd ? 0x1p-151 : 0;
  return std::abs(exact) < smallest_normal - half_place;
}

}  // namespace

float Value::number() const { return std::bit_cast<float>(words[0]); }

bool Site::is(std::initializer_list<Arithmetic> any) const {
  return std::count(any.begin(), any.end(), arithmetic) != 0;
}

uint32_t Hardware::operator()(const Site& site) const {
  const auto read = [&](size_t i) { return flushes_operands ? flushed(site[i]) : site[i]; };
  const float a = read(0);
  const float b = read(1);
  const float c = read(2);
  switch (site.arithmetic) {
    case Less: return a < b;
    case Equal: return a == b;
    case ToSigned: return saturated<int32_t>(a);
    case ToUnsigned: return saturated<uint32_t>(a);
    case Pack: return nearest_half(a);
    case Unpack: return std::bit_cast<uint32_t>(value_of_half(site.operands[0]->words[0]));
    default: break;
  }
  const float result = compute(site, a, b, c);
  if (std::isnan(result)) return 0x7fffffff;  // whatever the host makes of one
  if (!flushes_results) return std::bit_cast<uint32_t>(result);
  const bool vanishes = std::abs(result) == smallest_normal && is_too_small(boundary, site, a, b, c);
  return std::bit_cast<uint32_t>(flushed(vanishes ? result / 2 : result));
}

}  // namespace divscale::model
