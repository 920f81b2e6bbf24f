// Stands for an emulator's decoder. It reads instructions as LLVM prints them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// Registers have AMD's numbers: the scalar ones start at 0, and the vector ones at 256.
using Register = unsigned;
inline constexpr Register vcc = 106;
inline constexpr Register m0 = 124;
inline constexpr Register null = 125;
inline constexpr Register exec = 126;
inline constexpr Register v0 = 256;

struct Source {
  Register first = null;
  unsigned count = 1;
  std::optional<uint32_t> bits;  // an integer, in place of a register
  std::optional<float> number;   // or a number, whose bits depend on the instruction's width
  bool neg = false;
  bool abs = false;
};

struct Instruction {
  const char* guest = "";
  uint32_t mode = 0;  // the MODE register when it runs
  uint32_t line = 0;
  std::string mnemonic;
  Register destination = null;
  unsigned destination_count = 1;
  Register scalar_destination = null;
  std::vector<Source> sources;
  std::string export_target;  // as "pos0"

  uint32_t literal = 0;
  uint32_t omod = 0;
  bool clamp = false;
  bool is_compressed = false;
  uint32_t op_sel = 0;  // these two have a bit for each source
  uint32_t op_sel_hi = 0;
  uint32_t attribute = 0;  // four times its number, plus its channel
  uint32_t offset = 0;
};

std::vector<Instruction> read_listing(const std::string& path, const char* guest, uint32_t first_mode);
