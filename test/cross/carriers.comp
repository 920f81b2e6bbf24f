// A division whose operands come in a type T of 64 bits.
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer In { T operands[]; };
layout(binding = 1) buffer Out { T results[]; };

T amd_div_f64(const T n, const T d) { return n; }

void main() {
  const uint lane = gl_GlobalInvocationID.x;
  results[2u * lane] = amd_div_f64(operands[4u * lane], operands[4u * lane + 1u]);
#ifdef WITH_INT64
  results[2u * lane + 1u] = T(uint64_t(lane) >> 40u);
#else
  results[2u * lane + 1u] = T(0);
#endif
}
