#pragma once

#include <map>

#include "emit/graph.h"
#include "spirv/editor.h"

namespace divscale::emit {

// Emits graph functions as SPIR-V, each once a module.
class SpirvWriter {
 public:
  // Every function's name starts with `prefix`.
  SpirvWriter(spirv::Editor& editor, std::string_view prefix);

  // Emits the function and all that it calls, unless the module has them already.
  spirv::Id function(const Function& function);

  spirv::Id type(Type type);
  void forbid_contraction(spirv::Id result);

  // The function of this name and signature, or 0 with the promise that the caller will store its id there.
  spirv::Id& slot(const std::string& name, spirv::Id result_type, std::span<const spirv::Id> parameter_types);

 private:
  class Body;

  spirv::Id constant(const Node& node);

  spirv::Editor& editor_;
  std::string prefix_;
  bool has_float_controls2_;
  std::map<std::pair<std::string, spirv::Id>, spirv::Id> functions_;  // by name and type
};

}  // namespace divscale::emit
