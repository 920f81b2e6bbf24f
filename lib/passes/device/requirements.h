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

  // Marks the module as having measured code at a width, so that a later run keeps the modes that it was measured in.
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

// Whether an earlier run called mark_measured. With `under_denorm_mode`, only code measured under a Denorm mode counts.
bool has_measured_code(const spirv::Module& module, unsigned width, bool under_denorm_mode = false);

}  // namespace divscale::passes
