#pragma once

#include <string>
#include <unordered_set>
#include <vector>
#include "ops/markers.h"
#include "support/expected.h"

namespace divscale::ops {

inline constexpr std::string_view helper_prefix = "divscale.";
inline constexpr std::string_view inlined_name = "divscale.inline";  // names a helper's inlined instructions

// What a function is, going by its name. The width is 0 unless that names an operation.
struct Callee : Named {
  enum class Kind : uint8_t {
    Ordinary,
    Marker,  // awaits its body; the signature is checked
    Helper,  // an earlier step emitted it, perhaps of another version
  };

  Kind kind = Kind::Ordinary;
  Method method = Method::Portable;       // Native stands for every method that relies on the device
  bool is_scalar = false;                 // it has the signature of the operation's marker
  FloatMode mode = {Denorm::Undeclared};  // from its name and the options

  bool is_marker() const { return kind == Kind::Marker; }
  bool is_emitted() const { return kind == Kind::Helper; }
};

// A function whose name is not reserved, but may be a misspelling of a marker's.
struct Lookalike {
  spirv::Id function;
  std::string reason;
  std::string remedy;
};

// Finds a module's markers, and the helpers that earlier steps left in it.
class Callees {
 public:
  static Expected<Callees> find(const spirv::Module& module, const Guest& guest);

  const Callee& of(spirv::Id function) const {
    return function < indices_.size() ? callees_[indices_[function]] : callees_.front();
  }
  const Callee& of(spirv::Call call) const { return of(call.callee()); }

  // Whether the instruction is inlined helper code, which no step may treat as the shader's own.
  bool is_inlined(spirv::Instruction instruction) const { return inlined_.contains(instruction.result()); }

  // Both lists are in the module's order.
  const std::vector<spirv::Id>& markers() const { return markers_; }
  const std::vector<Lookalike>& lookalikes() const { return lookalikes_; }

 private:
  void add(spirv::Id function, const Callee& callee);
  MaybeFailure add_marker(const spirv::Module& module, const spirv::Function& function, const std::string& name,
                          const Guest& guest);

  std::vector<Callee> callees_{Callee{}};
  std::vector<uint32_t> indices_;  // by id; empty while all functions are ordinary
  std::vector<spirv::Id> markers_;
  std::vector<Lookalike> lookalikes_;
  std::unordered_set<spirv::Id> inlined_;
};

}  // namespace divscale::ops
