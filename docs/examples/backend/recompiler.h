// A miniature recompiler: a guest's listing in, SPIR-V with markers out.
#pragma once

#include <string>

#include "assembler.h"

Words recompile(const std::string& path, spv::ExecutionModel stage, const char* guest, bool declares_float_controls);
