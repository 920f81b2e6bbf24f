// A miniature recompiler: decoded guest instructions in, SPIR-V with markers out.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

enum class Opcode { DivScale, DivFmas, DivFixup, Rcp, Mul, Fma };

struct Operand {
  int vgpr = 0;
  bool negate = false;
};

// Stands for the guest's inline constant 1.0.
inline constexpr int one = -1;

struct Instruction {
  Opcode opcode;
  int destination;
  std::array<Operand, 3> sources;
  bool writes_vcc = false;
};

// Makes a compute shader that loads v0 and v1 from buffer 0, runs the program, and stores v0 into buffer 1.
std::vector<uint32_t> recompile(std::span<const Instruction> program);
