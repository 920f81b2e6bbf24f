#include "graph/builder.h"
#include "graph/purity.h"
#include "ops/decode.h"

namespace divscale::graph {
namespace {

// Where a component lies in a vector or an array.
std::optional<uint32_t> first_word_of(Layout whole, std::span<const Word> indices) {
  if (indices.size() != 1 || indices[0] >= whole.words / whole.component_words()) return std::nullopt;
  return indices[0] * whole.component_words();
}

bool is_single_or_double(Layout layout) {
  return layout.kind == Layout::Kind::Float && layout.is_scalar() && layout.width != 16;
}

}  // namespace

NodeIndex Builder::first_use(Id id) {
  const Instruction definition = module_.definition(id);
  if (definition && definition.data() < module_.functions().front().header().data()) {
    const NodeIndex node = add_global(definition);
    graph_[node].offset = module_.offset(definition);
    graph_[node].block = 0;
    graph_[node].site = 0;
    global_ids_.push_back(id);
    return nodes_[id] = node;
  }
  const auto [found, is_new] = foreign_.try_emplace(id, 0);
  if (is_new) {
    found->second = graph_.add({.block = block_});
    local_ids_.push_back(id);
  }
  return found->second;
}

NodeIndex Builder::add_global(Instruction definition) {
  if (definition.opcode() != Op::OpVariable) return add_constant(definition);
  if (const uint64_t bit = survey_.private_bit(definition.result())) {
    return add_address({memory_.add_private(module_.get<spirv::PointerType>(definition.type()).pointee(), bit)});
  }
  return add(Kind::Opaque, 0, {}, 0, survey_.is_read_only(definition.as<spirv::Variable>()) ? Node::Repeatable : 0);
}

// Opaque for a specialisation constant, and for anything larger than a vector.
NodeIndex Builder::add_constant(Instruction constant) {
  const Layout layout = survey_.layout(constant.type());
  const size_t first = graph_.constants.size();
  const auto append = [&](Instruction scalar) {
    const Op opcode = scalar.opcode();
    if (opcode != Op::OpConstant && opcode != Op::OpConstantNull && opcode != Op::OpConstantTrue &&
        opcode != Op::OpConstantFalse) {
      return;
    }
    graph_.constants.push_back(opcode == Op::OpConstantTrue ? 1 : scalar.operand(0));
    if (layout.component_words() == 2) graph_.constants.push_back(scalar.operand(1));
  };
  if (!layout.is_scalar_or_vector()) return add(Kind::Opaque, layout.words, {});
  if (constant.opcode() == Op::OpConstantNull) {
    graph_.constants.resize(first + layout.words);
  } else if (constant.opcode() == Op::OpConstantComposite && constant.operands().size() <= layout.words) {
    for (const Id part : constant.operands()) append(module_.definition(part));
  } else {
    append(constant);
  }
  const bool is_complete = graph_.constants.size() == first + layout.words;
  return add(is_complete ? Kind::Constant : Kind::Opaque, layout.words, {}, static_cast<uint32_t>(first));
}

std::span<const NodeIndex> Builder::values(std::span<const Id> ids) {
  scratch_.clear();
  for (const Id id : ids) scratch_.push_back(value(id));
  return scratch_;
}

NodeIndex Builder::read_value(Instruction instruction) {
  const Layout layout = survey_.layout(instruction.type());
  if (const NodeIndex node = layout.words != 0 ? read_modelled(instruction, layout) : 0) return node;
  if (instruction.opcode() == Op::OpCopyObject) {
    const NodeIndex address = value(instruction.operand(0));
    if (graph_[address].kind == Kind::Address) return add_address(pointers_[graph_[address].data], {&address, 1});
  }
  return read_opaque(instruction, id_operands(instruction));
}

NodeIndex Builder::read_modelled(Instruction instruction, Layout layout) {
  if (const auto operation = ops::own_operation(module_, instruction))
    return read_native(instruction, layout, *operation);
  const Op opcode = instruction.opcode();
  const auto operand = [&](size_t index) { return value(instruction.operand(index)); };
  switch (opcode) {
    case Op::OpBitcast: {
      const Layout from = survey_.layout(module_.type_of(instruction.operand(0)));
      if (from.words != layout.words || std::min<unsigned>(from.width, 32) != std::min<unsigned>(layout.width, 32)) {
        return 0;
      }
      [[fallthrough]];
    }
    case Op::OpCopyObject: return add(Kind::Copy, layout.words, {operand(0)});
    case Op::OpSelect: return read_select(instruction.as<spirv::Select>(), layout);
    case Op::OpCompositeConstruct: return read_construct(instruction, layout);
    case Op::OpCompositeExtract: return read_extract(instruction.as<spirv::CompositeExtract>(), layout);
    case Op::OpCompositeInsert: return read_insert(instruction.as<spirv::CompositeInsert>(), layout);
    case Op::OpVectorShuffle: return read_shuffle(instruction.as<spirv::Shuffle>(), layout);
    case Op::OpVectorExtractDynamic:
      return add(Kind::ExtractDynamic, layout.words, {operand(0), operand(1)}, 0, Node::Hazard | Node::Repeatable);
    case Op::OpSubgroupBallotKHR: return add(Kind::Ballot, layout.words, {operand(0)});
    // The OpGroupNonUniform instructions take a scope as their first operand.
    case Op::OpGroupNonUniformBallot: return add(Kind::Ballot, layout.words, {operand(1)});
    case Op::OpGroupNonUniformBallotBitExtract:
      return add(Kind::Operator, layout.words, {operand(1), operand(2)}, Node::pack(opcode, layout.width),
                 Node::Repeatable);
    case Op::OpGroupNonUniformInverseBallot:
      // It needs the same mask in every lane, whether or not the lane uses the result.
      return add(Kind::Operator, layout.words, {operand(1)}, Node::pack(opcode, layout.width),
                 Node::Repeatable | Node::Hazard);
    case Op::OpUDiv:
    case Op::OpUMod:
      if (module_.constant_bits(instruction.operand(1)).value_or(0) == 0) return 0;
      return read_operator(instruction, layout, Node::Repeatable);
    default: break;
  }
  const GLSLstd450 extended = module_.glsl_instruction(instruction);
  if (extended == GLSLstd450PackDouble2x32 || extended == GLSLstd450UnpackDouble2x32) {
    return add(Kind::Copy, layout.words, {value(id_operand(instruction, 0))}, 0, Node::Native);
  }
  const Purity purity = purity_of(module_, instruction);
  if (purity == Purity::None) return 0;
  return read_operator(instruction, layout, purity == Purity::Repeatable ? Node::Repeatable : 0);
}

NodeIndex Builder::read_native(Instruction instruction, Layout layout, Operation operation) {
  const std::span<const Id> ids = id_operands(instruction);
  if (ids.size() != operation->arity()) return 0;
  if ((operation == ops::negate || operation == ops::abs) && layout.kind == Layout::Kind::Float) {
    return add(operation == ops::abs ? Kind::Abs : Kind::Negate, layout.words, values(ids), layout.width, Node::Native);
  }
  if (!is_single_or_double(layout)) return read_operator(instruction, layout);
  if (operation->has(ops::Arithmetic)) {
    return add(Kind::Operation, layout.words, values(ids), Node::pack(operation, layout.width), Node::Native);
  }
  return read_operator(instruction, layout, operation->yields == ops::Yields::Sum ? Node::Native : 0);
}

NodeIndex Builder::read_operator(Instruction instruction, Layout layout, unsigned flags) {
  return add(Kind::Operator, layout.words, values(id_operands(instruction)),
             Node::pack(instruction.opcode(), layout.width), flags);
}

// Before SPIR-V 1.4, vectors are selected by a vector that repeats the condition.
NodeIndex Builder::read_select(spirv::Select select, Layout layout) {
  NodeIndex condition = value(select.condition());
  if (words_of(module_.type_of(select.condition())) != 1) {
    const Instruction vector = module_.definition(select.condition());
    const std::span<const Id> parts = vector.operands();
    const bool repeats = vector.opcode() == Op::OpCompositeConstruct && parts.size() <= 4 &&
                         words_of(module_.type_of(vector.operand(0))) == 1 &&
                         std::all_of(parts.begin(), parts.end(), [&](Id part) { return part == parts.front(); });
    if (!repeats) return read_operator(select, layout, Node::Repeatable);
    condition = add(Kind::Extract, 1, {condition});
  }
  return add(Kind::Select, layout.words, {condition, value(select.if_true()), value(select.if_false())});
}

NodeIndex Builder::read_extract(spirv::CompositeExtract extract, Layout layout) {
  const auto first = first_word_of(survey_.layout(module_.type_of(extract.whole())), extract.indices());
  return first ? add(Kind::Extract, layout.words, {value(extract.whole())}, *first) : 0;
}

NodeIndex Builder::read_insert(spirv::CompositeInsert insert, Layout layout) {
  const NodeIndex part = value(insert.part());
  const auto first = first_word_of(layout, insert.indices());
  if (!first || graph_[part].words != layout.component_words()) return 0;
  return add(Kind::Insert, layout.words, {value(insert.whole()), part}, *first);
}

NodeIndex Builder::read_construct(Instruction construct, Layout layout) {
  const std::span<const NodeIndex> parts = values(construct.operands());
  size_t words = 0;
  for (const NodeIndex part : parts) words += graph_[part].words;
  if (!layout.is_scalar_or_vector() || words != layout.words || parts.size() > words) return 0;
  NodeIndex whole = 0;
  uint32_t first_word = 0;
  for (const NodeIndex part : parts) {
    whole = add(Kind::Insert, layout.words, {whole, part}, first_word);
    first_word += graph_[part].words;
  }
  return whole;
}

NodeIndex Builder::read_shuffle(spirv::Shuffle shuffle, Layout layout) {
  const unsigned step = layout.component_words();
  const unsigned first_count = words_of(module_.type_of(shuffle.first())) / step;
  const unsigned count = first_count + words_of(module_.type_of(shuffle.second())) / step;
  const std::span<const Word> indices = shuffle.indices();
  const bool is_plain = first_count != 0 && layout.is_scalar_or_vector() && indices.size() * step == layout.words &&
                        std::all_of(indices.begin(), indices.end(), [&](Word index) { return index < count; });
  if (!is_plain) return 0;
  NodeIndex whole = 0;
  uint32_t first_word = 0;
  for (const Word index : indices) {
    const bool is_first = index < first_count;
    const NodeIndex part = add(Kind::Extract, step, {value(is_first ? shuffle.first() : shuffle.second())},
                               (is_first ? index : index - first_count) * step);
    whole = add(Kind::Insert, layout.words, {whole, part}, first_word);
    first_word += step;
  }
  return whole;
}

}  // namespace divscale::graph
