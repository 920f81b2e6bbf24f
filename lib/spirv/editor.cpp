#include "spirv/editor.h"

#include <algorithm>
#include <iterator>
#include <unordered_set>

namespace divscale::spirv {

Editor::Editor(const Module& module) : module_(module), next_id_(module.bound()), glsl_import_(module.glsl_import()) {}

void Editor::edit(const Word* place, size_t removed_words, std::span<const Word> words) {
  changed_ = true;
  edits_.push_back({static_cast<uint32_t>(place - module_.words().data()), static_cast<uint32_t>(removed_words),
                    edit_words_.size(), words.size()});
  edit_words_.insert(edit_words_.end(), words.begin(), words.end());
}

void Editor::insert_before(Instruction instruction, std::span<const Word> words) { edit(instruction.data(), 0, words); }

void Editor::replace(Instruction instruction, std::span<const Word> words) {
  edit(instruction.data(), instruction.size(), words);
}

void Editor::remove(Instruction instruction) {
  replace(instruction, {});
  set_fate(instruction.result(), Fate::Removed);
}

void Editor::remove(InstructionRange instructions) {
  edit(instructions.begin().at, instructions.words().size(), {});
  for (const Instruction instruction : instructions) set_fate(instruction.result(), Fate::Removed);
}

void Editor::drop_arithmetic_decorations(Id id) { set_fate(id, Fate::NotArithmetic); }

void Editor::move_arithmetic_decorations(Id from, Id to) {
  drop_arithmetic_decorations(from);
  heirs_[from] = to;
}

void Editor::set_fate(Id id, Fate fate) {
  if (id == 0 || id >= module_.id_limit()) return;
  fates_.resize(module_.id_limit(), Fate::Kept);
  fates_[id] = std::max(fates_[id], fate);
}

Words& Editor::section(Section section) {
  changed_ = true;
  return appended_[static_cast<size_t>(section)];
}

void Editor::set_name(Id id, std::string_view name) {
  append(section(Section::Names), Op::OpName, {id}, encode_string(name));
}

Id Editor::declare_type(Op opcode, std::initializer_list<Word> operands, std::span<const Word> more) {
  declaration_.assign({static_cast<Word>(2 + operands.size() + more.size()) << spv::WordCountShift | word(opcode), 0});
  declaration_.insert(declaration_.end(), operands);
  declaration_.insert(declaration_.end(), more.begin(), more.end());
  return declare(1);
}

Id Editor::declare_constant(Op opcode, Id type, std::initializer_list<Word> operands) {
  declaration_.clear();
  append(declaration_, opcode, {type, 0}, operands);
  return declare(2);
}

Id Editor::declare(size_t result_index) {
  if (declarations_.empty()) index_declarations();
  const auto [found, is_new] = declarations_.try_emplace(declaration_, 0);
  if (is_new) {
    found->second = declaration_[result_index] = new_id();
    Words& globals = section(Section::Globals);
    globals.insert(globals.end(), declaration_.begin(), declaration_.end());
  }
  return found->second;
}

void Editor::index_declarations() {
  // Types must not be declared twice. Constants may be, so a module with millions of them need not be held in full.
  constexpr size_t most_constants = 4096;
  size_t constants = 0;
  for (const Instruction instruction : module_.section(Section::Globals)) {
    switch (instruction.opcode()) {
      case Op::OpConstant:
      case Op::OpConstantTrue:
      case Op::OpConstantFalse:
        if (++constants > most_constants) continue;
        break;
      case Op::OpTypeBool:
      case Op::OpTypeInt:
      case Op::OpTypeFloat:
      case Op::OpTypeVector:
      case Op::OpTypeFunction: break;
      default: continue;
    }
    Words key(instruction.data(), instruction.data() + instruction.size());
    key[instruction.result_index()] = 0;
    declarations_.emplace(std::move(key), instruction.result());
  }
}

Id Editor::glsl_import() {
  if (glsl_import_ == 0) {
    glsl_import_ = new_id();
    append(section(Section::Imports), Op::OpExtInstImport, {glsl_import_}, encode_string("GLSL.std.450"));
  }
  return glsl_import_;
}

Id Editor::private_variable(std::string_view name, Id type, Id initial) {
  const Word storage = word(spv::StorageClass::Private);
  const Id pointer_type = declare_type(Op::OpTypePointer, {storage, type});
  const Id variable = private_variables_.emplace_back(new_id());
  append(section(Section::Globals), Op::OpVariable, {pointer_type, variable, storage, initial});
  set_name(variable, name);
  return variable;
}

Id Editor::built_in_variable(EntryPoint entry, spv::BuiltIn which, Id type) {
  const Word storage = word(spv::StorageClass::Input);
  const Id pointer_type = declare_type(Op::OpTypePointer, {storage, type});
  const Id variable = inputs_[module_.offset(entry)].emplace_back(new_id());
  append(section(Section::Globals), Op::OpVariable, {pointer_type, variable, storage});
  append(section(Section::Annotations), Op::OpDecorate, {variable, word(spv::Decoration::BuiltIn), word(which)});
  return variable;
}

// An entry point lists its inputs, and from SPIR-V 1.4 on every global variable that it uses.
void Editor::extend_interfaces() {
  for (const EntryPoint entry : module_.section(Section::EntryPoints).only<EntryPoint>()) {
    Words operands = inputs_[module_.offset(entry)];
    if (module_.version() >= 0x10400)
      operands.insert(operands.end(), private_variables_.begin(), private_variables_.end());
    if (operands.empty() || entry.size() + operands.size() > longest_instruction) continue;
    operands.insert(operands.begin(), entry.operands().begin(), entry.operands().end());
    Words longer;
    append(longer, Op::OpEntryPoint, {}, operands);
    replace(entry, longer);
  }
}

// A group that loses its last target goes too, since its decorations may need a capability that is being removed.
void Editor::drop_group_targets() {
  std::vector<Id> emptied;
  std::unordered_set<Id> in_use;
  for (const Instruction instruction : module_.section(Section::Annotations)) {
    if (instruction.opcode() == Op::OpGroupMemberDecorate) in_use.insert(instruction.operand(0));
    const auto decorate = instruction.as<GroupDecorate>();
    if (!decorate) continue;
    const std::span<const Word> targets = decorate.targets();
    Words kept;
    std::copy_if(targets.begin(), targets.end(), std::back_inserter(kept), [&](Id id) { return !is_removed(id); });
    if (kept.empty() && !targets.empty()) {
      emptied.push_back(decorate.group());
      replace(instruction, {});
      continue;
    }
    in_use.insert(decorate.group());
    if (kept.size() == targets.size()) continue;
    Words shorter;
    append(shorter, Op::OpGroupDecorate, {decorate.group()}, kept);
    replace(instruction, shorter);
  }
  for (const Id group : emptied) {
    const Instruction definition = module_.definition(group);
    if (!in_use.contains(group) && definition.opcode() == Op::OpDecorationGroup) remove(definition);
  }
}

void Editor::drop_stale_annotations() {
  if (fates_.empty()) return;
  drop_group_targets();
  for (const Section part : {Section::Names, Section::Annotations}) {
    for (const Instruction instruction : module_.section(part)) {
      const Op opcode = instruction.opcode();
      const bool has_target = opcode == Op::OpName || opcode == Op::OpDecorate || opcode == Op::OpDecorateId ||
                              opcode == Op::OpDecorateString;
      const Id target = instruction.operand(0);
      if (!has_target || target >= fates_.size()) continue;
      if (fates_[target] < (instruction.as<Decorate>().is_of_arithmetic() ? Fate::NotArithmetic : Fate::Removed))
        continue;
      Words inherited;
      if (const auto heir = heirs_.find(target); heir != heirs_.end()) {
        append(inherited, opcode, {heir->second}, instruction.operands().subspan(1));
      }
      replace(instruction, inherited);
    }
  }
}

Expected<Words> Editor::finish() {
  if (module_.bound() <= universal_id_bound && next_id_ > universal_id_bound) {
    return Failure{DIVSCALE_LIMIT_EXCEEDED, "the output would pass SPIR-V's id bound of " +
                                                std::to_string(universal_id_bound) +
                                                "; renumber the input first, as --compact-ids does"};
  }
  extend_interfaces();
  drop_stale_annotations();
  const auto others = static_cast<ptrdiff_t>(edits_.size());
  for (size_t i = 0; i < section_count; ++i) edit(module_.section(static_cast<Section>(i)).end().at, 0, appended_[i]);
  // The end of a section comes before what is inserted at the start of the next.
  std::rotate(edits_.begin(), edits_.begin() + others, edits_.end());

  // At one offset: insertions as they came, then the longest replacement, then the latest.
  const auto precedes = [](const Edit& a, const Edit& b) {
    if (a.offset != b.offset) return a.offset < b.offset;
    if ((a.removed_words == 0) != (b.removed_words == 0)) return a.removed_words == 0;
    return a.removed_words > b.removed_words;
  };
  std::stable_sort(edits_.begin(), edits_.end(), precedes);

  const std::span<const Word> input = module_.words();
  Words output;
  output.reserve(input.size() + edit_words_.size());
  size_t copied = 0;
  size_t removed_function_end = 0;  // an insertion outlives the instructions around it, but not their function
  for (size_t i = 0; i < edits_.size(); ++i) {
    const Edit& next = edits_[i];
    const bool is_superseded = next.removed_words != 0 && i + 1 < edits_.size() && !precedes(next, edits_[i + 1]);
    const bool is_lost = next.offset < (next.removed_words == 0 ? removed_function_end : copied);
    if (is_superseded || is_lost) continue;
    output.insert(output.end(), input.data() + copied, input.data() + std::max<size_t>(next.offset, copied));
    output.insert(output.end(), edit_words_.data() + next.first, edit_words_.data() + next.first + next.count);
    copied = std::max(size_t{next.offset} + next.removed_words, copied);
    if (next.removed_words != 0 && Instruction(&input[next.offset]).opcode() == Op::OpFunction) {
      removed_function_end = copied;
    }
  }
  output.insert(output.end(), input.data() + copied, input.data() + input.size());
  output[bound_word] = next_id_;
  return output;
}

}  // namespace divscale::spirv
