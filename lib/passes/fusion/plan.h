#pragma once

#include "graph/graph.h"
#include "passes/spent_calls.h"

namespace divscale::passes::fusion {

using namespace graph;

// An instruction that becomes a call of a helper.
struct Rewrite {
  Instruction instruction;
  Variant variant;
  std::array<Id, 3> operands{};            // values, or pointers to them; 0 for those that the helper does not take
  bool is_step = false;                    // a native step made exact
  bool is_conditional = false;             // only during one of Plan::step_calls; else the native instruction stays
  std::optional<uint64_t> numerator = {};  // of a division, where it is constant
};

struct Note {
  Instruction instruction;
  std::string reason;
  std::string remedy;
};

// A div_fmas with an operand that the analysis could not trace.
struct Untraced {
  Note note;
  bool passes_native_step = false;
};

// An instruction that now keeps subnormals, though its mode may be to flush them.
struct Unflushed {
  Note note;
  unsigned width;
};

// What the pass will do. It is made for the whole module before any edit, since a fixup in a shared function can
// change only if all its callers agree.
struct Plan {
  std::vector<Rewrite> rewrites;  // if an instruction has two, the unconditional one wins, or else the first
  std::vector<Instruction> bitcasts;
  std::vector<spirv::InstructionRange> removals;
  std::vector<Instruction> zeroed;       // removed, but still mentioned where the value does not count
  std::vector<spirv::Call> spent_calls;  // those that are removed or rewritten
  std::vector<Instruction> step_calls;
  std::vector<Note> unfused;
  std::vector<Note> altered;  // calls of div_fmas whose operands may be inexact
  std::vector<Unflushed> unflushed;
  std::vector<Untraced> untraced;
  uint64_t fused = 0;
};

// Records the edits.
void carry_out(Plan& plan, SpentCalls& spent, Context& context);

// Reports counts, findings and warnings after carry_out. Fails if fusion is required and a fixup was not fused.
MaybeFailure report_findings(Plan& plan, Context& context);

}  // namespace divscale::passes::fusion
