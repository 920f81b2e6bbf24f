#pragma once

#include "passes/device/requirements.h"
#include "selection/selector.h"

namespace divscale::passes {

// Asks the selector for each site's code, and tells the user what it chose.
class Choices {
 public:
  explicit Choices(Context& context);

  const selection::Device& device() const { return device_; }
  Requirements& requirements() { return requirements_; }

  // Chooses the variant's method, and applies the options to it. Its any_nan says that no use sees a NaN's bits.
  Variant with_method(Variant variant);

  // As with_method, then suited to the operands and normalized. With a profile, the site is counted and reported.
  Variant for_site(spirv::Instruction site, const Variant& wanted, const facts::Operands& operands = {});

  // Declares what the variant's code needs, once that is in the module.
  void note_use(const Variant& variant);

 private:
  const selection::Choice& choice_for(const Variant& variant);
  void explain(spirv::Instruction site, const Variant& wanted);

  Context& context_;
  selection::Device device_;
  Requirements requirements_;
  bool has_choice_ = false;  // else all code is portable
  PerWidth<bool> has_floats_;
  std::map<std::array<uint32_t, 8>, selection::Choice> choices_;  // by every field that affects the choice
  std::map<std::string, std::pair<size_t, size_t>> findings_;     // by reason: the index, and the count of sites
};

}  // namespace divscale::passes
