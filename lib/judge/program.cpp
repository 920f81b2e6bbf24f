#include "judge/program.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <spirv/unified1/spirv.hpp11>
#include <stdexcept>

#include "built_in_shaders.inc"

namespace divscale::judge {
namespace {

constexpr size_t header_size = 5;
constexpr std::array<uint32_t, 2> placeholder_words{0x5eed0001, 0x5eed0002};

// The operands of each instruction with this opcode, in a module that glslang wrote.
std::vector<std::span<uint32_t>> instructions(Words& words, spv::Op opcode) {
  std::vector<std::span<uint32_t>> found;
  for (size_t at = header_size; at < words.size(); at += words[at] >> spv::WordCountShift)
    if (static_cast<spv::Op>(words[at] & spv::OpCodeMask) == opcode)
      found.push_back(std::span(words).subspan(at + 1, (words[at] >> spv::WordCountShift) - 1));
  return found;
}

uint32_t function_named(Words& words, const std::string& name) {
  for (const auto operands : instructions(words, spv::Op::OpName))
    if (reinterpret_cast<const char*>(&operands[1]) == name + "(") return operands[0];
  throw std::logic_error("the shader has no function " + name);
}

// One compiled shader serves many operations, and a driver compiles only the one that is called.
void choose_function(Words& words, const std::string& name) {
  const uint32_t stub = function_named(words, "chosen");
  const uint32_t target = function_named(words, "op_" + name);
  for (const auto operands : instructions(words, spv::Op::OpFunctionCall))
    if (operands[2] == stub) operands[2] = target;
}

// Renames the placeholder `old_start` and a width, which keeps its suffix.
void rename_function(Words& words, const std::string& old_start, const std::string& new_start) {
  for (const auto operands : instructions(words, spv::Op::OpName)) {
    std::string name = reinterpret_cast<const char*>(&operands[1]);
    if (!name.starts_with(old_start + "_f")) continue;
    name.replace(0, old_start.size() + std::string_view("_f32").size(), new_start);
    Words renamed(3 + name.size() / 4);
    renamed[0] = static_cast<uint32_t>(renamed.size()) << spv::WordCountShift | static_cast<uint32_t>(spv::Op::OpName);
    renamed[1] = operands[0];
    name.copy(reinterpret_cast<char*>(&renamed[2]), name.size());
    const auto first = words.begin() + (operands.data() - words.data()) - 1;
    words.insert(words.erase(first, first + 1 + std::ssize(operands)), renamed.begin(), renamed.end());
    return;
  }
}

void set_placeholder(Words& words, Encoding value) {
  for (const auto operands : instructions(words, spv::Op::OpConstant)) {
    if (operands[2] == placeholder_words[0])
      operands[2] = static_cast<uint32_t>(value);
    else if (operands[2] == placeholder_words[1])
      operands[2] = static_cast<uint32_t>(value >> 32);
  }
}

void add_capability(Words& words, spv::Capability capability) {
  const auto number = static_cast<uint32_t>(capability);
  for (const auto operands : instructions(words, spv::Op::OpCapability))
    if (operands[0] == number) return;
  words.insert(words.begin() + header_size,
               {2U << spv::WordCountShift | static_cast<uint32_t>(spv::Op::OpCapability), number});
}

// Lowers with the mode declared after the first execution mode, where the pass leaves it, and then takes it out.
Words lower_toward_zero(Words words, const Flags& flags, unsigned width) {
  const std::span<uint32_t> first = instructions(words, spv::Op::OpExecutionMode).at(0);
  const std::array mode{4U << spv::WordCountShift | static_cast<uint32_t>(spv::Op::OpExecutionMode), first[0],
                        static_cast<uint32_t>(spv::ExecutionMode::RoundingModeRTZ), width};
  words.insert(words.begin() + (first.data() + first.size() - words.data()), mode.begin(), mode.end());
  words = lower(words, flags);
  const auto place = std::search(words.begin(), words.end(), mode.begin(), mode.end());
  words.erase(place, place + mode.size());
  return words;
}

divscale_status apply_flag(divscale_options* options, const std::string& flag) {
  for (size_t i = 0; divscale_step_flag(i) != nullptr; ++i)
    if (flag == divscale_step_flag(i)->name) return divscale_options_add_step(options, static_cast<divscale_step>(i));
  const size_t equals = flag.find('=');
  const char* value = equals == std::string::npos ? nullptr : &flag[equals + 1];
  return divscale_options_set_flag(options, flag.substr(0, equals).c_str(), value);
}

}  // namespace

Words Program::build() const {
  Words words(shader.begin(), shader.end());
  if (!function.empty()) choose_function(words, function);
  if (!marker.empty()) rename_function(words, function.substr(0, function.find("_of_constant")), marker);
  if (constant) set_placeholder(words, *constant);
  if (declared_width == 16) add_capability(words, spv::Capability::Float16);
  if (declared_width == 64) add_capability(words, spv::Capability::Float64);
  if (flags && toward_zero_width != 0) return lower_toward_zero(std::move(words), *flags, toward_zero_width);
  return flags ? lower(words, *flags, device.get()) : words;
}

std::span<const uint32_t> find_shader(std::span<const EmbeddedShader> shaders, std::string_view name) {
  const auto found = std::find_if(shaders.begin(), shaders.end(), [&](const auto& s) { return s.name == name; });
  if (found == shaders.end()) throw std::logic_error("no shader is built in as " + std::string(name));
  return found->words;
}

std::span<const uint32_t> built_in_shader(std::string_view name) { return find_shader(built_in_shaders, name); }

std::span<const uint32_t> in_stage(std::span<const uint32_t> shader, const std::string& stage) {
  for (const EmbeddedShader& own : built_in_shaders) {
    if (own.words.data() != shader.data()) continue;
    for (const EmbeddedShader& other : built_in_shaders)
      if (other.name == std::string(own.name) + '_' + stage) return other.words;
  }
  return {};
}

Words read_module(const std::string& path) {
  std::error_code error;
  const auto size = std::filesystem::file_size(path, error);
  if (error) throw std::runtime_error(path + ": " + error.message());
  Words words((size + 3) / 4);
  if (!std::ifstream(path, std::ios::binary).read(reinterpret_cast<char*>(words.data()), static_cast<long>(size)))
    throw std::runtime_error(path + ": cannot be read");
  if (size == 0 || size % 4 != 0 || words[0] != spv::MagicNumber)
    throw std::runtime_error(path + ": not a SPIR-V binary");
  return words;
}

bool declares_denorm_mode(Words module) {
  const auto modes = instructions(module, spv::Op::OpExecutionMode);
  return std::any_of(modes.begin(), modes.end(), [](std::span<uint32_t> operands) {
    const auto mode = static_cast<spv::ExecutionMode>(operands[1]);
    return mode == spv::ExecutionMode::DenormPreserve || mode == spv::ExecutionMode::DenormFlushToZero;
  });
}

Words lower(std::span<const uint32_t> words, const Flags& flags, const Options* device) {
  Options options = device != nullptr ? *device : Options();
  for (const std::string& flag : flags)
    if (apply_flag(options.get(), flag) != DIVSCALE_OK) throw Refusal("the library refuses --" + flag);
  const Result result = run(words, options);
  if (!result) throw Refusal("the library refuses the shader: " + std::string(result.error()));
  return {result.words().begin(), result.words().end()};
}

std::string denorm_flag(const Format& format, Mode mode) {
  return "denorm" + std::to_string(format.width) + "=" + mode_name(mode);
}

}  // namespace divscale::judge
