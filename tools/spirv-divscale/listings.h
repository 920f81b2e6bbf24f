// What --list-markers and --list-opcodes print.
#pragma once

#include <string>

namespace divscale::tool {

std::string marker_signatures();

// A line for each opcode: its mnemonic, a tab, and the markers that implement it, without the output modifiers.
std::string opcode_implementations(const std::string& guest);

}  // namespace divscale::tool
