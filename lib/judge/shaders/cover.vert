// Beside a fragment shader that is under test: the first triangle covers the viewport, and the others are points.
#version 450

void main() { gl_Position = vec4(gl_VertexIndex == 1 ? 3 : -1, gl_VertexIndex == 2 ? 3 : -1, 0, 1); }
