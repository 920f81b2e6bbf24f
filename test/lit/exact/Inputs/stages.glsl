// Rounding, division and Fma on vectors of every width, in a loop. Define the stage: VERT, FRAG, COMP, MESH or RGEN.
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
#if defined(MESH)
#extension GL_EXT_mesh_shader : require
layout(triangles, max_vertices = 3, max_primitives = 1) out;
#elif defined(RGEN)
#extension GL_EXT_ray_tracing : require
#endif
layout(binding = 0) buffer Values { vec4 v; dvec3 d; int count; };

void main() {
  vec4 x = v;
  dvec3 y = d;
  f16vec2 h = f16vec2(v.xy);
  for (int i = 0; i < count; i++) {
    x = x.w > 0.0 ? floor(x) / ceil(x.yzwx) : fma(fract(x), round(x), trunc(x));
    y = fma(roundEven(y), fract(y), y / floor(y.x));
    h = fma(ceil(h), h / round(h), fract(h));
  }
  v = x + vec4(y, h.x + h.y);
}
