#include "facts/analysis.h"

#include "ops/evaluator.h"

namespace divscale::facts {

void Sites::add(spirv::Instruction instruction, const Site& found) {
  if (instruction.result() >= indices_.size()) indices_.resize(size_t{instruction.result()} + 1);
  uint32_t& index = indices_[instruction.result()];
  if (index == 0) {
    index = static_cast<uint32_t>(sites_.size());
    return sites_.push_back(found);
  }
  Site& site = sites_[index];
  for (size_t i = 0; i < site.operands.size(); ++i) site.operands[i] = join(site.operands[i], found.operands[i]);
  if (site.result != found.result) site.result.reset();
  site.shows_nan |= found.shows_nan;
}

Analysis::Analysis(const graph::Graph& graph, const ops::Callees& callees, Replacement replacement)
    : graph_(graph), callees_(callees), replacement_(std::move(replacement)) {
  const spirv::Module& module = graph.module();
  constexpr size_t words_before_members = 2;
  std::unordered_map<spirv::Id, size_t> members;
  for (const spirv::Instruction annotation : module.section(spirv::Section::Annotations)) {
    if (const auto whole = annotation.as<spirv::Decorate>(); whole && whole.is(spv::Decoration::NonWritable))
      read_only_.insert(whole.target());
    const auto part = annotation.as<spirv::MemberDecorate>();
    if (part && part.is(spv::Decoration::NonWritable) &&
        ++members[part.target()] + words_before_members == module.definition(part.target()).size())
      read_only_.insert(part.target());
  }
}

void Analysis::run(std::span<const NodeIndex> nodes, Sites& sites, const std::vector<bool>& seen_nans) {
  if (nodes.empty()) return;
  cells_.clear();
  cells_.reserve(nodes.size() + nodes.size() / 2);
  inputs_.clear();
  inputs_.reserve(3 * nodes.size());
  variants_.clear();
  by_node_.assign(graph_.size(), 0);
  by_place_.clear();
  fixed(facts_of_constant(softfloat::single, 0), 32);
  fixed({}, 32);

  // An operation has a cell for each component, at its first word.
  std::vector<uint32_t> wanted;
  for (const NodeIndex node : nodes) {
    for (uint32_t word = 0; word < graph_[node].words; word += cells_[wanted.back()].width == 64 ? 2 : 1)
      visit(wanted.emplace_back(cell_at({node, word})));
  }
  settle();
  std::vector<uint8_t> readers(graph_.size());
  const auto readers_of = [&](NodeIndex operand) -> uint8_t& { return readers[lanes_.bits(operand, 0).node]; };
  for (const uint32_t index : wanted) {
    for (const NodeIndex operand : graph_.operands(cells_[index].place.node)) {
      if (uint8_t& count = readers_of(operand); count != UINT8_MAX) ++count;
    }
  }
  for (const uint32_t index : wanted) {
    const Cell& cell = cells_[index];
    Site site{{}, cell.facts ? cell.facts->constant : std::nullopt, seen_nans.empty() || seen_nans[cell.place.node]};
    read_operands(cell, site.operands);
    const std::span<const NodeIndex> operands = graph_.operands(cell.place.node);
    for (size_t i = 0; i < std::min(operands.size(), site.operands.size()); ++i)
      site.operands[i].readers = readers_of(operands[i]);
    sites.add(graph_.instruction(cell.place.node), site);
  }
}

std::optional<Facts> Analysis::read(const Input& input) const {
  const Cell& cell = cells_[input.cell];
  if (!cell.facts) return std::nullopt;
  const Format f(input.width);
  // A marker that returns a half clears the rest of the word, so bits past a cell's width are zero.
  if (const std::optional<uint64_t> bits = input.shift >= cell.width ? 0 : cell.facts->constant)
    return facts_of_constant(f, ((*bits >> input.shift & input.keep) ^ input.flip) & f.all_bits());
  const bool keeps_magnitude = ((~input.keep | input.flip) & (f.sign_bit() - 1)) == 0;
  return keeps_magnitude && cell.width == input.width && input.shift == 0 ? *cell.facts : Facts();
}

// False while an input has no facts yet.
bool Analysis::read_operands(const Cell& cell, Operands& operands) const {
  for (uint32_t i = 0; i < cell.input_count; ++i) {
    const std::optional<Facts> facts = read(inputs_[cell.first_input + i]);
    if (!facts) return false;
    operands[i] = *facts;
  }
  return true;
}

// For any rule but Join, which takes its inputs one at a time.
std::optional<Facts> Analysis::compute(const Cell& cell) const {
  Operands x;
  if (!read_operands(cell, x)) return std::nullopt;
  if (cell.rule == Rule::Or) return x[0].constant == 0U ? x[1] : x[1].constant == 0U ? x[0] : Facts();

  const ops::Variant& variant = variants_[cell.variant];
  if (cell.rule == Rule::Own || cell.rule == Rule::Replaced) {
    const std::optional<Facts> clear = result_clear_of_subnormals(variant.operation, Format(variant.width), x);
    const bool varies =
        std::any_of(x.begin(), x.begin() + cell.input_count, [](const Facts& each) { return !each.constant; });
    if (clear || cell.rule == Rule::Own) return clear.value_or(Facts{.source = varies ? Source::Lane : Source::Any});
  }
  // Fast code is never folded, so that the same operands give the same bits in every shader.
  std::array<uint64_t, ops::most_operands> constants{};
  size_t count = 0;
  for (; cell.rule == Rule::Marker && variant.method != ops::Method::Fast && count < cell.input_count &&
         x[count].constant;
       ++count)
    constants[count] = *x[count].constant;
  const auto bits = count == variant.operation->arity() ? evaluate(variant, constants.data()) : std::nullopt;
  if (!bits) return result_of(variant, x);
  // Where any NaN will do, a call that is not folded after all may give another one than the host did.
  const Facts folded = facts_of_constant(Format(cell.width), *bits);
  return variant.any_nan && is_float(variant.operation->result) && !folded.is_number ? result_of(variant, x) : folded;
}

// Joins `found` into the cell, and returns whether it changed. After a few changes it widens, so that loops converge.
bool Analysis::raise(Cell& cell, const std::optional<Facts>& found) {
  constexpr uint8_t exact_changes = 3;
  if (!found) return false;
  Facts joined = cell.facts ? join(*cell.facts, *found) : *found;
  if (cell.facts == joined) return false;
  if (cell.state == Cell::State::Done && cell.facts && ++cell.changes > exact_changes)
    joined = widened(*cell.facts, joined, Format(cell.width));
  cell.facts = joined;
  return true;
}

// Computes cells depth first, inputs before users. An input that is still open is in a loop, which settle() solves.
void Analysis::visit(uint32_t root) {
  if (cells_[root].state == Cell::State::New) path_.emplace_back(root, 0);
  while (!path_.empty()) {
    const auto [index, next] = path_.back();
    ++path_.back().second;
    if (cells_[index].state == Cell::State::New) add_inputs(index);
    Cell& cell = cells_[index];
    if (next < cell.input_count) {
      const uint32_t input = inputs_[cell.first_input + next].cell;
      if (cells_[input].state == Cell::State::New) path_.emplace_back(input, 0);
      if (cells_[input].state == Cell::State::Open) changed_.push_back(input);
      continue;
    }
    if (cell.rule == Rule::Join) {
      for (const Input& input : std::span(inputs_).subspan(cell.first_input, cell.input_count))
        raise(cell, read(input));
    } else if (cell.rule != Rule::Fixed) {
      raise(cell, compute(cell));
    }
    cell.state = Cell::State::Done;
    path_.pop_back();
  }
}

void Analysis::settle() {
  if (changed_.empty()) return;
  std::vector<uint32_t> owners(inputs_.size());
  for (uint32_t index = 0; index < cells_.size(); ++index)
    std::fill_n(owners.begin() + cells_[index].first_input, cells_[index].input_count, index);
  graph::Lists uses;
  uses.assign(cells_.size(), [&](auto add) {
    for (uint32_t input = 0; input < inputs_.size(); ++input) add(inputs_[input].cell, input);
  });
  std::sort(changed_.begin(), changed_.end());
  changed_.erase(std::unique(changed_.begin(), changed_.end()), changed_.end());
  while (!changed_.empty()) {
    const uint32_t changed = changed_.back();
    changed_.pop_back();
    for (const uint32_t input : uses[changed]) {
      Cell& user = cells_[owners[input]];
      if (raise(user, user.rule == Rule::Join ? read(inputs_[input]) : compute(user)))
        changed_.push_back(owners[input]);
    }
  }
}

}  // namespace divscale::facts
