// Text to words and back. Failures throw an Error.
#pragma once

#include <string>

#include "driver/input_format.h"
#include "opt/settings.h"

namespace divscale::opt {

// Numeric ids are kept. The version is that of the "; Version:" comment that disassemblers write, or else the target
// environment's. `name` is the file's, for messages.
driver::Words assemble(const std::string& text, const std::string& name, const Settings& settings);

std::string disassemble(const driver::Words& words);

}  // namespace divscale::opt
