#pragma once

#include <ostream>

#include "device/device.h"

namespace divscale::judge {

struct RunOptions {
  std::string operand_file;  // four 64-bit numbers a lane, in the host's byte order
  std::vector<std::string> module_files;
};

// Runs each module on the operands, and prints the device's name and then a line for each module: the first result of
// every lane, in hexadecimal.
void run_modules(device::Device& device, const RunOptions& options, std::ostream& out);

}  // namespace divscale::judge
