#pragma once

#include "passes/options.h"
#include "spirv/editor.h"

namespace divscale::passes {

// The subnormal mode that an execution mode declares, if any.
Denorm declared_by(spirv::ExecutionMode mode);

// What each entry point declares, for Options::remembered_modes.
std::map<EntryPointKey, PerWidth<Denorm>> declared_modes(const spirv::Module& module);

// Which modes each function runs under.
class Modes {
 public:
  Modes(spirv::Editor& editor, const Options& options);

  ModeSet of(const spirv::Function& function, unsigned width) const;
  bool rounds_toward_zero(unsigned width) const { return rounds_toward_zero_[width]; }  // in any entry point

  // Variables with each entry point's own mode, for code that several of them share. That is as fast as copying the
  // functions, and unlike copying it needs no knowledge of which operands of an unknown instruction are ids.
  spirv::Id denorm_variable(unsigned width);
  spirv::Id rounding_variable(unsigned width);

 private:
  struct Entry {
    const spirv::Function* function;
    PerWidth<ModeSet> modes;
  };

  void spread(const Entry& entry);

  spirv::Editor& editor_;
  PerWidth<Denorm> imposed_;
  std::map<spirv::Id, PerWidth<ModeSet>> by_entry_;            // by function
  std::vector<PerWidth<std::optional<ModeSet>>> by_function_;  // none where no entry point reaches
  PerWidth<bool> rounds_toward_zero_;
};

}  // namespace divscale::passes
