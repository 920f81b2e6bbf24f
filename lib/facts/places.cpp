// The part of the Analysis that finds values in the graph: floats in words, halves in either end of one, and doubles in
// two words that may lie in different variables.
#include "facts/analysis.h"
#include "ops/decode.h"
#include "spirv/types.h"
#include "support/hash.h"

namespace divscale::facts {

using graph::Kind;
using graph::MaskedWord;
using graph::Node;
using spirv::Op;

namespace {

constexpr uint32_t zero_cell = 0;
constexpr uint32_t unknown_cell = 1;

bool is_choice(const Node& node) {
  return node.kind == Kind::Phi || node.kind == Kind::Select || node.opcode() == Op::OpSelect;
}

bool is_texel(spirv::Instruction instruction) {
  return instruction.opcode() >= Op::OpImageSampleImplicitLod && instruction.opcode() <= Op::OpImageGather;
}

bool moves_halves(const Node& node) {
  constexpr std::array opcodes = {Op::OpShiftRightLogical, Op::OpShiftLeftLogical, Op::OpBitwiseOr,
                                  Op::OpBitFieldUExtract, Op::OpBitFieldInsert};
  return node.width() == 32 && std::count(opcodes.begin(), opcodes.end(), node.opcode()) != 0;
}

}  // namespace

// LaneView goes back through every copy, load and mask, so cells are needed only where it stops.
Analysis::Input Analysis::locate(NodeIndex node, uint32_t word, unsigned width, unsigned shift) {
  if (width == 64) return locate_double({lanes_.bits(node, word), lanes_.bits(node, word + 1)});
  const MaskedWord bits = lanes_.bits(node, word);
  const uint64_t keep = bits.keep >> shift & Format(width).all_bits();
  const auto small = [](unsigned number) { return static_cast<uint8_t>(number); };
  Input input = keep == 0
                    ? Input{zero_cell, small(width)}
                    : input_at({.node = bits.node, .word = bits.word, .width = small(width), .shift = small(shift)});
  input.keep = keep;
  input.flip = bits.flip >> shift;
  return input;
}

Analysis::Input Analysis::locate_double(graph::Value words) {
  const auto& [low, high] = words;
  Input input = words.constant(64) ? Input{zero_cell, 64} : input_at({high.node, high.word, low.node, low.word, 64});
  input.keep = uint64_t{high.keep} << 32 | low.keep;
  input.flip = uint64_t{high.flip} << 32 | low.flip;
  return input;
}

Analysis::Input Analysis::input_at(const Place& place) {
  const Node& node = graph_[place.node];
  const Input unknown{unknown_cell, place.width};
  if (place.word >= node.words || inputs_.size() > graph::fact_inputs_per_node * graph_.size()) return unknown;
  // An operator on a vector of words, such as a select by two conditions, treats a double's two words apart.
  const bool is_whole =
      place.width != 64 || (place.low_node == place.node && place.low_word + 1 == place.word && place.word % 2 == 1 &&
                            (node.kind != Kind::Operator || node.width() != 32));
  if (is_choice(node) && (is_whole || are_parallel(place.node, place.low_node))) return {cell_at(place), place.width};
  if (!is_whole) return unknown;
  if (place.width == 16 && moves_halves(node)) return {cell_at(place), place.width};
  if (is_from_host(place.node)) return fixed({.is_opaque = true, .source = Source::Host}, place.width);
  if (is_texel(graph_.instruction(place.node))) return fixed({.is_opaque = true, .source = Source::Lane}, place.width);
  if (mixes_in_host_data(place.node)) return fixed({.source = Source::Host}, place.width);

  const spirv::Module& module = graph_.module();
  const spirv::Instruction instruction = graph_.instruction(place.node);
  if ((node.opcode() == Op::OpConvertSToF || node.opcode() == Op::OpConvertUToF) && node.width() == place.width) {
    const auto bits = static_cast<int>(shape_of(module, module.type_of(instruction.operand(0))).width);
    return bits == 0 ? unknown : fixed({.least = 0, .quantum = 0, .ceiling = bits + 1, .is_number = true}, place.width);
  }
  const bool computes = node.kind == Kind::Operation || node.opcode() == Op::OpFunctionCall ||
                        (node.kind == Kind::Operator && ops::own_operation(module, instruction));
  // An integer may be a built-in input, some of which are constants to a driver.
  if (instruction.opcode() == Op::OpLoad && node.kind == Kind::Opaque &&
      shape_of(module, instruction.type()).kind == spirv::Shape::Kind::Float)
    return fixed({.source = Source::Lane}, place.width);
  if (!computes) return unknown;
  const uint32_t first_word = place.width == 64 ? place.low_word : place.word;
  return {cell_at({place.node, first_word}), place.width, place.shift};
}

Analysis::Input Analysis::fixed(const Facts& facts, unsigned width) {
  cells_.push_back({{}, static_cast<uint8_t>(width), Rule::Fixed, Cell::State::Done});
  cells_.back().facts = facts;
  return {static_cast<uint32_t>(cells_.size() - 1), cells_.back().width};
}

uint32_t Analysis::cell_at(const Place& place) {
  const auto fresh = static_cast<uint32_t>(cells_.size());
  const std::array key = {place.node, place.word, place.low_node, place.low_word, uint32_t{place.width} + place.shift};
  const bool is_common = place == Place{place.node};
  if (is_common && by_node_[place.node] == 0) by_node_[place.node] = fresh;
  const uint32_t found =
      is_common ? by_node_[place.node] : by_place_.find_or_add(WordsHash()(key), fresh, [&](uint32_t other) {
        return cells_[other].place == place;
      });
  if (found == fresh) cells_.push_back({place, place.width});
  return found;
}

// Whether the node loads a uniform, a push constant or from a read-only buffer. No driver can know those values, though
// it may know a varying.
bool Analysis::is_from_host(NodeIndex node) const {
  const spirv::Module& module = graph_.module();
  const auto access = graph_.instruction(node).as<spirv::Access>();
  if (graph_[node].kind != Kind::Opaque || !access || !access.is_load()) return false;
  const auto type = module.pointer_type_of(access.pointer());
  if (graph_[node].has(Node::Repeatable))
    return type.is_in(spv::StorageClass::Uniform) || type.is_in(spv::StorageClass::PushConstant);
  const auto chain = module.get<spirv::AccessChain>(access.pointer());
  const bool is_in_buffer = type.is_in(spv::StorageClass::Uniform) || type.is_in(spv::StorageClass::StorageBuffer);
  return chain && is_in_buffer &&
         (read_only_.contains(chain.base()) || read_only_.contains(module.pointer_type_of(chain.base()).pointee()));
}

bool Analysis::mixes_in_host_data(NodeIndex node) {
  const Op opcode = graph_[node].opcode();
  if (graph_[node].kind != Kind::Operator || (opcode != Op::OpBitwiseXor && opcode != Op::OpIAdd)) return false;
  const MaskedWord a = lanes_.bits(graph_.operand(node, 0), 0);
  const MaskedWord b = lanes_.bits(graph_.operand(node, 1), 0);
  return a.node != b.node && ((!a.is_constant() && is_from_host(a.node)) || (!b.is_constant() && is_from_host(b.node)));
}

// Whether two selects or phis always take the same alternative.
bool Analysis::are_parallel(NodeIndex high, NodeIndex low) const {
  const Node& a = graph_[high];
  const Node& b = graph_[low];
  const size_t count = graph_.operands(high).size();
  if (a.kind == Kind::Select && b.kind == Kind::Select)
    return graph_.literal(graph_.operand(high, 0)) == graph_.literal(graph_.operand(low, 0));
  if (a.kind != Kind::Phi || b.kind != Kind::Phi || a.block != b.block || count != graph_.operands(low).size())
    return false;
  if (a.has(Node::InMemory) || b.has(Node::InMemory)) return a.has(Node::InMemory) && b.has(Node::InMemory);
  const auto sources = graph_.phi_sources.begin();
  return std::equal(sources + a.data, sources + a.data + static_cast<ptrdiff_t>(count - 1), sources + b.data);
}

void Analysis::add_inputs(uint32_t index) {
  const Place place = cells_[index].place;
  const size_t first = inputs_.size();
  if (place.width == 0) {
    add_operands(index);
  } else if (is_choice(graph_[place.node])) {
    add_alternatives(place);
  } else {
    add_parts_of_word(place);
    if (inputs_.size() == first + 2) cells_[index].rule = Rule::Or;
  }
  Cell& cell = cells_[index];
  cell.state = Cell::State::Open;
  cell.first_input = static_cast<uint32_t>(first);
  cell.input_count = static_cast<uint32_t>(inputs_.size() - first);
}

void Analysis::add_alternatives(const Place& place) {
  const std::span<const NodeIndex> operands = graph_.operands(place.node);
  for (size_t i = graph_[place.node].kind == Kind::Phi ? 0 : 1; i < operands.size(); ++i) {
    if (operands[i] == 0) continue;
    inputs_.push_back(place.width != 64 ? locate(operands[i], place.word, place.width, place.shift)
                                        : locate_double({lanes_.bits(graph_.operand(place.low_node, i), place.low_word),
                                                         lanes_.bits(operands[i], place.word)}));
  }
}

// The ways to pack two halves into a word, and to take one out.
void Analysis::add_parts_of_word(const Place& place) {
  const auto is = [&](size_t position, spirv::Word value) {
    return lanes_.bits(graph_.operand(place.node, position), 0) == MaskedWord::constant(value);
  };
  const auto half_of = [&](size_t position, unsigned shift) {
    return locate(graph_.operand(place.node, position), place.word, 16, shift);
  };
  const Op opcode = graph_[place.node].opcode();
  const bool is_scalar = graph_[place.node].words == 1;
  Input input{unknown_cell, 16};
  if (opcode == Op::OpBitwiseOr) {
    inputs_.push_back(half_of(0, place.shift));
    input = half_of(1, place.shift);
  } else if (opcode == Op::OpBitFieldInsert) {
    if (is(3, 16) && is(2, place.shift)) input = half_of(1, 0);
    if (is(3, 16) && is(2, 16U - place.shift)) input = half_of(0, place.shift);
  } else if (opcode == Op::OpBitFieldUExtract) {
    if (is(2, 16) && (is(1, 0) || is(1, 16)))
      input = place.shift == 0 ? half_of(0, is(1, 0) ? 0 : 16) : Input{zero_cell, 16};
  } else if (is_scalar && is(1, 16)) {
    const bool is_filled = (opcode == Op::OpShiftLeftLogical) == (place.shift == 16);
    input = is_filled ? half_of(0, 16U - place.shift) : Input{zero_cell, 16};
  }
  inputs_.push_back(input);
}

// A helper's name gives its operation, its subnormal mode and whether it hides its operands, but no more.
std::optional<ops::Variant> Analysis::decode(NodeIndex node) const {
  const spirv::Module& module = graph_.module();
  const auto call = graph_.instruction(node).as<spirv::Call>();
  if (!call) {
    const std::optional<ops::Decoded> decoded = ops::decode(module, graph_.instruction(node));
    return decoded ? std::optional(decoded->variant) : std::nullopt;
  }
  const ops::Callee& callee = callees_.of(call);
  if (callee.width == 0 || call.arguments().size() != callee.operation->arity()) return std::nullopt;
  ops::Variant variant = callee.variant();
  if (callee.is_marker()) return variant;
  variant.method = callee.method;
  variant.modes.switches.dx10_clamp = false;
  // While markers remain, a flushing helper may still turn out to be a division step and be made to preserve.
  if (callees_.markers().empty()) variant.modes.denorms = callee.mode.denorm;
  if (callee.operation->converts() && callee.method == ops::Method::Controlled) {
    variant.detail =
        std::max(shape_of(module, call.type()).width, shape_of(module, module.type_of(call.argument(0))).width);
  }
  return variant;
}

void Analysis::add_operands(uint32_t index) {
  const Place place = cells_[index].place;
  const std::optional<ops::Variant> decoded = decode(place.node);
  const ops::Callee& callee = callees_.of(graph_.instruction(place.node).as<spirv::Call>());
  const std::optional<ops::Variant> replacement =
      decoded && !callee.is_emitted() ? replacement_(place.node, *decoded) : std::nullopt;
  const auto width_in_graph = [&](ops::Carrier carrier) {
    const unsigned width = width_of(carrier, *decoded);
    return width == 64 || (width == 16 && is_float(carrier)) ? width : 32;
  };
  const unsigned width = decoded ? width_in_graph(decoded->operation->result) : 32;
  const uint32_t component = place.word / (width == 64 ? 2 : 1);

  Cell& cell = cells_[index];
  cell.width = static_cast<uint8_t>(width);
  if (!decoded || place.word != component * (width == 64 ? 2 : 1) || (callee.is_marker() && !replacement)) {
    cell.rule = Rule::Fixed;
    cell.facts = Facts();
    return;
  }
  cell.rule = callee.is_emitted() ? Rule::Helper : Rule::Own;
  if (replacement) cell.rule = callee.is_marker() ? Rule::Marker : Rule::Replaced;
  // A function has few kinds of operation, and mostly many of each.
  const ops::Variant variant = replacement.value_or(*decoded);
  cell.variant = last_variants_[variant.operation.index];
  if (cell.variant >= variants_.size() || variants_[cell.variant] != variant) {
    cell.variant = last_variants_[variant.operation.index] = static_cast<uint32_t>(variants_.size());
    variants_.push_back(variant);
  }
  // A fused division takes other operands than its fixup, and needs no facts of them.
  if (variant.operation != decoded->operation) return;
  for (size_t i = 0; i < decoded->operation->arity(); ++i) {
    const NodeIndex operand = graph_.operand(place.node, i);
    const unsigned own_width = width_in_graph(decoded->operation->operands[i].carrier);
    const unsigned words = own_width == 64 ? 2 : 1;
    inputs_.push_back(locate(operand, graph_[operand].words > words ? component * words : 0, own_width));
  }
}

}  // namespace divscale::facts
