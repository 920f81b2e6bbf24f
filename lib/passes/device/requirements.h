#pragma once

#include "passes/context.h"

namespace divscale::passes {

// Adds to what a module asks of the device, and lists each addition for the user.
class Requirements {
 public:
  Requirements(Context& context, std::span<const selection::Entry> entries) : context_(context), entries_(entries) {}

  // Float controls, for every entry point.
  void declare(profile::Controls controls, unsigned width);
  void declare_doubles();
  bool has_float_controls() const { return has_extension_; }

  // Says in the module that it has measured code at a width, so that a later run does not change the device under it.
  void mark_measured(unsigned width);

 private:
  void declare(const profile::ControlRow& row, unsigned width);
  void add_capability(spv::Capability capability);

  Context& context_;
  std::span<const selection::Entry> entries_;
  PerWidth<profile::Controls> declared_;
  PerWidth<bool> is_marked_;
  std::vector<spv::Capability> capabilities_;
  bool has_extension_ = false;
};

// Whether an earlier run left that mark; if asked, for code that was measured under a Denorm mode.
bool has_measured_code(const spirv::Module& module, unsigned width, bool under_denorm_mode = false);

}  // namespace divscale::passes
