// To nearest, the common operations have forms without a branch. The rest run the device's instruction, and compute
// again in integers where the operands' exponent fields show that a subnormal may be involved. The device's result
// takes no part in that test: a driver may take it to be undefined, if it overflows or comes of a flushed divisor.
#include "recipes/controlled.h"

#include "recipes/convert.h"
#include "recipes/divide.h"
#include "recipes/flushing.h"
#include "recipes/in_integers.h"
#include "recipes/instructions.h"
#include "recipes/preserving.h"
#include "recipes/scale_by.h"
#include "recipes/square_root.h"

namespace divscale::recipes::controlled {
namespace {

using emit::Primitive;

Bool are_nonzero(const Format& f, const Bits& a, const Bits& b) { return !f.is_zero(a) && !f.is_zero(b); }

Bool any_subnormal(const Format& f, std::initializer_list<Bits> operands) {
  Bool any = false;
  for (const Bits& x : operands) any = any || f.is_subnormal(x);
  return any;
}

// The product's exponent field is this or the next.
Int product_exponent(const Format& f, const Bits& a, const Bits& b) { return f.exponent(a) + f.exponent(b) - f.bias(); }

// Branches to `rare`, except under a flushing mode, where it is so short that a select is cheaper.
Bits rarely(const Setting& s, const Bool& condition, const Bits& rare, const Bits& usual) {
  return s.mode.flushes() ? select(condition, rare, usual) : branch(condition, rare, usual);
}

// A sum is subnormal only if the last places of both terms are. The addend is b or -b.
Bits sum_of(const Setting& s, const Bits& a, const Bits& b, const Bits& addend, const Bits& usual) {
  const Format& f = s.format;
  // A subnormal sum is exact, so none rounds up to a normal number.
  if (s.mode.flushes()) return f.flushed(usual);
  if (s.may_chain_floats()) {
    const Bits kept = preserving::add(f, a, addend, usual);
    return s.mode.flushes_results() ? f.flushed(kept) : kept;
  }
  const Bool underflows = max(f.exponent(a), f.exponent(b)) <= f.precision() && are_nonzero(f, a, b);
  return branch(any_subnormal(f, {a, b}) || underflows, in_integers::call_add(s, a, addend), usual);
}

}  // namespace

Bits add(const Setting& s, const Bits& a, const Bits& b) {
  return sum_of(s, a, b, b, instructions::apply<Primitive::FloatAdd>(s, a, b));
}

Bits subtract(const Setting& s, const Bits& a, const Bits& b) {
  return sum_of(s, a, b, b ^ s.format.sign_bit(), instructions::apply<Primitive::FloatSubtract>(s, a, b));
}

Bits multiply(const Setting& s, const Bits& a, const Bits& b) {
  const Format& f = s.format;
  if (s.may_chain_floats() && s.mode.flushes()) return flushing::multiply(f, a, b);
  if (s.may_chain_floats() && !s.mode.flushes_results() && f.width() == 32) return preserving::multiply_singles(a, b);
  const Bool underflows = product_exponent(f, a, b) <= 0 && are_nonzero(f, a, b);
  const Bool has_tiny_factor = s.mode.flushes_inputs() ? !are_nonzero(f, a, b) : any_subnormal(f, {a, b});
  return branch(has_tiny_factor || underflows, in_integers::call_multiply(s, a, b),
                instructions::apply<Primitive::FloatMultiply>(s, a, b));
}

// A device's error may carry the lowest normal exponent into the subnormals, and it may flush a reciprocal.
Bits divide(const Setting& s, const Real& n, const Real& d) {
  const Format& f = s.format;
  if (s.mode.flushes() && !s.may_be_reordered) return flushing::divide(s, n, d);
  const Bool underflows = f.exponent(n) - f.exponent(d) + f.bias() <= 2 || f.exponent(d) >= 2 * f.bias() - 1;
  const Bool has_tiny_operand = s.mode.flushes_inputs() ? !are_nonzero(f, n, d) : any_subnormal(f, {n, d});
  return branch(has_tiny_operand || (underflows && !f.is_zero(n)), divide_general(s, n, d),
                instructions::apply<Primitive::FloatDivide>(s, n, d));
}

// A device may round the product separately, and then flush it, or leave that rounding's error where the true sum is
// subnormal. A sum can be subnormal only if the exact product's last place is, and c is near enough to cancel it.
Bits multiply_add(const Setting& s, const Bits& a, const Bits& b, const Bits& c) {
  const Format& f = s.format;
  if (s.may_chain_floats() && s.mode.denorm != Denorm::FlushResults && f.width() != 16) {
    return (s.mode.flushes() ? flushing::multiply_add : preserving::multiply_add)(f, a, b, c);
  }
  const Int product = product_exponent(f, a, b);
  const Bool may_cancel = product <= 2 * f.precision() && as_uint(f.exponent(c) - product + 1) < Uint(4);
  const Bool has_tiny_term = s.mode.flushes_inputs() ? f.is_zero(c) : any_subnormal(f, {a, b, c});
  return branch(has_tiny_term || ((product <= 0 || may_cancel) && are_nonzero(f, a, b)),
                in_integers::call_multiply_add(s, a, b, c, 0), instructions::apply<Primitive::Fma>(s, a, b, c));
}

Bits square_root(const Setting& s, const Bits& x) {
  const Bits usual = instructions::apply<Primitive::Sqrt>(s, x);
  if (s.mode.flushes_inputs()) return select(s.format.is_zero(x), x, usual);
  return branch(s.format.is_subnormal(x), call_square_root(s, x), usual);
}

// Devices multiply by 2^k, which may itself be out of range. Adding k to the exponent field costs no more.
Bits ldexp(const Setting& s, const Bits& x, const Bits& k) {
  const Format& f = s.format;
  const Int shift = limited_exponent(k, s.detail);
  const auto is_normal = [&](const Int& exponent) {
    return as_uint(exponent - 1) < Uint(static_cast<uint32_t>(f.special_exponent() - 1));
  };
  const Bool stays_normal = is_normal(f.exponent(x)) && is_normal(f.exponent(x) + shift);
  const Bits moved = select(stays_normal, x + f.in_exponent_field(shift), x);
  return rarely(s, !stays_normal && !f.is_zero(x), call_scale_by(s, x, shift), moved);
}

Bits widen(const Setting& s, const Bits& x) {
  const Format& f = s.format;
  const Format to(s.detail);
  if (s.mode.flushes_inputs()) return select(f.is_zero(x), to.sign_if(f.is_negative(x)), instructions::widen(s, x));
  return branch(f.is_subnormal(x), widen_finite(f, to, x), instructions::widen(s, x));
}

Bits narrow(const Setting& s, const Bits& x) {
  const Format from(s.detail);
  const Bool underflows = from.exponent(x) <= from.bias() - s.format.bias() && !from.is_zero(x);
  return rarely(s, underflows, narrow_finite(from, s, x), instructions::narrow(s, x));
}

}  // namespace divscale::recipes::controlled
