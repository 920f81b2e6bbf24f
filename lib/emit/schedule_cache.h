#pragma once

#include "emit/schedule.h"

namespace divscale::emit {

// The schedule of a function whose name and parameters decide its code. An emulator lowers thousands of shaders that
// need the same few helpers, so those are kept until the program ends, and shared by all threads.
std::shared_ptr<const Schedule> shared_schedule(const Function& function);

}  // namespace divscale::emit
