// Beside a shader that is under test: the least that another stage of its pipeline must do.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "stages.glsl"

void main() { START_STAGE; }
