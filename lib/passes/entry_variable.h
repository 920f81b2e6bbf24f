#pragma once

#include <functional>

#include "emit/function_writer.h"

namespace divscale::passes {

// A Private word that every entry point first sets to a value of its own, for the code that they share. A driver turns
// it into that value once it has inlined the calls. If an earlier step left a variable of this name, it serves again.
spirv::Id entry_variable(spirv::Editor& editor, const std::string& name, spirv::Word initial,
                         const std::function<spirv::Id(spirv::EntryPoint, emit::FunctionWriter&)>& write_value);

}  // namespace divscale::passes
