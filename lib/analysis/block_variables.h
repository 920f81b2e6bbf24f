#pragma once

#include <map>

#include "analysis/uses.h"

namespace divscale::analysis {

// A variable of the invocation's own that only loads, stores and markers reach, or a part of one.
struct Place {
  enum class Part : uint8_t { Whole, Element, Unknown };

  Id variable = 0;
  Part part = Part::Whole;
  spirv::Word element = 0;
};

// What such variables hold, within one block. glslang passes every named value through one.
class BlockVariables {
 public:
  // The value at a place, or the vector that has it as a component.
  struct Content {
    Id value;
    bool is_component;
  };

  BlockVariables(const Module& module, const Callees& callees);

  // The place that a plain OpLoad or OpStore accesses; none for any other instruction.
  std::optional<Place> accessed_by(Instruction instruction) const;
  std::optional<Place> place_of(Id pointer) const;
  bool is_vector_or_scalar(Id variable) const;

  std::optional<Content> content(const Place& place) const;
  void record_store(const Place& place, Id value);
  void record_load(const Place& place, Id value);
  void forget() { contents_.clear(); }

 private:
  struct Contents {
    Id whole = 0;
    std::map<spirv::Word, Id> elements;  // newer than the whole
  };

  Id variable_of(Id pointer) const { return pointer < variables_.size() ? variables_[pointer] : 0; }

  const Module& module_;
  std::vector<Id> variables_;  // by pointer; 0 at a variable that escapes
  std::map<Id, Contents> contents_;
};

}  // namespace divscale::analysis
