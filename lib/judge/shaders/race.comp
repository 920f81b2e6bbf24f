// The benchmark of divisions: a chain of them in each lane, by the function -DDIVIDE. With one round it returns
// operand 0 / operand 1, so the timed code can be checked. With -DTEN a round has ten call sites.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "markers.glsl"
#include "sequence.glsl"
#if WIDTH == 32
#include "peers.glsl"
#endif

layout(constant_id = 0) const int rounds = 1;

WORD divide_native(const WORD n, const WORD d) {
  return TO_WORD(FROM_REAL(TO_REAL(FROM_WORD(n)) / TO_REAL(FROM_WORD(d))));
}

#define ONCE q = DIVIDE(n, d); n ^= q & 0x5555u; d ^= q & 0xaaaau;

void main() {
  WORD n = TO_WORD(OPERAND(0)), d = TO_WORD(OPERAND(1)), q;
  for (int i = 0; i < rounds; i++) {
#ifdef TEN
    ONCE ONCE ONCE ONCE ONCE ONCE ONCE ONCE ONCE
#endif
    ONCE
  }
  RESULT(0) = FROM_WORD(q);
}
