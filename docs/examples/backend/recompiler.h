// A miniature recompiler: decoded guest instructions in, SPIR-V with markers out.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

struct Operand {
  int vgpr = 0;
  bool negate = false;
};

// Stands for the guest's inline constant 1.0.
inline constexpr int one = -1;

struct Instruction {
  std::string_view name;  // without its "v_"; or "set_mode", for s_setreg and s_denorm_mode
  int destination = 0;
  std::array<Operand, 3> sources{};
  bool writes_vcc = false;
  uint32_t mode = 0;  // that set_mode gives the MODE register
};

// Makes a compute shader that loads v0 and v1 from buffer 0, runs the program, and stores v0 into buffer 1.
std::vector<uint32_t> recompile(std::span<const Instruction> program, uint32_t first_mode);
