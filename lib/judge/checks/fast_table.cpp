#include "judge/checks/fast_table.h"

#include <algorithm>

namespace divscale::judge {
namespace {

using Encodings = std::vector<Encoding>;

Encodings kept_or_flushed(const Format& f, Encoding x) {
  return f.is_subnormal(x) ? Encodings{x, f.sign(x)} : Encodings{x};
}

// Whether a device may give `value` for a result that is `exact` when nothing is flushed.
bool stands_for(const Format& f, Encoding exact, Encoding value) {
  return value == exact || (f.is_nan(exact) && f.is_nan(value)) || (f.is_subnormal(exact) && value == f.sign(exact));
}

// A result that only its rounding made normal may be flushed too.
Encodings product_sums(const Format& f, Encoding a, Encoding b, Encoding c) {
  const Encoding kept = Oracle(f).fma(a, b, c);
  Oracle watching(f);
  const bool was_tiny = f.magnitude(kept) == f.smallest_normal() && (watching.fma(a, b, c), watching.met_subnormal());
  return was_tiny ? Encodings{kept, f.sign(kept)} : kept_or_flushed(f, kept);
}

class FastTable {
 public:
  FastTable(const Marker& marker, Register mode, Encoding value)
      : marker_(marker),
        stem_(marker.oracle->stem),
        f_(marker.format),
        to_(format_of(marker.signature.result)),
        mode_(mode),
        value_(value) {}

  // Tries each subnormal operand from `next` on as it is, and as a zero.
  bool allows(Operands x, size_t next = 0) const {
    if (next == marker_.signature.operand_count) return allows_as_read(x);
    const divscale_value operand = marker_.signature.operands[next];
    const Encodings readings =
        operand.kind == DIVSCALE_VALUE_FLOAT ? kept_or_flushed(format_of(operand), x.at(next)) : Encodings{x.at(next)};
    return std::any_of(readings.begin(), readings.end(), [&](Encoding reading) {
      x.at(next) = reading;
      return allows(x, next + 1);
    });
  }

  bool is_exact(Encoding exact) const {
    return value_ == exact || (gives_float() && to_.is_nan(exact) && to_.is_nan(value_));
  }

 private:
  bool is(std::initializer_list<std::string_view> starts) const {
    return std::any_of(starts.begin(), starts.end(), [&](std::string_view start) { return stem_.starts_with(start); });
  }
  bool gives_float() const { return marker_.signature.result.kind == DIVSCALE_VALUE_FLOAT; }
  bool is_among(const Encodings& results) const {
    return std::any_of(results.begin(), results.end(), [&](Encoding result) { return is_exact(result); });
  }
  Encoding result_under(Register mode, const Operands& x) const {
    Oracle oracle(f_, mode);
    return marker_.oracle->result(oracle, x);
  }

  bool allows_as_read(const Operands& x) const {
    if (is({"dot2"})) return allows_dot_product(x);
    if (is({"omod"})) return allows_multiplier(x);
    if (is({"fma", "mad"}) && !is({"fma_mixlo"}) && allows_product_sum(x)) return true;
    const Encoding exact = result_under(mode_.never_flushing(), x);
    if (is({"cvt_pkrtz"}))
      return stands_for(f16, exact & 0xffff, value_ & 0xffff) && stands_for(f16, exact >> 16, value_ >> 16);
    if (!gives_float()) return value_ == exact;
    if (value_ > to_.all_bits()) return false;
    if (stands_for(to_, exact, value_)) return true;
    if (to_.magnitude(exact) == to_.smallest_normal() &&
        is_exact(result_under(mode_.with(f_, Mode::flush).with(to_, Mode::flush), x)))
      return true;
    if (is({"min", "max", "med3", "clamp"})) return to_.exponent(exact) == 0 && to_.is_zero(value_);
    return is({"rcp", "rsq", "sqrt", "exp", "log", "sin", "cos"}) && allows_estimate(x[0], exact);
  }

