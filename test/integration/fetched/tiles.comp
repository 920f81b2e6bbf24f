// One of the emulator's own shaders. On some GPUs ceil(165.0 / 15.0) is 12; after --exact-div it is 11 on all.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer Sizes { vec2 sizes[]; };  // of an image, and of its tiles
layout(binding = 1) writeonly buffer Counts { float counts[]; };

void main() {
  const uint index = gl_GlobalInvocationID.x;
  counts[index] = ceil(sizes[index].x / sizes[index].y);
}
