#pragma once

#include <map>
#include <set>

#include "analysis/moved_bounds.h"
#include "analysis/uses.h"
#include "passes/context.h"

namespace divscale::passes::float_controls {

using namespace analysis;

// A value from outside a run.
struct Outside {
  Id id;
  Bound bound;
};

// Pure instructions of one block that can be computed together, and the guards under which none of them meets a
// subnormal. One branch on all the guards then replaces a test and a branch for each operation.
class Run {
 public:
  struct Value {
    enum class Kind : uint8_t {
      Outside,
      Copy,        // a load of a value that the run knows
      Component,   // a load of one of its components
      Other,       // an instruction that is not covered
      Native,      // a covered one that the guards make safe
      Controlled,  // a covered one that they cannot
    };

    Kind kind = Kind::Outside;
    Id id = 0;
    Instruction instruction = {};
    std::vector<size_t> operands = {};  // earlier values, and never copies
    spirv::Word component = 0;
    std::optional<ops::Decoded> covered = {};
    Bound bound = {};
    std::vector<Guard> guards = {};
    bool added_guards = false;
    uint32_t uses_inside = 0;
  };

  const std::vector<Value>& values() const { return values_; }
  const std::vector<Instruction>& stores() const { return stores_; }

  // The last of its instructions and stores, which is where all of them go.
  Instruction last() const { return last_; }

  bool computes(Id id) const;
  bool stores_to(Id variable) const { return stored_variables_.contains(variable); }
  bool is_full() const;

  // `operands` says, for each of the instruction's, what to use unless the run computes it.
  void add_covered(Instruction instruction, const ops::Decoded& covered, std::span<const Outside> operands);
  void add_other(const Module& module, Instruction instruction, std::span<const Outside> operands);
  void add_load(Instruction load, const Outside& source, std::optional<spirv::Word> component);
  void add_store(Instruction store, Id variable);

 private:
  size_t find_or_import(const Outside& operand);
  Value start(Value::Kind kind, Instruction instruction, std::span<const Outside> operands);
  void finish(Value value);
  std::vector<Bound> bounds_of(const Value& value) const;
  bool add_guard(const Value& user, const Variant& variant);
  std::optional<Bound> make_safe(Value& value, const Variant& variant);

  std::vector<Value> values_;
  std::map<Id, size_t> indices_;
  std::vector<Instruction> stores_;
  std::set<Id> stored_variables_;
  Instruction last_;
  size_t operations_ = 0;
};

}  // namespace divscale::passes::float_controls