  bool allows_product_sum(Operands x) const {
    if (stem_.ends_with("legacy") && (f_.is_zero(x[0]) || f_.is_zero(x[1]))) x = {0, 0, x[2]};
    if (is({"fma"}) && is_among(product_sums(f_, x[0], x[1], x[2]))) return true;
    const Encodings products = product_sums(f_, x[0], x[1], f_.sign(x[0] ^ x[1]));
    return std::any_of(products.begin(), products.end(),
                       [&](Encoding product) { return is_among(product_sums(f_, product, f_.one(), x[2])); });
  }

  bool allows_dot_product(const Operands& x) const {
    const auto widened = [](Encoding half) {
      return f16.is_nan(half) ? f32.qnan() : Oracle(f32).round(f16.value(half));
    };
    Encodings sums{x[2]};
    for (const int place : {0, 16}) {
      Encodings next;
      for (const Encoding sum : sums)
        for (const Encoding a : kept_or_flushed(f16, x[0] >> place & 0xffff))
          for (const Encoding b : kept_or_flushed(f16, x[1] >> place & 0xffff))
            for (const Encoding each : product_sums(f32, widened(a), widened(b), sum)) next.push_back(each);
      sums = next;
    }
    return is_among(sums);
  }

  // The mode still turns it on and off.
  bool allows_multiplier(const Operands& x) const {
    const Encoding factor = result_under(mode_, {f_.one(), x[1]});
    if (factor == f_.one() || f_.is_zero(x[0])) return is_exact(result_under(mode_, x));
    return is_among(product_sums(f_, x[0], factor, f_.sign(x[0])));
  }

  bool allows_estimate(Encoding x, Encoding exact) const {
    const bool is_beyond_gfx7 = stem_.ends_with("gfx7") && std::abs(f_.value(x)) > 256;
    if (f_.is_zero(x) || !f_.is_finite(x) || !f_.is_finite(exact) || is_beyond_gfx7 || f_.is_nan(value_)) return false;
    const auto is_near = [&](double number) { return std::abs(number - f_.value(exact)) <= bound(f_.value(x), exact); };
    const auto signed_like_value = [&](double magnitude) { return f_.sign(value_) != 0 ? -magnitude : magnitude; };
    if (f_.is_zero(value_) && f_.sign(value_) == f_.sign(exact) &&
        is_near(signed_like_value(f_.value(f_.fraction_mask()))))
      return true;
    return is_near(f_.value(f_.is_infinite(value_) ? value_ - 1 : value_));
  }

  // Vulkan's, and half an ulp for the rounding of `exact`. It promises doubles no more than f32.
  double bound(double x, Encoding exact) const {
    const bool is_half = f_.width == 16;
    const auto ulps = [&](double count) {
      return std::ldexp(count + 0.5,
                        std::max(f_.exponent(exact), 1) - f_.bias - std::min(f_.fraction_bits, f32.fraction_bits));
    };
    if (is({"sin", "cos"})) return is_half ? 0x1p-7 : 0x1p-11;
    if (is({"log"}) && x >= 0.5 && x <= 2) return (is_half ? 0x1p-7 : 0x1p-21) + ulps(0);
    if (is({"log"})) return ulps(3);
    if (is({"exp"})) return ulps((is_half ? 1 : 3) + 2 * std::abs(x));
    if (is({"rsq"})) return ulps(2);
    // A root is as good as the reciprocal of a reciprocal root, whose last place may be worth two of the root's.
    return ulps(is({"rcp"}) ? 2.5 : 2.5 + 2 * 2);
  }

  const Marker& marker_;
  std::string_view stem_;
  const Format& f_;
  const Format& to_;
  Register mode_;
  Encoding value_;
};

}  // namespace

bool fast_allows(const Marker& marker, Register mode, const Operands& x, Encoding value) {
  const FastTable table(marker, mode, value);
  const bool is_directed = mode.rounding(marker.format) != Direction::nearest_even;
  if (table.is_exact(marker.result(mode, x))) return true;
  return !std::string_view(marker.oracle->stem).starts_with("div") && !is_directed && table.allows(x);
}

}  // namespace divscale::judge
