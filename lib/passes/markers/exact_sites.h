#pragma once

#include <unordered_set>

#include "passes/context.h"

namespace divscale::passes {

// Numbers the module's marker calls, counts them, and reports those that --exact-sites names.
class ExactSites {
 public:
  explicit ExactSites(Context& context);

  // Whether the instruction is one of the named calls.
  bool has(spirv::Instruction site) const { return !results_.empty() && results_.contains(site.result()); }

  // The same, or a call of a small function that holds one.
  bool reaches(spirv::Instruction site) const;

 private:
  const spirv::Module& module_;
  std::unordered_set<spirv::Id> results_;
};

}  // namespace divscale::passes
