// Beside a shader that is under test: the least that another stage of its pipeline must do.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "stages.glsl"

#if defined(VERTEX)
layout(location = 0) out uint next_triangle;
void main() { START_STAGE; next_triangle = LANE / 3u; }
#else
void main() { START_STAGE; }
#endif
