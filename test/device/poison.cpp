#include "poison.h"

#include <algorithm>

namespace divscale::judge {
namespace {

using spv::Op;

class PoisonFollower {
 public:
  PoisonFollower(const std::map<uint32_t, Instruction>& definitions, const PoisonTools& tools, uint32_t& next_id)
      : definitions_(definitions), tools_(tools), next_id_(next_id) {}

  std::vector<Instruction> run(std::span<const Instruction> body) {
    for (Instruction instruction : body) {
      if (instruction.opcode == Op::OpLoopMerge) throw std::runtime_error("poison is not followed around a loop");
      if (instruction.opcode == Op::OpStore) check_store(instruction);
      if (instruction.opcode == Op::OpBranchConditional) check_branch(instruction);
      out_.push_back(instruction);
      if (out_.size() == 1) add(Op::OpFunctionCall, tools_.bool_type, {tools_.start});
      if (instruction.type != 0) shadows_[instruction.result] = shadow_of(instruction);
    }
    return std::move(out_);
  }

 private:
  uint32_t add(Op opcode, uint32_t type, const Words& operands) {
    Instruction& added = out_.emplace_back(Instruction{opcode, type, next_id_, {}, {0, type, next_id_}});
    added.words.insert(added.words.end(), operands.begin(), operands.end());
    return next_id_++;
  }

  size_t scalars_in(uint32_t type) const {
    const Instruction& declared = definitions_.at(type);
    if (declared.opcode == Op::OpTypeVector) return declared.words[3];
    size_t count = declared.opcode == Op::OpTypeStruct ? 0 : 1;
    if (declared.opcode == Op::OpTypeStruct)
      for (const uint32_t member : declared.ids) count += scalars_in(member);
    return count;
  }

  // One boolean for each of a value's scalars.
  Words shadow(uint32_t id) const {
    if (const auto found = shadows_.find(id); found != shadows_.end()) return found->second;
    const uint32_t type = definitions_.at(id).type;
    Words clean(type != 0 ? scalars_in(type) : 0, tools_.false_constant);
    return clean;
  }

  uint32_t any_of(const Words& flags) {
    uint32_t any = tools_.false_constant;
    for (const uint32_t flag : flags) {
      if (flag != tools_.false_constant)
        any = any == tools_.false_constant ? flag : add(Op::OpLogicalOr, tools_.bool_type, {any, flag});
    }
    return any;
  }

  Words shadow_of(const Instruction& instruction) {
    Words all;
    if (instruction.opcode == Op::OpPhi ||
        (instruction.opcode == Op::OpSelect && shadow(instruction.ids[0]).size() == 1)) {
      for (size_t i = 0; i < scalars_in(instruction.type); ++i) all.push_back(chosen_shadow(instruction, i));
      return all;
    }
    for (const uint32_t id : instruction.ids)
      for (const uint32_t flag : shadow(id)) all.push_back(flag);
    if (instruction.opcode == Op::OpCompositeConstruct) return all;
    if (instruction.opcode == Op::OpCompositeExtract && instruction.words.size() == 5) {
      const Instruction& whole = definitions_.at(definitions_.at(instruction.ids[0]).type);
      size_t first = whole.opcode == Op::OpTypeStruct ? 0 : instruction.words[4];
      for (size_t i = 0; whole.opcode == Op::OpTypeStruct && i < instruction.words[4]; ++i)
        first += scalars_in(whole.ids[i]);
      const auto part = std::span(all).subspan(first, scalars_in(instruction.type));
      return {part.begin(), part.end()};
    }
    if (instruction.opcode == Op::OpFunctionCall)
      all.push_back(add(Op::OpFunctionCall, tools_.bool_type, {tools_.take_poison}));
    all.assign(scalars_in(instruction.type), any_of(all));
    return all;
  }

  uint32_t chosen_shadow(const Instruction& choice, size_t scalar) {
    Words operands = choice.ids;
    const bool is_phi = choice.opcode == Op::OpPhi;
    for (size_t i = is_phi ? 0 : 1; i < operands.size(); i += is_phi ? 2 : 1) operands[i] = shadow(operands[i])[scalar];
    const uint32_t chosen = add(choice.opcode, tools_.bool_type, operands);
    return is_phi ? chosen : any_of({shadow(choice.ids[0])[0], chosen});
  }

  // The call goes ahead of the merge instruction.
  void check_branch(const Instruction& branch) {
    const Instruction merge = out_.back();
    out_.pop_back();
    add(Op::OpFunctionCall, tools_.bool_type, {tools_.branch, shadow(branch.ids[0])[0]});
    out_.push_back(merge);
  }

  void check_store(Instruction& store) {
    const uint32_t value = store.ids[1];
    if (definitions_.at(value).type != definitions_.at(tools_.store).type)
      throw std::runtime_error("poison is followed only into a result");
    store.words[2] = add(Op::OpFunctionCall, definitions_.at(value).type, {tools_.store, value, any_of(shadow(value))});
  }

  const std::map<uint32_t, Instruction>& definitions_;
  const PoisonTools& tools_;
  uint32_t& next_id_;
  std::map<uint32_t, Words> shadows_;
  std::vector<Instruction> out_;
};

}  // namespace

std::vector<Instruction> follow_poison(std::span<const Instruction> body,
                                       const std::map<uint32_t, Instruction>& definitions, const PoisonTools& tools,
                                       uint32_t& next_id) {
  return PoisonFollower(definitions, tools, next_id).run(body);
}

}  // namespace divscale::judge
