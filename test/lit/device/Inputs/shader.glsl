// A shader with these operands, whose main is the test's BODY. Any stage will do.
layout(binding = 0) buffer Data { float x, y, z, result; uint bits; };
layout(binding = 1) uniform Constants { float u, v; };
float amd_add_f32(const float a, const float b) { return a; }
float amd_mul_f32(const float a, const float b) { return a; }
float amd_fma_f32(const float a, const float b, const float c) { return a; }
float amd_mul_f32_preserve(const float a, const float b) { return a; }
float amd_div_f32(const float n, const float d) { return n; }
uint amd_max_f32(uint a, uint b) { return a; }
bool amd_cmp_f32(const float a, const float b, const uint predicate) { return false; }
float amd_rsq_f32(const float x) { return x; }
