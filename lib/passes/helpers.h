#pragma once

#include <set>

#include "emit/function_writer.h"
#include "emit/spirv_writer.h"
#include "passes/context.h"
#include "spirv/types.h"

namespace divscale::passes {

// The types that a call site has.
struct Signature {
  spirv::Id result;
  std::vector<spirv::Id> parameters;
};

// Brings recipes into a module. A recipe works on bits; an adapter around it converts from and to a call site's types.
class Helpers {
 public:
  explicit Helpers(Context& context);

  spirv::Id function(Variant variant, const Signature& signature);

  // Defines the function `id` as an adapter, ahead of `place` or else at the end.
  void define(spirv::Id id, const Variant& variant, const Signature& signature, spirv::Instruction place);

  // For measured code without a branch. It is an instruction or two, so inlining would be most of a driver's work.
  void replace_inline(spirv::Instruction site, const Variant& variant, std::span<const Argument> arguments);

 private:
  // A recipe's function, and the variables whose values it takes after its operands.
  struct Core {
    emit::Function function;
    spirv::Words mode_variables;
  };

  Core core_for(const Variant& wanted);
  spirv::Id adapt(const Core& core, const Signature& signature);
  spirv::Id without_adapter(emit::Function function, const std::string& name, const Signature& signature);  // or 0
  void write_adapter(spirv::Id id, const Core& core, const Signature& signature, spirv::Instruction place = {});
  void write_vector_adapter(spirv::Id id, const Core& core, const Signature& signature);
  spirv::Id to_core(emit::FunctionWriter& out, spirv::Id value, spirv::Id type, emit::Type core_type);
  spirv::Id from_core(emit::FunctionWriter& out, spirv::Id value, emit::Type core_type, spirv::Id type);
  void warn_if_awkward(const spirv::Shape& carrier);

  Context& context_;
  spirv::Editor& editor_;
  emit::SpirvWriter writer_;
  std::unordered_map<spirv::Words, spirv::Id, WordsHash> answers_;  // by variant and signature
  spirv::Words question_;
  std::set<uint64_t> divisors_;
};

}  // namespace divscale::passes
