#pragma once

#include "emit/function_writer.h"
#include "passes/float_controls/run.h"

namespace divscale::passes::float_controls {

// Moves runs out of their blocks into functions, so that no block of the shader has to be split. Both of a run's
// functions return a struct of the values that the shader reads. The guarded one computes them natively and, if a guard
// fired, has the careful one do so again with controlled recipes.
class RunWriter {
 public:
  explicit RunWriter(Context& context);

  // Whether the decorations of a result mean the same once it has moved. Covered arithmetic gets the strictest.
  bool can_move(Id id, bool is_covered) const;

  void outline(const Run& run);

 private:
  // How a run meets the shader, as indices of its values.
  struct Interface {
    std::vector<size_t> inputs;
    std::vector<size_t> outputs;
    spirv::Words input_types;
    Id result_type = 0;
  };

  Interface interface_of(const Run& run);
  Id write_careful(const Run& run, const Interface& interface);
  Id write_guarded(const Run& run, const Interface& interface, Id careful);
  spirv::Words write_values(emit::FunctionWriter& out, const Run& run, const Interface& interface, bool natively);
  Id write_value(emit::FunctionWriter& out, const Run::Value& value, const spirv::Words& operands, bool natively);
  std::vector<size_t> oldest_first(const Run& run) const;
  Id write_guards(emit::FunctionWriter& out, const Run& run, const spirv::Words& ids);
  void write_call(const Run& run, const Interface& interface, Id function);

  Context& context_;
  const Module& module_;
  spirv::Editor& editor_;
  std::vector<uint32_t> uses_;
  std::vector<uint32_t> last_stores_;
  std::set<Id> arithmetic_decorated_;
  std::set<Id> otherwise_decorated_;
};

}  // namespace divscale::passes::float_controls
