// Beside a vertex shader that is under test.
#version 450

void main() {}
