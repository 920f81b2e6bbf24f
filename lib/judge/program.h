// From a built-in shader to the module that a device runs.
#pragma once

#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "divscale/divscale.hpp"
#include "judge/oracle/oracle.h"

namespace divscale::judge {

using Words = std::vector<uint32_t>;

// Steps and options as spirv-divscale spells them, without the dashes: "exact-div", "denorm32=flush".
using Flags = std::vector<std::string>;

// The library would not lower a shader.
class Refusal : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Program {
  std::span<const uint32_t> shader{};
  std::string function{};              // which of the shader's op_ functions to run, if it has them
  std::optional<Flags> flags{};        // none leaves the shader as it is
  std::optional<Encoding> constant{};  // the value of the shader's PLACEHOLDER
  unsigned declared_width = 0;         // of floats, without whose capability the pass may not use the device's
  unsigned toward_zero_width =
      0;  // the pass is told of RoundingModeRTZ there, but the device, which may lack it, is not

  std::string marker{};                     // as "amd_div_f32": the name that the function's placeholder is given
  std::shared_ptr<const Options> device{};  // what a report sets, ahead of the flags

  Words build() const;
};

struct EmbeddedShader {
  std::string_view name;
  std::span<const uint32_t> words;
};

// By its name in CMakeLists.txt. Both throw if there is none.
std::span<const uint32_t> find_shader(std::span<const EmbeddedShader> shaders, std::string_view name);
std::span<const uint32_t> built_in_shader(std::string_view name);

// The same source as a built-in shader, for "vertex" or "fragment". Empty if there is none.
std::span<const uint32_t> in_stage(std::span<const uint32_t> shader, const std::string& stage);

// Throws if the file cannot be read or is not SPIR-V.
Words read_module(const std::string& path);

bool declares_denorm_mode(Words module);

Words lower(std::span<const uint32_t> words, const Flags& flags, const Options* device = nullptr);
std::string denorm_flag(const Format& format, Mode mode);

}  // namespace divscale::judge
