#pragma once

#include "analysis/constants.h"
#include "analysis/value_bounds.h"
#include "passes/context.h"

namespace divscale::passes {

// Makes the most of what is known of each call's operands: constants, and what earlier markers have ruled out.
class CallSites {
 public:
  explicit CallSites(Context& context);

  // Returns the marker of each call that no longer needs it.
  std::vector<spirv::Id> specialise(const spirv::Function& caller);

 private:
  bool fold_call(spirv::Call call, const Variant& variant, analysis::ValueBounds& bounds);
  bool drop_idle_modifier(spirv::Call call, const Variant& variant, analysis::ValueBounds& bounds);
  bool call_own_helper(spirv::Call call, Variant variant);

  Variant with_what_is_known(Variant variant, spirv::Call call, const analysis::ValueBounds& bounds) const;
  void learn_result(spirv::Call call, const Variant& variant, analysis::ValueBounds& bounds) const;
  bool has_own_width(spirv::Id type, unsigned width) const;
  std::span<const spirv::Id> parameter_types(spirv::Call call) const;

  Context& context_;
  const spirv::Module& module_;
  analysis::Places places_;
  analysis::Constants constants_;
};

}  // namespace divscale::passes
