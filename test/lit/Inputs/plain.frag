// No marker, but work for the other steps.
#version 450
layout(location = 0) in vec2 size;
layout(location = 0) out float tiles;

void main() { tiles = ceil(size.x / size.y); }
