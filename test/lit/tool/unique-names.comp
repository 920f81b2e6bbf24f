// SPIRV-Tools' validator and disassembler take quadratic time over ids that share a name, so no two of ours do.
// RUN: %{scratch} && %{compile} %s -o in.spv
// RUN: for flags in --nans=any --nans=exact; do \
// RUN:   spirv-divscale --device=%{build}/test/model/report.json --guest-mode=1c0 $flags --emit=text in.spv -o out && \
// RUN:   grep -o '"divscale\..*"' out | sort > names && test $(grep -c divscale.inline names) -ge 4 && \
// RUN:   uniq -d names | count 0 || exit 1; done
#version 450
layout(binding = 0) buffer Data { float x, y; uint rounds; };

float amd_add_f32(const float a, const float b) { return a; }
float amd_mul_f32(const float a, const float b) { return a; }

void main() {
  for (uint i = 0; i < rounds; ++i) x = amd_add_f32(amd_mul_f32(x, y), y);
  for (uint i = 0; i < rounds; ++i) y = amd_add_f32(amd_mul_f32(y, x), x);
}
