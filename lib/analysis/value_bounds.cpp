#include "analysis/value_bounds.h"

#include "spirv/types.h"

namespace divscale::analysis {
namespace {

// A guest has no more registers. Each edge copies what is known of them, so a function with very many follows fewer.
constexpr size_t most_registers = 512;
constexpr size_t most_copies = size_t{1} << 20;

Bound either_of(const Bound& a, const Bound& b) { return either(std::array{a, b}); }

// Of the components of a scalar or a vector of numbers; 0 for anything else.
unsigned number_width(const Module& module, Id type) {
  const spirv::Shape shape = shape_of(module, type);
  return shape.kind != spirv::Shape::Kind::Other && !shape.is_pointer && softfloat::is_float_width(shape.width)
             ? shape.width
             : 0;
}

Bound bound_of_global(const Module& module, Id id) {
  const Instruction constant = module.definition(id);
  const bool is_composite = constant.opcode() == Op::OpConstantComposite;
  if (!is_composite && constant.opcode() != Op::OpConstant && constant.opcode() != Op::OpConstantNull) return {};
  const unsigned width = number_width(module, constant.type());
  if (width == 0 || constant.operands().size() > shape_of(module, constant.type()).components + 1) return {};

  std::vector<Bound> components;
  for (const Id component : is_composite ? constant.operands() : std::span<const Id>(&id, 1)) {
    const std::optional<uint64_t> bits = module.constant_bits(component);
    components.push_back(bits ? bound_of_constant(softfloat::Format(width), *bits) : Bound());
  }
  return either(components);
}

}  // namespace

ValueBounds::ValueBounds(const Module& module, const Callees& callees, const Places& places,
                         const spirv::Function& function)
    : module_(module), callees_(callees), places_(places), function_(function.id) {
  size_t edges = 1;
  for (const spirv::Branch branch : function.instructions.only<spirv::Branch>()) {
    for_each_target(module_, branch, [&](Id label) {
      ++entrances_[label].unseen_edges;
      ++edges;
    });
  }
  most_followed_ = std::min(most_registers, most_copies / edges);
}

void ValueBounds::visit(Instruction instruction) {
  if (const std::optional<Place> place = places_.accessed_by(instruction)) {
    const auto access = instruction.as<spirv::Access>();
    return access.is_load() ? learn(access.result(), load(*place)) : store(*place, of(access.value()));
  }
  if (instruction.opcode() == Op::OpLabel) return enter_block(instruction.result());
  if (const auto branch = instruction.as<spirv::Branch>()) return leave_block(branch);
  if (may_run_shader_code(instruction)) return stored_.clear();
  learn(instruction.result(), of_move(instruction));
}

void ValueBounds::learn(Id value, const Bound& bound) {
  if (bound.is_known()) known_[value] = bound;
}

Bound ValueBounds::of(Id value) const {
  const auto found = known_.find(value);
  return found != known_.end() ? found->second : bound_of_global(module_, value);
}

Bound ValueBounds::of_argument(Id value_or_pointer) const {
  const std::optional<Place> place = places_.place_of(value_or_pointer);
  return place ? load(*place) : of(value_or_pointer);
}

std::vector<Bound> ValueBounds::of_operands(Instruction instruction) const {
  std::vector<Bound> bounds;
  for (const Id operand : id_operands(instruction)) bounds.push_back(of(operand));
  return bounds;
}

// That may write to Private variables. Calls are not alone in taking a function: some matrix instructions do.
bool ValueBounds::may_run_shader_code(Instruction instruction) const {
  if (const auto call = instruction.as<spirv::Call>()) return callees_.of(call).kind == Callee::Kind::Ordinary;
  const std::span<const Id> operands = id_operands(instruction);
  return std::any_of(operands.begin(), operands.end(),
                     [&](Id id) { return id != function_ && module_.function(id) != nullptr; });
}

void ValueBounds::leave_block(spirv::Branch branch) {
  std::erase_if(stored_, [&](const auto& entry) { return !followed_.contains(entry.first); });
  for_each_target(module_, branch, [&](Id label) {
    auto& [unseen_edges, stored] = entrances_[label];
    --unseen_edges;
    if (!stored) {
      stored = stored_;
      return;
    }
    std::erase_if(*stored, [&](const auto& entry) { return !stored_.contains(entry.first); });
    for (auto& [place, bound] : *stored) bound = either_of(bound, stored_.at(place));
  });
}

void ValueBounds::enter_block(Id label) {
  auto& [unseen_edges, stored] = entrances_[label];
  stored_ = unseen_edges == 0 && stored ? std::move(*stored) : Stored();
  stored.reset();
}

Bound ValueBounds::load(const Place& place) const {
  auto found = stored_.find(place);
  if (found == stored_.end()) found = stored_.find({place.variable});
  return found != stored_.end() ? found->second : Bound();
}

void ValueBounds::store(const Place& place, const Bound& bound) {
  const Place whole{place.variable};
  const Bound of_whole = place == whole ? bound : either_of(load(whole), bound);
  forget_overlapping(stored_, place);
  if (of_whole.is_known()) stored_[whole] = of_whole;
  if (bound.is_known() && place.part == Place::Part::Element) stored_[place] = bound;
  if (followed_.size() < most_followed_) followed_.insert(place);
}

// An input modifier, on a word.
Bound ValueBounds::of_sign_change(Instruction bitwise) const {
  const uint64_t wanted = bitwise.opcode() == Op::OpBitwiseAnd ? 0x7fffffff : 0x80000000;
  const bool changes_sign = module_.constant_bits(bitwise.operand(1)) == wanted &&
                            shape_of(module_, bitwise.type()).is_scalar(spirv::Shape::Kind::Integer, 32);
  return changes_sign ? of(bitwise.operand(0)) : Bound();
}

Bound ValueBounds::of_move(Instruction instruction) const {
  const auto width = [&] { return number_width(module_, instruction.type()); };
  const auto source_width = [&] { return number_width(module_, module_.type_of(instruction.operand(0))); };
  if (const auto phi = instruction.as<spirv::Phi>()) {
    std::vector<Bound> values;
    for (size_t i = 0; i < phi.count(); ++i) values.push_back(of(phi.value(i)));
    return either(values);
  }
  if (const auto select = instruction.as<spirv::Select>())
    return either_of(of(select.if_true()), of(select.if_false()));
  switch (instruction.opcode()) {
    case Op::OpConvertSToF:
    case Op::OpConvertUToF: return bound_of_converted_integer(source_width() != 0 ? source_width() : 64);
    case Op::OpBitcast: return source_width() == width() ? of(instruction.operand(0)) : Bound();
    case Op::OpBitwiseAnd:
    case Op::OpBitwiseOr:
    case Op::OpBitwiseXor: return of_sign_change(instruction);
    case Op::OpCopyObject:
    case Op::OpCompositeConstruct:
    case Op::OpCompositeExtract:
    case Op::OpCompositeInsert:
    case Op::OpVectorShuffle: return width() != 0 ? either(of_operands(instruction)) : Bound();
    default: return {};
  }
}

}  // namespace divscale::analysis
