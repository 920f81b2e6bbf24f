#pragma once

#include <map>

#include "passes/context.h"

namespace divscale::passes::float_controls {

// Tells the user of each instruction that does not follow the mode which was taken from the module.
class LeftToDevice {
 public:
  explicit LeftToDevice(Context& context) : context_(context) {}

  // Records the instruction if its result can depend on the mode of one of the widths. For an instruction that normally
  // gets a helper, `circumstance` says why it did not.
  void note(spirv::Instruction instruction, const PerWidth<bool>& widths, std::string_view circumstance = {});

  // One warning for all.
  void warn();

 private:
  Context& context_;
  std::map<std::string, size_t> counts_;  // by kind
};

}  // namespace divscale::passes::float_controls
