// What all sweeps share: their slice of the cases, the tally, and a main that calls `chosen`.
#define OWN_BUFFERS
#include "markers.glsl"

layout(push_constant) uniform Slice { uint first_workgroup, stride, mode; };

struct Mismatch { uvec2 a, b, got, wanted; };
// Each count has two words: cases, wrong results, and estimates that are not correctly rounded.
layout(binding = 1) buffer Tally { uint counts[6]; uint reports, digest; Mismatch examples[4]; };

// The sweeps run under modes that round to nearest, and keep both inputs and results or neither.
#define FLUSHES(width) ((mode & (width == 32 ? 0x30u : 0xc0u)) == 0u)
#define flush FLUSHES(WIDTH)
#include "reference.glsl"

#if WIDTH == 64
#define SLOT unpackUint2x32
#define CARRY unpackUint2x32
#define UNCARRY packUint2x32
#else
#define SLOT(value) uvec2(value, 0u)
#define CARRY(value) (value)
#define UNCARRY(value) (value)
#endif

uint workgroup, cases = 0u, wrong = 0u, inexact = 0u, own_digest = 0u;
Mismatch mismatch;

void expect(bool right, U a, U b, U got, U wanted) {
  cases++;
  if (!right) wrong++, mismatch = Mismatch(SLOT(a), SLOT(b), SLOT(got), SLOT(wanted));
}

// The digest is a sum, so it does not depend on how the cases are sliced.
void note_estimate(uint operand, uint result, bool is_inexact) {
  const uint mixed = (operand * 0x9e3779b1u ^ result) * 0x85ebca6bu;
  own_digest += mixed ^ mixed >> 15;
  inexact += uint(is_inexact);
}

// A workgroup takes 1,024 consecutive cases.
#define FOR_EACH_CASE(index) \
  for (U step = 0, index = U(workgroup) << 10 | gl_LocalInvocationID.x; step < 16; step++, index += 64)

void add_to_count(uint low, uint amount) {
  if (atomicAdd(counts[low], amount) + amount < amount) atomicAdd(counts[low + 1u], 1u);
}

void chosen() {}

void main() {
  workgroup = first_workgroup + gl_WorkGroupID.x * stride;
  chosen();
  add_to_count(0u, cases);
  if (inexact != 0u) add_to_count(4u, inexact);
  if (own_digest != 0u) atomicAdd(digest, own_digest);
  if (wrong == 0u) return;
  add_to_count(2u, wrong);
  const uint slot = atomicAdd(reports, 1u);
  if (slot < examples.length()) examples[slot] = mismatch;
}
