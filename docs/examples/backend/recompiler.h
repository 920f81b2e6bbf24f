// A miniature recompiler: decoded guest instructions in, SPIR-V with markers out.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

struct Source {
  int vgpr = 0;  // or `inline_constant`, with its bits in `constant`
  bool neg = false;
  bool abs = false;
  bool op_sel = false;
  bool op_sel_hi = false;
  bool neg_hi = false;
  uint32_t constant = 0;
};

inline constexpr int inline_constant = -1;

struct Instruction {
  std::string_view mnemonic;  // or "set_mode", for s_setreg and s_denorm_mode
  int destination = 0;
  std::array<Source, 3> sources{};
  bool writes_vcc = false;  // and else its scalar destination is never read
  uint32_t literal = 0;     // for set_mode, the new MODE register
  uint32_t omod = 0;
  bool clamp = false;
};

// Makes a compute shader that loads v0 and v1 from buffer 0, runs the program, and stores v0 to v3 into buffer 1.
std::vector<uint32_t> recompile(const char* guest, std::span<const Instruction> program, uint32_t first_mode);
