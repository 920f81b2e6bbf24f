#include "graph/builder.h"

namespace divscale::graph {
namespace {

// SPIRV-Headers reports an unknown opcode as having no result. This lists known opcodes that really have none.
bool is_known_without_result(Op opcode) {
  return opcode == Op::OpNop || opcode == Op::OpStore || opcode == Op::OpCopyMemory || opcode == Op::OpReturn ||
         opcode == Op::OpReturnValue || opcode == Op::OpImageWrite || opcode == Op::OpControlBarrier ||
         opcode == Op::OpMemoryBarrier;
}

}  // namespace

NodeIndex Builder::add_address(Pointer pointer, std::span<const NodeIndex> operands, unsigned flags) {
  pointers_.push_back(pointer);
  return add(Kind::Address, 0, operands, static_cast<uint32_t>(pointers_.size() - 1), flags);
}

NodeIndex Builder::read_parameter(Instruction parameter) {
  if (const auto type = module_.get<spirv::PointerType>(parameter.type()); type.is_in(spv::StorageClass::Function)) {
    return add_address({memory_.add_parameter(type.pointee())}, {}, Node::Root);
  }
  return add(Kind::Opaque, words_of(parameter.type()), {}, 0, Node::Root);
}

// A variable belongs to no site: it is removed when nothing mentions it any more.
void Builder::read_variable(spirv::Variable variable) {
  const Id id = variable.result();
  const auto site = static_cast<SiteIndex>(graph_.sites.size() - 1);
  const NodeIndex address = add_address({memory_.add_local(module_.pointer_type_of(id).pointee(), site)});
  graph_[address].site = 0;
  bind(id, address);
  if (variable.initializer() == 0) return;
  if (is_cell(address)) {
    store(address, value(variable.initializer()));
  } else {
    read_opaque(Instruction(), {&id, 1});
  }
  if (depth_ == 0) graph_[graph_.size() - 1].flags |= Node::Root;
}

// Looks through a parameter that was stored just before, as when a register's number is passed to a function.
std::optional<Word> Builder::constant_index(NodeIndex index) const {
  constexpr unsigned most_copies = 16;
  for (unsigned copies = 0; copies < most_copies; ++copies) {
    const Kind kind = graph_[index].kind;
    if (kind != Kind::Copy && kind != Kind::Load && kind != Kind::Store) break;
    index = graph_.operand(index, 0);
  }
  return graph_.scalar_constant(index);
}

Builder::Pointer Builder::step_into(Pointer pointer, NodeIndex index) {
  const Pointer anywhere{pointer.cell, Pointer::Part::Anywhere};
  if (pointer.part != Pointer::Part::Whole) return anywhere;
  const Instruction type = module_.definition(memory_.type(pointer.cell));
  const std::optional<Word> constant = constant_index(index);
  const Layout layout = survey_.layout(type.result());
  if (layout.is_scalar_or_vector()) {
    if (!constant) return {pointer.cell, Pointer::Part::DynamicComponent, index};
    if (*constant >= layout.words / layout.component_words()) return anywhere;
    return {pointer.cell, Pointer::Part::Component, *constant * layout.component_words()};
  }
  if (!constant) return anywhere;
  if (const auto array = type.as<spirv::ArrayType>())
    return {memory_.element(pointer.cell, *constant, array.element())};
  if (type.opcode() == Op::OpTypeStruct) return {memory_.element(pointer.cell, *constant, type.operand(*constant))};
  return anywhere;
}

void Builder::read_access_chain(spirv::AccessChain chain) {
  const NodeIndex base = value(chain.base());
  if (graph_[base].kind != Kind::Address) {
    const NodeIndex node = add(Kind::Opaque, 0, values(chain.operands()), Node::pack(Op::OpAccessChain, 0), Node::Root);
    graph_[node].flags |= graph_[base].flags & Node::Repeatable;
    return bind(chain.result(), node);
  }
  const std::span<const NodeIndex> operands = values(chain.operands());
  Pointer pointer = pointers_[graph_[base].data];
  unsigned flags = 0;
  for (const NodeIndex index : operands.subspan(1)) {
    pointer = step_into(pointer, index);
    if (graph_[index].kind != Kind::Constant) flags = Node::Hazard;
  }
  bind(chain.result(), add_address(pointer, operands, flags));
}

// Whether the node points at a scalar or vector that Memory follows, or at a component of one.
bool Builder::is_cell(NodeIndex address) const {
  if (graph_[address].kind != Kind::Address) return false;
  const Pointer& pointer = pointers_[graph_[address].data];
  return pointer.part != Pointer::Part::Anywhere && survey_.layout(memory_.type(pointer.cell)).is_scalar_or_vector();
}

NodeIndex Builder::load_whole(NodeIndex address) {
  const CellIndex cell = pointers_[graph_[address].data].cell;
  const NodeIndex whole = add(Kind::Load, words_of(memory_.type(cell)), {0, address});
  memory_.load(cell, whole);
  return whole;
}

NodeIndex Builder::load(NodeIndex address) {
  const Pointer pointer = pointers_[graph_[address].data];
  const NodeIndex whole = load_whole(address);
  if (pointer.part == Pointer::Part::Whole) return whole;
  const unsigned words = survey_.layout(memory_.type(pointer.cell)).component_words();
  if (pointer.part == Pointer::Part::Component) return add(Kind::Extract, words, {whole}, pointer.index);
  return add(Kind::ExtractDynamic, words, {whole, pointer.index}, 0, Node::Repeatable);
}

void Builder::store(NodeIndex address, NodeIndex stored) {
  const Pointer pointer = pointers_[graph_[address].data];
  const Layout layout = survey_.layout(memory_.type(pointer.cell));
  if (pointer.part == Pointer::Part::Component && graph_[stored].words == layout.component_words()) {
    stored = add(Kind::Insert, layout.words, {load_whole(address), stored}, pointer.index);
  } else if (pointer.part != Pointer::Part::Whole) {
    stored = add(Kind::Overwritten, layout.words, {load_whole(address), stored});
  }
  const bool is_local = memory_.is_local_to(pointer.cell, static_cast<SiteIndex>(graph_.sites.size() - 1));
  const NodeIndex node = add(Kind::Store, layout.words, {stored, address}, 0, is_local ? 0 : Node::Outlives);
  memory_.store(pointer.cell, node, block_ == site_block_);
  if (memory_.is_parameter(pointer.cell) && summary_->parameters_may_alias) {
    graph_[node].flags |= Node::Root;
    memory_.touch({.node = node, .writes = true, .reaches_parameters = true, .except = memory_.variable(pointer.cell)});
  }
}

void Builder::read_load(spirv::Access instruction) {
  const Id pointer = instruction.pointer();
  const NodeIndex address = value(pointer);
  const unsigned words = words_of(instruction.type());
  const bool is_plain = !instruction.is_volatile() && words != 0;
  if (is_plain && is_cell(address)) return bind(instruction.value(), load(address));
  if (is_plain && graph_[address].has(Node::Repeatable)) {
    const bool is_lane = survey_.is_lane_index(pointer);
    return bind(instruction.value(),
                add(is_lane ? Kind::Lane : Kind::Opaque, words, {address}, Node::pack(Op::OpLoad, 0),
                    is_lane ? Node::Repeatable : Node::Repeatable | Node::Root));
  }
  bind(instruction.value(), read_opaque(instruction, {&pointer, 1}, false));
}

void Builder::read_store(spirv::Access instruction) {
  const NodeIndex address = value(instruction.pointer());
  if (is_cell(address) && !instruction.is_volatile()) return store(address, value(instruction.value()));
  const NodeIndex stored = value(instruction.value());
  if (graph_[stored].kind == Kind::Address) memory_.expose(pointers_[graph_[stored].data].cell);
  read_opaque(instruction, id_operands(instruction));
}

// An instruction that reads, and perhaps writes, whatever it mentions.
NodeIndex Builder::read_opaque(Instruction instruction, std::span<const Id> mentions, bool writes) {
  const Op opcode = instruction.opcode();
  const bool is_unknown = instruction.result_index() == 0 && !is_known_without_result(opcode);
  bool has_stray_pointer = false;
  bool has_foreign_operand = false;
  scratch_.clear();
  for (const Id id : mentions) {
    const Instruction definition = module_.definition(id);
    const NodeIndex operand = definition.opcode() == Op::OpVariable ? value(id) : known(id);
    has_foreign_operand |= !definition;
    // Some matrix instructions call a function of the shader's, which may write to any Private variable.
    has_stray_pointer |= definition.opcode() == Op::OpFunction;
    if (operand == 0) continue;
    scratch_.push_back(operand);
    has_stray_pointer |=
        graph_[operand].kind != Kind::Address && module_.get<spirv::PointerType>(definition.type()).is_own();
  }
  const NodeIndex node = add(Kind::Opaque, words_of(instruction.type()), scratch_, 0, Node::Root);

  const bool may_make_pointer = is_unknown || module_.get<spirv::PointerType>(instruction.type()).is_own();
  for (const NodeIndex operand : scratch_) {
    if (graph_[operand].kind != Kind::Address) continue;
    const CellIndex cell = pointers_[graph_[operand].data].cell;
    memory_.touch(cell, node, writes);
    if (may_make_pointer) memory_.expose(cell);
    if (memory_.is_parameter(cell) && summary_->parameters_may_alias && writes) {
      memory_.touch({.node = node, .writes = true, .reaches_parameters = true});
    }
  }
  if (has_stray_pointer || has_foreign_operand) {
    memory_.touch({.node = node,
                   .writes = writes,
                   .reaches_parameters = has_stray_pointer,
                   .reaches_exposed = true,
                   .privates = has_stray_pointer ? ~uint64_t{0} : 0});
  }
  return node;
}

}  // namespace divscale::graph
