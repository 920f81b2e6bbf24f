// --guest=gfx7 changes minima, waves and FP16_OVFL, whatever the suffix says. Constant operands show the results.
// RUN: %{scratch} && %{compile} %s -o in.spv
// RUN: spirv-divscale --guest-mode=8001c0 --emit=text in.spv -o - | FileCheck %s --check-prefix=GFX10
// RUN: spirv-divscale --guest-mode=8001c0 --guest=gfx7 --emit=text in.spv -o - | FileCheck %s --check-prefix=GFX7
#version 450
layout(binding = 0) buffer Words { uint words[]; };

uint amd_max_f32_flush(const uint a, const uint b) { return 0u; }
uint amd_sin_f32(const uint x) { return 0u; }
uint amd_cvt_f16_f32(const uint x) { return 0u; }
uint amd_fma_mixlo_f16(const uint a, const uint b, const uint c) { return 0u; }

void main() {
  // GFX10: OpConstant %uint 2147483648{{$}}
  // GFX7: OpConstant %uint 2147483655{{$}}
  // GFX7: OpConstant %uint 2147483655{{$}}
  words[1] = amd_max_f32_flush(0x80000007u, 0xbf800000u);
  // 256.25 turns.
  // GFX10: OpConstant %uint 1065353216{{$}}
  // GFX7: OpConstant %uint 0{{$}}
  words[2] = amd_sin_f32(0x43802000u);
  // GFX10: OpConstant %uint 31743{{$}}
  // GFX7: OpConstant %uint 31744{{$}}
  words[3] = amd_cvt_f16_f32(0x48000000u);
  // The factor follows f32's mode, which flushes, and not f16's. Unflushed, the product would be 1.
  // GFX10: OpConstant %uint 0{{$}}
  words[4] = amd_fma_mixlo_f16(0x00400000u, 0x7f000000u, 0u);
}
