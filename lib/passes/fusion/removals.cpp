#include "passes/fusion/removals.h"

namespace divscale::passes::fusion {
void Removals::plan(const spirv::Function& function, const Liveness& liveness, size_t first_rewrite, Plan& plan) {
  for (const Rewrite& rewrite : std::span(plan.rewrites).subspan(first_rewrite)) mention(rewrite.operands, ByKept);
  find_mentions(function, liveness);
  for (SiteIndex site = 1; site < graph_.sites.size(); ++site) {
    const Instruction next = instruction(site);
    if (next.as<spirv::Call>() && !liveness.stays_as_it_is(site)) plan.spent_calls.push_back(next.as<spirv::Call>());
    const bool goes = next.opcode() == Op::OpVariable ? mentions_[next.result()] == ByRemoved : !liveness.is_kept(site);
    if (goes) remove(next, plan);
  }
}

void Removals::mention(std::span<const Id> ids, Mention by) {
  for (const Id id : ids) {
    if (id < mentions_.size()) mentions_[id] |= by;
  }
}

void Removals::find_mentions(const spirv::Function& function, const Liveness& liveness) {
  SiteIndex site = 1;
  std::vector<Instruction> idle_addresses;
  for (const Instruction next : function.instructions) {
    const bool is_site = site < graph_.sites.size() && instruction(site) == next;
    const bool changes = is_site && !liveness.stays_as_it_is(site);
    mention(id_operands(next), changes ? ByRemoved : ByKept);
    if (changes && next.opcode() != Op::OpStore && type_of(next) == Op::OpTypePointer) idle_addresses.push_back(next);
    if (is_site) ++site;
  }
  for (; !idle_addresses.empty(); idle_addresses.pop_back()) {
    if (stays_as_address(idle_addresses.back())) mention(id_operands(idle_addresses.back()), ByKept);
  }
}

// Only debug information, or a literal that looks like an id, can mention an address that is not needed. No constant
// can stand in for it, so it stays.
bool Removals::stays_as_address(Instruction instruction) const {
  return (mentions_[instruction.result()] & ByKept) != 0 && type_of(instruction) == Op::OpTypePointer;
}

void Removals::remove(Instruction instruction, Plan& plan) const {
  const Id result = instruction.result();
  if (result != 0 && (mentions_[result] & ByKept) != 0) {
    if (stays_as_address(instruction)) return;
    if (type_of(instruction) != Op::OpTypeVoid) plan.zeroed.push_back(instruction);
  }
  const Word* begin = instruction.data();
  if (!plan.removals.empty() && plan.removals.back().end().at == begin) {
    begin = plan.removals.back().begin().at;
    plan.removals.pop_back();
  }
  plan.removals.emplace_back(begin, instruction.data() + instruction.size());
}

}  // namespace divscale::passes::fusion
