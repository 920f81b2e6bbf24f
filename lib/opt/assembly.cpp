#include "opt/assembly.h"

#include <cstdio>
#include <optional>
#include <sstream>

#include "opt/configuration.h"

namespace divscale::opt {
namespace {

// As the header's word has it.
std::optional<uint32_t> version_in_comments(const std::string& text) {
  std::istringstream lines(text);
  for (std::string line; std::getline(lines >> std::ws, line) && line.starts_with(';');) {
    char minor = 0;
    if (std::sscanf(line.c_str(), "; Version: 1.%c", &minor) == 1 && minor >= '0' && minor <= '9') {
      return 0x10000 | (minor - '0') << 8;
    }
  }
  return {};
}

}  // namespace

driver::Words assemble(const std::string& text, const std::string& name, const Settings& settings) {
  const std::optional<uint32_t> version = version_in_comments(text);
  spvtools::SpirvTools tools(version ? universal_env : Configuration(settings).env);
  std::string place = name;
  std::string error;
  tools.SetMessageConsumer([&](spv_message_level_t, const char*, const spv_position_t& at, const char* message) {
    place = name + ':' + std::to_string(at.line + 1) + ':' + std::to_string(at.column + 1);
    error = one_line(message);
  });
  driver::Words words;
  if (!tools.Assemble(text, &words, SPV_TEXT_TO_BINARY_OPTION_PRESERVE_NUMERIC_IDS)) {
    throw driver::Error(place, "cannot assemble: " + error);
  }
  if (version) words[1] = *version;
  return words;
}

std::string disassemble(const driver::Words& words) {
  std::string error;
  spvtools::SpirvTools tools(universal_env);
  tools.SetMessageConsumer(keep_first_error(error));
  std::string text;
  if (!tools.Disassemble(words, &text, SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES | SPV_BINARY_TO_TEXT_OPTION_INDENT)) {
    throw driver::Error(spirv_tools_version() + " cannot write the module as text (" + error + "); use --emit=binary");
  }
  return text;
}

}  // namespace divscale::opt
