#include "analysis/visible_constants.h"

#include <numeric>

#include "analysis/tables.h"
#include "ops/native.h"
#include "spirv/types.h"

namespace divscale::analysis {
namespace {

using ops::Sight;
using ops::Sights;

// Each edge of a function copies what is known of its variables. Past this many, each holds all that it ever may.
constexpr size_t most_variable_copies = size_t{1} << 19;

uint32_t kinds_at(unsigned width, Sights sights) { return sights.bits() << 8 * (width / 32); }
uint32_t at_every_width(Sights sights) { return kinds_at(16, sights) | kinds_at(32, sights) | kinds_at(64, sights); }

// A word may carry a half, or be either end of a double.
uint32_t kinds_of_constant(uint64_t bits, unsigned size) {
  const auto as = [&](unsigned width) {
    return kinds_at(width, ops::sight_of_constant(softfloat::Format(width), bits));
  };
  if (bits == 0) return at_every_width(Sight::Zero);
  if (size == 64) return as(64) | kinds_at(16, ops::any_constant) | kinds_at(32, ops::any_constant);
  return as(16) | as(32) | kinds_at(64, ops::any_constant);
}

bool changes_only_sign(const Module& module, Instruction instruction) {
  const Op opcode = instruction.opcode();
  if (opcode == Op::OpFNegate || module.glsl_instruction(instruction) == GLSLstd450FAbs) return true;
  if (opcode < Op::OpBitwiseOr || opcode > Op::OpBitwiseAnd) return false;
  return module.constant_bits(instruction.operand(1)) == (opcode == Op::OpBitwiseAnd ? 0x7fffffff : 0x80000000);
}

}  // namespace

VisibleConstants::VisibleConstants(const Module& module, const Callees& callees)
    : module_(module),
      callees_(callees),
      places_(module, callees),
      aliases_(std::max<Id>(module.id_limit(), 1)),
      kinds_(aliases_.size()),
      unseen_(aliases_.size()) {
  std::iota(aliases_.begin(), aliases_.end(), 0);
  for (const Instruction instruction : module.section(spirv::Section::Globals)) visit_global(instruction);
  for (const spirv::Function& function : module.functions()) {
    if (callees.of(function.id).kind == Callee::Kind::Ordinary) visit(function);
  }
  for (const spirv::Phi phi : module.section(spirv::Section::Functions).only<spirv::Phi>()) {
    for (size_t i = 0; i < phi.count(); ++i) edges_.push_back({node_of(phi.value(i)), phi.result()});
  }
  spread();
}

void VisibleConstants::visit_global(Instruction instruction) {
  const Op opcode = instruction.opcode();
  const Id id = instruction.result();
  if (const auto variable = instruction.as<spirv::Variable>()) {
    edges_.push_back({node_of(variable.initializer()), id});
  } else if (opcode == Op::OpConstantComposite) {
    for (const Id part : instruction.operands()) kinds_[id] |= kinds_[node_of(part)];
  } else if (opcode >= Op::OpConstantTrue && opcode <= Op::OpSpecConstantOp) {
    kinds_[id] = at_every_width(opcode == Op::OpConstantNull ? Sights(Sight::Zero) : ops::any_constant);
  }
  if (const std::optional<uint64_t> bits = id != 0 ? module_.constant_bits(id) : std::nullopt) {
    const spirv::Shape shape = shape_of(module_, instruction.type());
    const unsigned size = shape.width * shape.components;
    if (shape.components == 1) {
      kinds_[id] = kinds_of_constant(*bits, size);
    } else {
      kinds_[id] = (kinds_[id] & ~kinds_at(64, ops::any_constant)) |
                   (kinds_of_constant(*bits, size) & kinds_at(64, ops::any_constant));
    }
  }
}

void VisibleConstants::visit(const spirv::Function& function) {
  stored_.clear();
  entrances_ = {};
  copies_left_ = most_variable_copies;
  for (const Instruction instruction : function.instructions) {
    if (instruction.opcode() == Op::OpLabel) entrances_[instruction.result()];
    if (const auto branch = instruction.as<spirv::Branch>()) {
      for_each_target(module_, branch, [&](Id label) {
        if (const auto earlier = entrances_.find(label); earlier != entrances_.end())
          earlier->second.has_late_edges = true;
      });
    }
  }
  for (const Instruction instruction : function.instructions) visit(function, instruction);
}

void VisibleConstants::visit(const spirv::Function& function, Instruction instruction) {
  if (instruction.opcode() == Op::OpLabel) return enter_block(instruction.result());
  if (const auto branch = instruction.as<spirv::Branch>()) return leave_block(branch);
  if (const auto call = instruction.as<spirv::Call>()) return visit_call(call);
  if (instruction.opcode() == Op::OpReturnValue)
    return edges_.push_back({node_of(instruction.operand(0)), function.id});
  if (instruction.opcode() == Op::OpCopyMemory) return store(instruction.operand(0), load(instruction.operand(1)));
  if (const auto access = instruction.as<spirv::Access>()) {
    if (!access.is_load()) return store(access.pointer(), node_of(access.value()));
    aliases_[access.result()] = load(access.pointer());
  } else if (instruction.type() != 0 && !instruction.as<spirv::FunctionHeader>()) {
    visit_value(instruction);
  }
}

void VisibleConstants::visit_call(spirv::Call call) {
  const Callee& callee = callees_.of(call);
  if (callee.kind != Callee::Kind::Ordinary) {
    compute(call, callee.width != 0 ? std::optional(callee.operation) : std::nullopt);
    const bool is_sign_change = callee.width != 0 && (callee.operation == ops::negate || callee.operation == ops::abs);
    if (is_sign_change) aliases_[call.result()] = read(call.argument(0));
    return;
  }
  Instruction parameter = module_.function(call.callee())->header();
  for (const Id argument : call.arguments()) {
    do parameter = parameter.next();
    while (parameter.opcode() == Op::OpLine || parameter.opcode() == Op::OpNoLine);
    if (parameter.opcode() != Op::OpFunctionParameter) break;
    edges_.push_back({node_of(argument), parameter.result()});
    if (module_.pointer_type_of(argument)) edges_.push_back({parameter.result(), node_of(argument)});
  }
  edges_.push_back({call.callee(), call.result()});
  // The callee may write to Private variables. Those that it is handed are no places.
  stored_.clear();
}

void VisibleConstants::visit_value(Instruction instruction) {
  const Id result = instruction.result();
  const auto move = [&](std::span<const Id> values) {
    for (const Id value : values) edges_.push_back({node_of(value), result});
  };
  switch (instruction.opcode()) {
    case Op::OpAccessChain:
    case Op::OpInBoundsAccessChain:
    case Op::OpBitcast:
    case Op::OpCopyObject: aliases_[result] = node_of(instruction.operand(0)); return;
    case Op::OpPhi: return;
    case Op::OpSelect: return move(std::array{instruction.operand(1), instruction.operand(2)});
    case Op::OpVectorExtractDynamic: return move(std::array{instruction.operand(0)});
    case Op::OpVariable:
    case Op::OpCompositeConstruct:
    case Op::OpCompositeExtract:
    case Op::OpCompositeInsert:
    case Op::OpVectorInsertDynamic:
    case Op::OpVectorShuffle: return move(id_operands(instruction));
    default: compute(instruction, ops::native_operation(module_, instruction));
  }
  if (changes_only_sign(module_, instruction)) aliases_[result] = node_of(id_operand(instruction, 0));
}

void VisibleConstants::compute(Instruction instruction, std::optional<Operation> operation) {
  const Id result = instruction.result();
  const Edge::Kind kind = instruction.opcode() == Op::OpIMul || instruction.opcode() == Op::OpBitwiseAnd
                              ? Edge::Kind::Factor
                              : Edge::Kind::Operand;
  std::array<Node, ops::most_operands> operands{};
  for (const Id operand : id_operands(instruction)) {
    const Node node = instruction.as<spirv::Call>() ? read(operand) : node_of(operand);
    if (unseen_[result] < operands.size()) operands[unseen_[result]] = node;
    ++unseen_[result];
    edges_.push_back({node, result, kind});
  }
  // A flag in an integer is a choice among constants, and so is a cube's face.
  if (operation && (*operation)->result == ops::Carrier::Flag &&
      module_.definition(instruction.type()).opcode() == Op::OpTypeInt)
    kinds_[result] = kinds_of_constant(0, 32) | kinds_of_constant(1, 32);
  if (operation == ops::cubeid) kinds_[result] = at_every_width(Sights(Sight::Zero) | Sight::Unit | Sight::Everyday);
  if (operation) sites_[result] = {*operation, operands};
}

void VisibleConstants::leave_block(spirv::Branch branch) {
  for_each_target(module_, branch, [&](Id label) {
    if (stored_.size() > copies_left_) stored_.clear();
    copies_left_ -= stored_.size();
    auto& [has_late_edges, is_entered, stored] = entrances_[label];
    if (!stored) {
      stored = stored_;
      return;
    }
    for (auto& [place, node] : *stored) {
      const auto here = stored_.find(place);
      const Node arriving = here != stored_.end() ? here->second : place.variable;
      if (is_entered) {
        edges_.push_back({arriving, node});
      } else if (arriving != node) {
        node = meeting_of({arriving, node});
      }
    }
    if (stored->size() > copies_left_ && !is_entered) stored->clear();
    copies_left_ -= std::min(copies_left_, stored->size());
  });
}

void VisibleConstants::enter_block(Id label) {
  auto& [has_late_edges, is_entered, stored] = entrances_[label];
  is_entered = true;
  stored_ = std::exchange(stored, Stored()).value_or(Stored());
  if (!has_late_edges) return;
  for (auto& [place, node] : stored_) node = meeting_of({node});
  stored = stored_;
}

VisibleConstants::Node VisibleConstants::load(Id pointer) {
  const std::optional<Place> place = places_.place_of(pointer);
  if (!place || place->part == Place::Part::Unknown) return meeting_of({node_of(pointer)});
  const auto [found, is_new] = stored_.try_emplace(*place);
  if (is_new) found->second = meeting_of({place->variable});
  return found->second;
}

void VisibleConstants::store(Id pointer, Node value) {
  if (!module_.pointer_type_of(pointer).is_own()) return;
  edges_.push_back({value, node_of(pointer)});
  const std::optional<Place> place = places_.place_of(pointer);
  if (place) forget_overlapping(stored_, *place);
  if (place && place->part != Place::Part::Unknown) stored_[*place] = value;
}

VisibleConstants::Node VisibleConstants::read(Id value_or_pointer) {
  return module_.pointer_type_of(value_or_pointer) ? load(value_or_pointer) : node_of(value_or_pointer);
}

VisibleConstants::Node VisibleConstants::meeting_of(std::initializer_list<Node> values) {
  const auto node = static_cast<Node>(kinds_.size());
  kinds_.push_back(0);
  for (const Node value : values) edges_.push_back({value, node});
  return node;
}

// Whether one of the first two floats is zero wherever it is a constant, as a register is that starts so.
bool VisibleConstants::starts_with_zero(const Site& site) const {
  const auto is_zero = [&](size_t i) {
    return i < site.operation->arity() && is_float(site.operation->operands[i].carrier) &&
           kinds_[site.operands[i]] == at_every_width(Sight::Zero);
  };
  return is_zero(0) || is_zero(1);
}

VisibleConstants::Kinds VisibleConstants::kinds_of_result(Node result) const {
  const Kinds any = at_every_width(ops::any_constant);
  const Kinds zero = at_every_width(Sight::Zero);
  const bool is_folded = unseen_[result] == 0;
  const auto found = sites_.find(result);
  if (found == sites_.end()) return is_folded ? any : 0;
  const auto& [operation, operands] = found->second;
  const auto [a, b, c, unused] = operands;

  // One special operand may settle a quotient, a cube's coordinate and the like.
  if (operation->cheaper.native == nullptr) {
    bool is_settled = is_folded;
    for (size_t i = 0; i < operation->arity() && operation->result != ops::Carrier::Flag; ++i) {
      is_settled |= is_float(operation->operands[i].carrier) &&
                    (kinds_[operands[i]] & kinds_at(32, Sights(Sight::Zero) | Sight::Extreme)) != 0;
    }
    return is_settled ? any : 0;
  }
  if (!is_folded) {
    const bool multiplies = operation->has(ops::SumOrProduct) && operation != ops::add && operation != ops::subtract;
    if (!multiplies || ((kinds_[a] & zero) != zero && (kinds_[b] & zero) != zero)) return 0;
    return operation->arity() == 3 ? kinds_[c] : zero;
  }
  // With a zero, the others give a zero or an operand, or a NaN for an infinity. A saturation's upper bound is not
  // reached.
  if (operation->result != ops::Carrier::Float || !starts_with_zero(found->second)) return any;
  const Kinds kinds = kinds_[a] | kinds_[b];
  return operation == ops::clamp && kinds == zero ? kinds : kinds | kinds_[c];
}

VisibleConstants::Kinds VisibleConstants::kinds_along(const Edge& edge) const {
  if (edge.kind == Edge::Kind::Move) return kinds_[edge.from];
  const Kinds zero = at_every_width(Sight::Zero);
  return kinds_of_result(edge.to) | (edge.kind == Edge::Kind::Factor && (kinds_[edge.from] & zero) == zero ? zero : 0);
}

// A node is visited again only when it gains a kind, so this takes linear time.
void VisibleConstants::spread() {
  Lists leaving;
  leaving.assign(kinds_.size(), [&](auto add) {
    for (uint32_t index = 0; index < edges_.size(); ++index) add(edges_[index].from, index);
  });
  std::vector<Node> pending;
  for (Node node = 1; node < kinds_.size(); ++node) {
    if (kinds_[node] != 0) pending.push_back(node);
  }
  std::vector<bool> is_counted(kinds_.size());
  while (!pending.empty()) {
    const Node node = pending.back();
    pending.pop_back();
    for (const uint32_t index : leaving[node]) {
      const Node to = edges_[index].to;
      if (edges_[index].kind != Edge::Kind::Move && !is_counted[node]) --unseen_[to];
      const Kinds gained = kinds_along(edges_[index]);
      if (to == 0 || (gained & ~kinds_[to]) == 0) continue;
      kinds_[to] |= gained;
      pending.push_back(to);
    }
    is_counted[node] = true;
  }
}

ops::Sights VisibleConstants::at(Instruction site, Operation operation, unsigned width) const {
  const auto found = sites_.find(site.result());
  if (found == sites_.end()) return ops::at_every_site | Sight::Whole;
  const auto& operands = found->second.operands;
  Sights sights = ops::at_every_site;
  unsigned constants = 0;
  for (size_t i = 0; i < operation->arity(); ++i) {
    const auto kinds = Sights::of_bits(kinds_[operands[i]] >> 8 * (width / 32) & 0xff);
    if (!kinds.is_empty()) constants |= 1U << i;
    if (!is_float(operation->operands[i].carrier)) continue;
    sights = sights | kinds;
    if (kinds.is_empty() && std::count(operands.begin(), operands.begin() + i, operands[i]) != 0)
      sights = sights | Sight::Repeated;
  }
  const bool has_three_floats = operation->arity() == 3 && is_float(operation->operands[2].carrier);
  const unsigned deciding = has_three_floats ? 7 : std::min((1U << operation->arity()) - 1, 3U);
  const bool is_exact = starts_with_zero(found->second) && !sights.has(Sight::Extreme);
  if (has_three_floats && (constants & 3) == 3) sights = sights | (is_exact ? Sight::Zeros : Sight::Factors);
  if (has_three_floats && constants > 4) sights = sights | Sight::Pair;
  if ((constants & deciding) != deciding) return sights;
  return (operation->arity() == 1 ? ops::at_every_site : sights) | (is_exact ? Sight::Zeros : Sight::Whole);
}

}  // namespace divscale::analysis
