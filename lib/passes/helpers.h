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
// Each variant has been through Choices.
class Helpers {
 public:
  explicit Helpers(Context& context);

  // The words of a call, until the next one is asked for.
  std::span<const spirv::Word> call(spirv::Id type, spirv::Id result, const Variant& variant,
                                    std::span<const Argument> arguments);

  // Both replace an instruction with the variant's code, and keep its result id. replace_inline is for code that has no
  // branch, and is so short that inlining a call would be most of a driver's work.
  void replace_with_call(spirv::Instruction site, const Variant& variant, std::span<const Argument> arguments);
  void replace_inline(spirv::Instruction site, const Variant& variant, std::span<const Argument> arguments);

  // Defines the function `id` as an adapter, ahead of `place` or else at the end.
  void define(spirv::Id id, const Variant& variant, const Signature& signature, spirv::Instruction place);

 private:
  spirv::Id function(Variant variant, const Signature& signature);
  emit::Function core_for(const Variant& variant);
  spirv::Id variable_for(size_t global);
  spirv::Id adapt(const emit::Function& core, const Signature& signature);
  spirv::Id without_adapter(emit::Function function, const std::string& name, const Signature& signature);  // or 0
  void write_adapter(spirv::Id id, const emit::Function& core, const Signature& signature,
                     spirv::Instruction place = {});
  void write_vector_adapter(spirv::Id id, const emit::Function& core, const Signature& signature);
  spirv::Id to_core(emit::FunctionWriter& out, spirv::Id value, spirv::Id type, emit::Type core_type);
  spirv::Id from_core(emit::FunctionWriter& out, spirv::Id value, emit::Type core_type, spirv::Id type);
  void warn_if_awkward(const spirv::Shape& carrier);

  Context& context_;
  spirv::Editor& editor_;
  emit::SpirvWriter writer_;
  std::unordered_map<spirv::Words, spirv::Id, WordsHash> answers_;  // by variant and signature
  spirv::Words question_;  // this and the next two keep their storage from call to call
  Signature signature_{};
  spirv::Words call_;
  std::set<uint64_t> divisors_;
  std::map<size_t, spirv::Id> variables_;  // by global
};

}  // namespace divscale::passes
