#include <utility>

#include "spirv/module.h"
#include "spirv/newer.h"

namespace divscale::spirv {
namespace {

Failure malformed(std::string message) { return {DIVSCALE_MALFORMED_MODULE, std::move(message)}; }

// For an instruction ahead of the first function. None where the opcode does not tell.
std::optional<Section> section_of(Instruction instruction) {
  switch (instruction.opcode()) {
    case Op::OpCapability: return Section::Capabilities;
    case Op::OpExtension: return Section::Extensions;
    case Op::OpExtInstImport: return Section::Imports;
    case Op::OpMemoryModel: return Section::MemoryModel;
    case Op::OpEntryPoint: return Section::EntryPoints;
    case Op::OpExecutionMode:
    case Op::OpExecutionModeId: return Section::ExecutionModes;
    case Op::OpString:
    case Op::OpSource:
    case Op::OpSourceContinued:
    case Op::OpSourceExtension: return Section::Sources;
    case Op::OpName:
    case Op::OpMemberName: return Section::Names;
    case Op::OpModuleProcessed: return Section::Processes;
    case Op::OpDecorate:
    case Op::OpDecorateId:
    case Op::OpDecorateString:
    case Op::OpMemberDecorate:
    case Op::OpMemberDecorateString:
    case Op::OpDecorationGroup:
    case Op::OpGroupDecorate:
    case Op::OpGroupMemberDecorate: return Section::Annotations;
    default: return instruction.result_index() != 0 ? std::optional(Section::Globals) : std::nullopt;
  }
}

MaybeFailure check_header(std::span<const Word> words) {
  if (words.empty()) return malformed("the module is empty");
  if (words[0] != spv::MagicNumber) return malformed("not SPIR-V: the magic number is missing");
  if (words.size() < header_words) return malformed("the module is truncated: it ends inside its header");
  if (words[1] >> 16 != 1) return malformed("the header's SPIR-V version is not 1.x");
  if (words.size() > largest_module_words) {
    return Failure{DIVSCALE_LIMIT_EXCEEDED, "the module is larger than the limit of 1 GiB"};
  }
  if (const size_t limit = universal_id_bound + words.size(); words[bound_word] > limit) {
    return Failure{DIVSCALE_LIMIT_EXCEEDED, "the id bound is " + std::to_string(words[bound_word]) +
                                                ", and the limit for a module of this size is " +
                                                std::to_string(limit)};
  }
  return {};
}

}  // namespace

class Parser {
 public:
  explicit Parser(std::span<const Word> words) { module_.words_ = words; }

  Expected<Module> run() {
    const std::span<const Word> words = module_.words_;
    module_.definitions_.resize(std::min<size_t>(module_.bound(), words.size()));
    module_.section_ends_.fill(header_words);
    for (size_t offset = header_words; offset < words.size();) {
      const Instruction instruction(&words[offset]);
      const char* fault = instruction.size() > words.size() - offset
                              ? "runs past the end: the module is truncated"
                              : index(instruction, static_cast<uint32_t>(offset));
      if (fault != nullptr) return malformed("the instruction at word " + std::to_string(offset) + " " + fault);
      offset += instruction.size();
    }
    if (module_.functions_.empty()) end_section(Section::Globals, static_cast<uint32_t>(words.size()));
    end_section(Section::Functions, static_cast<uint32_t>(words.size()));
    std::sort(module_.glsl_imports_.begin(), module_.glsl_imports_.end());
    std::sort(module_.debug_imports_.begin(), module_.debug_imports_.end());
    if (MaybeFailure failure = check_complete()) return *failure;
    return std::move(module_);
  }

 private:
  // These return what is wrong with the instruction, or null.
  const char* index(Instruction instruction, uint32_t offset) {
    if (!instruction) return "has a word count of 0";
    if (const uint32_t place = instruction.result_index()) {
      if (const char* fault = define(place < instruction.size() ? instruction.data()[place] : 0, offset)) return fault;
    }
    // Most instructions are loads, stores and arithmetic, of which there is no more to note.
    const Op opcode = instruction.opcode();
    if (open_ != nullptr && opcode > Op::OpFunctionCall && opcode < Op::OpLabel) return nullptr;
    if (opcode >= first_extension_opcode) module_.has_foreign_code_ = true;
    if (opcode == Op::OpFunction) return open_function(instruction, offset);
    if (open_ != nullptr) {
      index_in_function(instruction);
      return nullptr;
    }
    const bool is_line = instruction.opcode() == Op::OpLine || instruction.opcode() == Op::OpNoLine;
    line_words_ = is_line ? line_words_ + instruction.size() : 0;
    return module_.functions_.empty() ? index_in_preamble(instruction, offset) : nullptr;
  }

