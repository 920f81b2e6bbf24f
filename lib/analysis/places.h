#pragma once

#include <map>

#include "analysis/common.h"

namespace divscale::analysis {

// A variable of the invocation's own that only loads, stores and markers reach, or a part of one. glslang passes every
// named value through one.
struct Place {
  enum class Part : uint8_t { Whole, Element, Unknown };

  Id variable = 0;
  Part part = Part::Whole;
  spirv::Word element = 0;

  // NOLINTNEXTLINE(modernize-use-nullptr): it is the 0 that the generated code compares with
  auto operator<=>(const Place&) const = default;
};

// Forgets what a store may overwrite: the place, its parts, and the whole that it is a part of.
template <typename Fact>
void forget_overlapping(std::map<Place, Fact>& facts, const Place& place) {
  if (place.part == Place::Part::Element) {
    facts.erase(place);
    facts.erase({place.variable});
  } else {
    facts.erase(facts.lower_bound({place.variable}), facts.lower_bound({place.variable + 1}));
  }
}

class Places {
 public:
  Places(const Module& module, const Callees& callees);

  // The place that a plain OpLoad or OpStore accesses; none for any other instruction.
  std::optional<Place> accessed_by(Instruction instruction) const;
  std::optional<Place> place_of(Id pointer) const;

 private:
  Id variable_of(Id pointer) const { return pointer < variables_.size() ? variables_[pointer] : 0; }

  const Module& module_;
  std::vector<Id> variables_;  // by pointer; 0 at a variable that escapes
};

}  // namespace divscale::analysis
