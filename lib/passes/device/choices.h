#pragma once

#include "passes/device/account.h"
#include "passes/device/requirements.h"

namespace divscale::passes {

// Asks the selector for each site's code.
class Choices {
 public:
  explicit Choices(Context& context);

  const selection::Device& device() const { return device_; }
  Requirements& requirements() { return requirements_; }
  Account& account() { return account_; }

  // Chooses the variant's method, and applies the options to it. Its any_nan says that no use sees a NaN's bits.
  Variant with_method(const Variant& variant);

  // As with_method, then suited to the operands and normalized. The site is counted in the account.
  Variant for_site(spirv::Instruction site, const Variant& wanted, const facts::Operands& operands = {});

  // Declares what the variant's code needs, once that is in the module.
  void note_use(const Variant& variant);

 private:
  struct Known {
    selection::Choice choice;
    std::optional<size_t> group = {};  // in the account, once a site has it
  };

  Known& choice_for(const Variant& variant);
  Variant with_choice(Variant variant, const selection::Choice& choice) const;

  Context& context_;
  selection::Device device_;
  Requirements requirements_;
  Account account_;
  bool has_choice_ = false;  // else all code is portable
  PerWidth<bool> has_floats_;
  std::array<Known, 2> without_choice_{{{{Method::Portable}}, {{Method::Controlled}}}};
  std::map<std::array<uint32_t, 9>, Known> choices_;  // by every field that affects the choice
};

}  // namespace divscale::passes
