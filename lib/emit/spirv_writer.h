#pragma once

#include <map>

#include "emit/function_writer.h"
#include "emit/graph.h"
#include "spirv/editor.h"
#include "spirv/fast_math.h"

namespace divscale::emit {

// Choices between equivalent ways to write the same code in SPIR-V.
struct Dialect {
  unsigned fma_khr_widths = 0;      // as bits: where Fma is written as OpFmaKHR
  bool for_cross_compiler = false;  // no OpUMulExtended, and no bitcast between 64 bits and two words
  std::function<spirv::Id(size_t index)> variable_for_global = {};
};

// Emits graph functions as SPIR-V, each once a module.
class SpirvWriter {
 public:
  // Each function is named prefix + name + suffix. A function in the module with that name and type is reused.
  SpirvWriter(spirv::Editor& editor, std::string_view prefix, std::string_view suffix, Dialect dialect = {});

  // Emits the function and all that it calls, unless the module has them already.
  spirv::Id function(const Function& function);

  // Emits a function without a branch in line. Its float instructions get this name and their id, to tell them from
  // the shader's.
  spirv::Id write_inline(FunctionWriter& out, const Function& function, std::span<const spirv::Id> arguments,
                         std::string_view name);

  spirv::Id type(Type type);

  // Between a double or a 64-bit integer, of the type given, and its two words.
  spirv::Id split(FunctionWriter& out, spirv::Id value);
  spirv::Id join(FunctionWriter& out, spirv::Id pair, spirv::Id type);

  // The function of this name and signature, and whether the caller has yet to write it.
  std::pair<spirv::Id, bool> declare(const std::string& name, spirv::Id result_type,
                                     std::span<const spirv::Id> parameter_types);

 private:
  class Body;

  spirv::Id declare(Type type);
  spirv::Id constant(const Node& node);

  // Decorates a float instruction so that a driver computes it as it is written.
  void keep_as_written(spirv::Id result, const Node& node, bool keeps_specials);

  spirv::Editor& editor_;
  std::array<spirv::Id, static_cast<size_t>(Type::Double) + 1> types_{};
  std::string prefix_;
  std::string suffix_;
  Dialect dialect_;
  std::optional<spirv::StrictMath> strict_math_;                      // where the module has SPV_KHR_float_controls2
  std::map<std::pair<std::string, spirv::Id>, spirv::Id> functions_;  // by name and type
};

}  // namespace divscale::emit
