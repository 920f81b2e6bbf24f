#pragma once

#include <unordered_map>

#include "graph/common.h"
#include "graph/graph.h"

namespace divscale::graph {

// How a type's values lie in words.
struct Layout {
  enum class Kind : uint8_t { Other, Bool, Integer, Float, Array };

  Kind kind = Kind::Other;
  uint8_t width = 0;   // of a component
  uint16_t words = 0;  // 0 for Other

  unsigned component_words() const { return width == 64 ? 2 : 1; }
  bool is_scalar() const { return kind != Kind::Array && words == component_words(); }
  bool is_scalar_or_vector() const { return kind != Kind::Other && kind != Kind::Array; }
};

// A multiplication, division or Fma that may be inexact or flush: the native instruction, or a helper in its place.
bool is_native_arithmetic(const spirv::Module& module, const Callees& callees, Instruction instruction);

// What a function does, its callees included.
struct Summary {
  uint64_t privates = 0;  // the private_bit of each Private variable that it may touch
  size_t instructions = 0;
  size_t calls = 0;  // calls to it, except from markers' placeholders
  size_t uses = 0;   // all calls of it, and every other reason to keep it
  unsigned depth = 0;
  ops::OperationSet markers;
  bool reaches_marker = false;  // also set for a recursive function, which may reach one
  bool may_forward = false;     // it has native arithmetic, or a div_fixup
  bool is_inlinable = false;
  bool is_entry_point = false;
  bool is_visible = false;  // it may run without a call that the module shows
  bool is_shared = false;   // more than one chain of calls leads to it
  bool parameters_may_alias = false;
};

// What the analysis of any one function needs to know about the rest of the module.
class Survey {
 public:
  Survey(const spirv::Module& module, const Callees& callees);

  Layout layout(Id type) const { return type < layouts_.size() ? layouts_[type] : Layout{}; }
  const Summary& summary(const spirv::Function& function) const { return summaries_[module_.index_of(function)]; }

  // Indices of functions. Only recursion puts a callee before one of its callers.
  const std::vector<size_t>& callers_first() const { return callers_first_; }

  // The variable's bit in a 64-bit set of Private variables. Past 64 variables, bits are shared.
  uint64_t private_bit(Id variable) const;
  bool is_lane_index(Id variable) const { return built_in(variable) == spv::BuiltIn::SubgroupLocalInvocationId; }
  bool is_read_only(spirv::Variable variable) const;

 private:
  void count_other_uses();
  void read_globals();
  Layout layout_of(Instruction declaration) const;
  spv::BuiltIn built_in(Id variable) const;
  void order_functions();
  void find_shared_functions();
  void summarise(const spirv::Function& function);
  bool jumps_back(spirv::Branch branch) const;
  void scan_body(const spirv::Function& function, Summary& summary);
  void note_aliasing(spirv::Call call);

  const spirv::Module& module_;
  const Callees& callees_;
  std::vector<Layout> layouts_;
  std::vector<Summary> summaries_;
  std::vector<size_t> callers_first_;
  std::vector<Id> arguments_;
  std::unordered_map<Id, unsigned> private_numbers_;
  std::unordered_map<Id, spirv::Decorate> built_ins_;
  std::unordered_map<Id, spirv::Decorate> buffer_blocks_;
};

}  // namespace divscale::graph
