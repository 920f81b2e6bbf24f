#pragma once

#include "passes/options.h"
#include "recipes/operation.h"
#include "spirv/module.h"

namespace divscale::passes {

inline constexpr std::string_view helper_prefix = "divscale.";

// What a function is, going by its name.
struct Callee {
  enum class Kind : uint8_t {
    Ordinary,
    Marker,            // awaits its body; the signature is checked
    ExactHelper,       // emitted earlier, and computes `operation` exactly on scalars
    ControlledHelper,  // emitted earlier, in place of the native scalar `operation` under a subnormal mode
    OtherHelper,       // emitted earlier
  };

  Kind kind = Kind::Ordinary;
  recipes::Operation operation{};
  unsigned width = 0;
  ModeSet mode;  // from the name's suffix; empty without one
  std::string name;

  bool is_helper() const { return kind > Kind::Marker; }
};

// Finds a module's markers, and the helpers that earlier steps left in it.
class Callees {
 public:
  static Expected<Callees> find(const spirv::Module& module);

  const Callee& of(spirv::Id function) const {
    return function < indices_.size() ? callees_[indices_[function]] : callees_.front();
  }

  // In the module's order.
  const std::vector<spirv::Id>& markers() const { return markers_; }

  // The functions that are named like markers and are none, with their names.
  const std::vector<std::pair<spirv::Id, std::string>>& lookalikes() const { return lookalikes_; }

 private:
  std::vector<Callee> callees_{Callee{}};
  std::vector<uint32_t> indices_;  // by id; empty while all functions are ordinary
  std::vector<spirv::Id> markers_;
  std::vector<std::pair<spirv::Id, std::string>> lookalikes_;
};

std::string nearest_marker(std::string_view name);

}  // namespace divscale::passes
