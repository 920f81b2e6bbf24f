#include "judge/programs/module_builder.h"

#include <algorithm>
#include <utility>

#include "device/device.h"

namespace divscale::judge::programs {
namespace {

void append(Words& words, const Words& more) { words.insert(words.end(), more.begin(), more.end()); }

void put(Words& section, Op opcode, const Words& first, const Words& rest = {}) {
  section.push_back(static_cast<uint32_t>(1 + first.size() + rest.size()) << spv::WordCountShift | number(opcode));
  append(section, first);
  append(section, rest);
}

Words literal_string(std::string_view text, const Words& after = {}) {
  Words words(text.size() / 4 + 1);
  for (size_t i = 0; i < text.size(); ++i) words[i / 4] |= uint32_t{static_cast<unsigned char>(text[i])} << i % 4 * 8;
  append(words, after);
  return words;
}

}  // namespace

ModuleBuilder::ModuleBuilder() {
  require(spv::Capability::Shader);
  void_type = type(Op::OpTypeVoid);
  bool_type = type(Op::OpTypeBool);
  word_type = type(Op::OpTypeInt, {32, 0});
  pair_type = type(Op::OpTypeVector, {word_type, 2});
  single_type = type(Op::OpTypeFloat, {32});
}

void ModuleBuilder::require(spv::Capability capability) {
  if (std::find(capabilities_.begin(), capabilities_.end(), number(capability)) == capabilities_.end())
    capabilities_.push_back(number(capability));
}

void ModuleBuilder::decorate(Id target, spv::Decoration decoration, const Words& operands) {
  put(decorations_, Op::OpDecorate, {target, number(decoration)}, operands);
}

void ModuleBuilder::decorate_first_member(Id target, spv::Decoration decoration, const Words& operands) {
  put(decorations_, Op::OpMemberDecorate, {target, 0, number(decoration)}, operands);
}

Id ModuleBuilder::type(Op opcode, const Words& operands) {
  // Structures differ by their decorations.
  if (const auto known = declared_.find({opcode, operands}); known != declared_.end() && opcode != Op::OpTypeStruct)
    return known->second;
  const Id id = declared_[{opcode, operands}] = fresh();
  put(globals_, opcode, {id}, operands);
  return id;
}

Id ModuleBuilder::constant(Id of_type, const Words& literal, Op opcode) {
  Words key = literal;
  key.push_back(of_type);
  const auto [known, is_new] = declared_.try_emplace({opcode, key});
  if (is_new) put(globals_, opcode, {of_type, known->second = fresh()}, literal);
  return known->second;
}

Id ModuleBuilder::specialized_word(uint32_t value) {
  const Id id = fresh();
  put(globals_, Op::OpSpecConstant, {word_type, id, value});
  decorate(id, spv::Decoration::SpecId, {++specializations_});  // the device may set number 0
  return id;
}

Id ModuleBuilder::rounds() {
  const Id id = constant(word_type, {1}, Op::OpSpecConstant);
  decorate(id, spv::Decoration::SpecId, {0});
  return id;
}

Id ModuleBuilder::global(spv::StorageClass storage, Id of_type) {
  const Words operands{pointer(storage, of_type), fresh(), number(storage)};
  put(globals_, Op::OpVariable, operands);
  if (storage == spv::StorageClass::Input || storage == spv::StorageClass::Output) interface_.push_back(operands[1]);
  return operands[1];
}

Id ModuleBuilder::start_function(Words& section, Id result_type, const Words& parameter_types, Words& parameters) {
  Words signature{result_type};
  append(signature, parameter_types);
  const Id id = fresh();
  put(section, Op::OpFunction, {result_type, id, 0, type(Op::OpTypeFunction, signature)});
  for (const Id parameter_type : parameter_types)
    put(section, Op::OpFunctionParameter, {parameter_type, parameters.emplace_back(fresh())});
  return id;
}

Id ModuleBuilder::import(const std::string& name, Id result_type, const Words& parameter_types) {
  require(spv::Capability::Linkage);
  Words parameters;
  const Id id = start_function(imports_, result_type, parameter_types, parameters);
  put(imports_, Op::OpFunctionEnd, {});
  decorate(id, spv::Decoration::LinkageAttributes, literal_string(name, {number(spv::LinkageType::Import)}));
  return id;
}

Id ModuleBuilder::function(Id result_type, const Words& parameter_types, const std::function<Id(const Words&)>& body) {
  Words head;
  Words parameters;
  const Id id = start_function(head, result_type, parameter_types, parameters);
  Body outer = std::exchange(body_, {{}, {}, fresh()});
  put(head, Op::OpLabel, {body_.block});
  if (const Id result = body(parameters); result != 0)
    act(Op::OpReturnValue, {result});
  else
    act(Op::OpReturn, {});
  act(Op::OpFunctionEnd, {});
  for (const Words* part : {&head, &body_.locals, &body_.code}) append(functions_, *part);
  body_ = std::move(outer);
  return id;
}

Id ModuleBuilder::local(Id of_type) {
  const Words operands{pointer(spv::StorageClass::Function, of_type), fresh(), number(spv::StorageClass::Function)};
  put(body_.locals, Op::OpVariable, operands);
  return operands[1];
}

Id ModuleBuilder::value(Op opcode, Id of_type, const Words& operands) {
  const Id id = fresh();
  put(body_.code, opcode, {of_type, id}, operands);
  return id;
}

Id ModuleBuilder::extended(uint32_t glsl_instruction, Id of_type, const Words& operands) {
  Words all{glsl_, glsl_instruction};
  append(all, operands);
  return value(Op::OpExtInst, of_type, all);
}

void ModuleBuilder::act(Op opcode, const Words& operands) { put(body_.code, opcode, operands); }

void ModuleBuilder::start_block(Id label) {
  act(Op::OpLabel, {label});
  body_.block = label;
}

Id ModuleBuilder::branch(Id condition, Id of_type, const std::function<Id()>& body, Id otherwise) {
  const Id before = body_.block;
  const Id taken = fresh();
  const Id merge = fresh();
  act(Op::OpSelectionMerge, {merge, 0});
  act(Op::OpBranchConditional, {condition, taken, merge});
  start_block(taken);
  const Id result = body();
  const Id last = body_.block;
  act(Op::OpBranch, {merge});
  start_block(merge);
  return of_type == 0 ? 0 : value(Op::OpPhi, of_type, {result, last, otherwise, before});
}

Id ModuleBuilder::loop(Id count, Id of_type, Id initial, const std::function<Id(Id)>& body) {
  const Id before = body_.block;
  const auto [header, inside, again, merge, next_round, next] =
      std::array{fresh(), fresh(), fresh(), fresh(), fresh(), fresh()};
  act(Op::OpBranch, {header});
  start_block(header);
  const Id round = value(Op::OpPhi, word_type, {word(0), before, next_round, again});
  const Id carried = of_type == 0 ? 0 : value(Op::OpPhi, of_type, {initial, before, next, again});
  const Id goes_on = value(Op::OpULessThan, bool_type, {round, count});
  act(Op::OpLoopMerge, {merge, again, 0});
  act(Op::OpBranchConditional, {goes_on, inside, merge});
  start_block(inside);
  const Id result = body(carried);
  act(Op::OpBranch, {again});
  start_block(again);
  if (of_type != 0) act(Op::OpCopyObject, {of_type, next, result});
  act(Op::OpIAdd, {word_type, next_round, round, word(1)});
  act(Op::OpBranch, {header});
  start_block(merge);
  return carried;
}

Id ModuleBuilder::switch_on(Id selector, size_t cases, Id of_type, const std::function<Id(size_t)>& body,
                            Id otherwise) {
  const Id merge = fresh();
  Words targets{selector, merge};
  Words arrivals{otherwise, body_.block};
  for (uint32_t i = 0; i < cases; ++i) append(targets, {i, fresh()});
  act(Op::OpSelectionMerge, {merge, 0});
  act(Op::OpSwitch, targets);
  for (size_t i = 0; i < cases; ++i) {
    start_block(targets[2 * i + 3]);
    arrivals.push_back(body(i));
    arrivals.push_back(body_.block);
    act(Op::OpBranch, {merge});
  }
  start_block(merge);
  return value(Op::OpPhi, of_type, arrivals);
}

Words ModuleBuilder::finish(spv::ExecutionModel model, Id main) const {
  constexpr uint32_t version = 0x10000;
  Words words{spv::MagicNumber, version, 0, bound_, 0};
  for (const uint32_t capability : capabilities_) put(words, Op::OpCapability, {capability});
  put(words, Op::OpExtInstImport, {glsl_}, literal_string("GLSL.std.450"));
  put(words, Op::OpMemoryModel, {number(spv::AddressingModel::Logical), number(spv::MemoryModel::GLSL450)});
  put(words, Op::OpEntryPoint, {number(model), main}, literal_string("main", interface_));
  if (model == spv::ExecutionModel::GLCompute)
    put(words, Op::OpExecutionMode, {main, number(spv::ExecutionMode::LocalSize), device::workgroup_size, 1, 1});
  if (model == spv::ExecutionModel::Fragment)
    put(words, Op::OpExecutionMode, {main, number(spv::ExecutionMode::OriginUpperLeft)});
  for (const Words* section : {&decorations_, &globals_, &imports_, &functions_}) append(words, *section);
  return words;
}

}  // namespace divscale::judge::programs