  const char* define(Id id, uint32_t offset) {
    std::vector<uint32_t>& definitions = module_.definitions_;
    if (id == 0 || id >= module_.bound()) return "has no result id below the module's bound";
    if (id >= definitions.size()) definitions.resize(size_t{id} + 1);
    if (definitions[id] != 0) return "defines an id a second time";
    definitions[id] = offset;
    return nullptr;
  }

  const char* open_function(Instruction instruction, uint32_t offset) {
    if (open_ != nullptr) return "starts a function inside another";
    if (module_.functions_.empty()) end_section(Section::Globals, offset - line_words_);
    open_ = &module_.functions_.emplace_back();
    open_->lines = {instruction.data() - std::exchange(line_words_, 0), instruction.data()};
    open_->id = instruction.result();
    std::vector<uint32_t>& numbers = module_.function_numbers_;
    if (open_->id >= numbers.size()) numbers.resize(size_t{open_->id} + 1);
    numbers[open_->id] = static_cast<uint32_t>(module_.functions_.size());
    open_->instructions = {instruction.data(), instruction.data()};
    return nullptr;
  }

  void index_in_function(Instruction instruction) {
    if (const auto call = instruction.as<Call>()) open_->calls.push_back(call);
    if (instruction.opcode() == Op::OpLabel) open_->has_body = true;
    if (instruction.opcode() == Op::OpFunctionEnd) {
      open_->instructions = {open_->header().data(), instruction.data() + instruction.size()};
      open_ = nullptr;
    }
  }

  const char* index_in_preamble(Instruction instruction, uint32_t offset) {
    const std::optional<Section> section = section_of(instruction);
    if (!section) return nullptr;
    if (*section < current_) return "is out of the order that SPIR-V gives a module's sections";
    end_section(*section, offset + instruction.size());
    if (*section != Section::Imports) return nullptr;
    const std::string set = instruction.as<Import>().name().string();
    module_.has_foreign_code_ |= set != "GLSL.std.450";
    if (set == "GLSL.std.450") module_.glsl_imports_.push_back(instruction.result());
    if (set.starts_with("NonSemantic.Shader.DebugInfo.") || set.starts_with("OpenCL.DebugInfo.")) {
      module_.debug_imports_.push_back(instruction.result());
    }
    return nullptr;
  }

  void end_section(Section section, uint32_t offset) {
    current_ = section;
    std::fill(module_.section_ends_.begin() + static_cast<ptrdiff_t>(section), module_.section_ends_.end(), offset);
  }

  MaybeFailure check_complete() const {
    if (open_ != nullptr) return malformed("the module is truncated: its last function has no end");
    if (module_.section(Section::MemoryModel).words().empty()) {
      return malformed("the module is truncated or incomplete: it has no OpMemoryModel");
    }
    const bool ends_there =
        module_.section(Section::MemoryModel).end().at == module_.section(Section::Functions).end().at;
    if (ends_there && !module_.has_capability(spv::Capability::Linkage)) {
      return malformed("the module is truncated or incomplete: it ends with its OpMemoryModel");
    }
    Id missing = 0;
    bool complete = true;
    const auto require_function = [&](Id id) {
      if (!complete || module_.definition(id).opcode() == Op::OpFunction) return;
      complete = false;
      missing = id;
    };
    for (const EntryPoint entry : module_.section(Section::EntryPoints).only<EntryPoint>()) {
      require_function(entry.function());
    }
    for (const Function& function : module_.functions_) {
      for (const Call call : function.calls) require_function(call.callee());
    }
    if (complete) return {};
    return malformed("the module is truncated or incomplete: it lacks function %" + std::to_string(missing));
  }

  Module module_;
  Section current_ = Section::Capabilities;
  Function* open_ = nullptr;
  uint32_t line_words_ = 0;  // of the line instructions since the last other one, outside functions
};

Expected<Module> Module::parse(std::span<const Word> words) {
  if (MaybeFailure failure = check_header(words)) return *failure;
  return Parser(words).run();
}

}  // namespace divscale::spirv
