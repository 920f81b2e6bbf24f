#include "ops/native.h"
#include "passes/fusion/builder.h"

namespace divscale::passes::fusion {
namespace {

bool is_between(Op opcode, Op first, Op last) { return opcode >= first && opcode <= last; }

// These take ids alone, look at no other lane, and harm nothing whatever their operands are.
bool is_exact_operator(Op opcode) {
  return opcode == Op::OpUConvert || opcode == Op::OpSConvert || opcode == Op::OpSNegate || opcode == Op::OpIAdd ||
         opcode == Op::OpISub || opcode == Op::OpIMul || opcode == Op::OpAny || opcode == Op::OpAll ||
         is_between(opcode, Op::OpLogicalEqual, Op::OpSLessThanEqual) ||
         is_between(opcode, Op::OpShiftRightLogical, Op::OpBitCount);
}

bool is_float_operator(Op opcode) {
  return opcode == Op::OpFAdd || opcode == Op::OpFSub || opcode == Op::OpIsNan || opcode == Op::OpIsInf ||
         is_between(opcode, Op::OpConvertFToU, Op::OpQuantizeToF16) ||
         is_between(opcode, Op::OpFOrdEqual, Op::OpFUnordGreaterThanEqual);
}

bool is_step_type(Layout layout) {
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
  if (const uint64_t bit = survey_.private_bit(definition[2])) {
    return add_address({memory_.add_private(module_.definition(definition[1])[3], bit)});
  }
  return add(Kind::Opaque, 0, {}, 0, survey_.is_read_only(definition) ? Node::Repeatable : 0);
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
    graph_.constants.push_back(opcode == Op::OpConstantTrue ? 1 : scalar[3]);
    if (layout.component_words() == 2) graph_.constants.push_back(scalar[4]);
  };
  if (!layout.is_scalar_or_vector()) return add(Kind::Opaque, layout.words, {});
  if (constant.opcode() == Op::OpConstantNull) {
    graph_.constants.resize(first + layout.words);
  } else if (constant.opcode() == Op::OpConstantComposite && constant.from(3).size() <= layout.words) {
    for (const Id part : constant.from(3)) append(module_.definition(part));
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
  const Op opcode = instruction.opcode();
  if (const auto operation = ops::native_operation(module_, instruction))
    return read_native(instruction, layout, *operation);
  switch (opcode) {
    case Op::OpBitcast: {
      const Layout from = survey_.layout(module_.type_of(instruction[3]));
      if (from.words != layout.words || std::min<unsigned>(from.width, 32) != std::min<unsigned>(layout.width, 32)) {
        return 0;
      }
      [[fallthrough]];
    }
    case Op::OpCopyObject: return add(Kind::Copy, layout.words, {value(instruction[3])});
    case Op::OpSelect: return read_select(instruction, layout);
    case Op::OpCompositeConstruct:
    case Op::OpCompositeExtract:
    case Op::OpCompositeInsert: return read_composite(instruction, layout);
    case Op::OpVectorShuffle: return read_shuffle(instruction, layout);
    case Op::OpVectorExtractDynamic:
      return add(Kind::ExtractDynamic, layout.words, {value(instruction[3]), value(instruction[4])}, 0,
                 Node::Hazard | Node::Repeatable);
    case Op::OpExtInst: return read_extended(instruction, layout);
    case Op::OpSubgroupBallotKHR: return add(Kind::Ballot, layout.words, {value(instruction[3])});
    case Op::OpGroupNonUniformBallot: return add(Kind::Ballot, layout.words, {value(instruction[4])});
    case Op::OpGroupNonUniformInverseBallot:
    case Op::OpGroupNonUniformBallotBitExtract:
      // An inverse ballot needs the same mask in every lane, whether or not the lane uses the result.
      return add(Kind::Operator, layout.words, values(instruction.from(4)), Node::pack(opcode, layout.width),
                 Node::Repeatable | (opcode == Op::OpGroupNonUniformInverseBallot ? Node::Hazard : 0));
    case Op::OpUDiv:
    case Op::OpUMod:
      return module_.constant_bits(instruction[4]).value_or(0) != 0
                 ? read_operator(instruction, layout, Node::Repeatable)
                 : 0;
    default:
      if (is_exact_operator(opcode)) return read_operator(instruction, layout, Node::Repeatable);
      return is_float_operator(opcode) ? read_operator(instruction, layout) : 0;
  }
}

NodeIndex Builder::read_extended(Instruction instruction, Layout layout) {
  switch (module_.glsl_instruction(instruction)) {
    case GLSLstd450PackDouble2x32:
    case GLSLstd450UnpackDouble2x32: return add(Kind::Copy, layout.words, {value(instruction[5])}, 0, Node::Native);
    case GLSLstd450Bad:
    case GLSLstd450Modf:
    case GLSLstd450Frexp:
    case GLSLstd450InterpolateAtCentroid:
    case GLSLstd450InterpolateAtSample:
    case GLSLstd450InterpolateAtOffset: return 0;
    default: return read_operator(instruction, layout);
  }
}

NodeIndex Builder::read_native(Instruction instruction, Layout layout, Operation operation) {
  const std::span<const Id> ids = id_operands(instruction);
  if (ids.size() != operation->arity()) return 0;
  if ((operation == ops::negate || operation == ops::abs) && layout.kind == Layout::Kind::Float) {
    return add(operation == ops::abs ? Kind::Abs : Kind::Negate, layout.words, values(ids), layout.width, Node::Native);
  }
  if (!is_step_type(layout)) return read_operator(instruction, layout);
  if (operation->has(ops::Arithmetic)) {
    return add(Kind::Operation, layout.words, values(ids), Node::pack(operation, layout.width), Node::Native);
  }
  return read_operator(instruction, layout, operation->magnitude == ops::Magnitude::Sum ? Node::Native : 0);
}

NodeIndex Builder::read_operator(Instruction instruction, Layout layout, unsigned flags) {
  return add(Kind::Operator, layout.words, values(id_operands(instruction)),
             Node::pack(instruction.opcode(), layout.width), flags);
}

// Before SPIR-V 1.4, vectors are selected by a vector that repeats the condition.
NodeIndex Builder::read_select(Instruction select, Layout layout) {
  NodeIndex condition = value(select[3]);
  if (words_of(module_.type_of(select[3])) != 1) {
    const Instruction vector = module_.definition(select[3]);
    const std::span<const Id> parts = vector.from(3);
    const bool repeats = vector.opcode() == Op::OpCompositeConstruct && parts.size() <= 4 &&
                         words_of(module_.type_of(vector[3])) == 1 &&
                         std::all_of(parts.begin(), parts.end(), [&](Id part) { return part == vector[3]; });
    if (!repeats) return read_operator(select, layout, Node::Repeatable);
    condition = add(Kind::Extract, 1, {condition});
  }
  return add(Kind::Select, layout.words, {condition, value(select[4]), value(select[5])});
}

NodeIndex Builder::read_composite(Instruction instruction, Layout layout) {
  const auto fits = [](Layout whole, Word index) { return index < whole.words / whole.component_words(); };
  if (instruction.opcode() == Op::OpCompositeExtract) {
    const Layout whole = survey_.layout(module_.type_of(instruction[3]));
    if (instruction.size() != 5 || !fits(whole, instruction[4])) return 0;
    return add(Kind::Extract, layout.words, {value(instruction[3])}, instruction[4] * whole.component_words());
  }
  if (instruction.opcode() == Op::OpCompositeInsert) {
    const NodeIndex part = value(instruction[3]);
    if (instruction.size() != 6 || !fits(layout, instruction[5]) || graph_[part].words != layout.component_words())
      return 0;
    return add(Kind::Insert, layout.words, {value(instruction[4]), part}, instruction[5] * layout.component_words());
  }
  const std::span<const NodeIndex> parts = values(instruction.from(3));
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

NodeIndex Builder::read_shuffle(Instruction shuffle, Layout layout) {
  const unsigned step = layout.component_words();
  const unsigned first_count = words_of(module_.type_of(shuffle[3])) / step;
  const unsigned count = first_count + words_of(module_.type_of(shuffle[4])) / step;
  const std::span<const Word> indices = shuffle.from(5);
  const bool is_plain = first_count != 0 && layout.is_scalar_or_vector() && indices.size() * step == layout.words &&
                        std::all_of(indices.begin(), indices.end(), [&](Word index) { return index < count; });
  if (!is_plain) return 0;
  NodeIndex whole = 0;
  uint32_t first_word = 0;
  for (const Word index : indices) {
    const bool is_first = index < first_count;
    const NodeIndex part =
        add(Kind::Extract, step, {value(shuffle[is_first ? 3 : 4])}, (is_first ? index : index - first_count) * step);
    whole = add(Kind::Insert, layout.words, {whole, part}, first_word);
    first_word += step;
  }
  return whole;
}

}  // namespace divscale::passes::fusion
