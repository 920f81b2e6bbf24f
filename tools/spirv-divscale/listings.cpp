#include "listings.h"

#include <array>
#include <sstream>

#include "divscale/divscale.hpp"

namespace divscale::tool {
namespace {

std::string describe_input(const divscale_operand& operand, const std::vector<std::string>& steps) {
  std::string source(1, static_cast<char>('a' + operand.value));
  switch (operand.input) {
    case DIVSCALE_INPUT_SOURCE: return source;
    case DIVSCALE_INPUT_HIGH_SOURCE: return source + ".hi";
    case DIVSCALE_INPUT_LITERAL: return "K";
    case DIVSCALE_INPUT_DESTINATION: return "dst";
    case DIVSCALE_INPUT_VCC: return "vcc";
    case DIVSCALE_INPUT_ATTRIBUTE: return std::array{"P0", "P10", "P20"}.at(operand.value);
    case DIVSCALE_INPUT_OMOD: return "omod";
    case DIVSCALE_INPUT_CONSTANT: return std::to_string(static_cast<int32_t>(operand.value));
    case DIVSCALE_INPUT_STEP: return steps.at(operand.value);
  }
  return {};
}

std::string describe_operand(const divscale_operand& operand, const std::vector<std::string>& steps) {
  std::string text = (operand.flip != 0 ? "-" : "") + describe_input(operand, steps);
  if (operand.bit_count == 0) return text;
  return "bits " + std::to_string(operand.first_bit + operand.bit_count - 1) + ':' + std::to_string(operand.first_bit) +
         " of " + text + (operand.is_signed != 0 ? ", sign extended" : "");
}

std::string describe_call(const divscale_opcode_step& step, const std::vector<std::string>& steps) {
  if (step.condition == DIVSCALE_CONDITION_OMOD || step.condition == DIVSCALE_CONDITION_CLAMP)
    return describe_operand(step.operands[0], steps);
  std::string text = step.marker->name + std::string_view("amd_").size();
  text += step.mode_set != 0 ? "_preserve(" : step.mode_cleared != 0 ? "_flush(" : "(";
  for (const divscale_operand& operand : operands_of(step))
    text += (text.back() == '(' ? "" : ", ") + describe_operand(operand, steps);
  return text + (step.condition == DIVSCALE_CONDITION_HALF ? ") if a half" : ")");
}

const char* describe_targets(unsigned targets) {
  if ((targets & DIVSCALE_TARGET_EXEC) != 0)
    return targets == DIVSCALE_TARGET_EXEC ? " into EXEC" : " into EXEC and sdst";
  if (targets == DIVSCALE_TARGET_SCALAR) return " into sdst";
  if (targets == DIVSCALE_TARGET_LOW_HALF) return " into the low half";
  return targets == DIVSCALE_TARGET_HIGH_HALF ? " into the high half" : "";
}

}  // namespace

std::string marker_signatures() {
  const auto type = [](divscale_value value) {
    return value.kind == DIVSCALE_VALUE_FLAG
               ? "bool"
               : (value.kind == DIVSCALE_VALUE_INTEGER ? 'i' : 'f') + std::to_string(value.width);
  };
  std::ostringstream text;
  for (const divscale_marker& marker : markers()) {
    text << type(marker.result) << ' ' << marker.name << '(';
    for (size_t i = 0; i < marker.operand_count; ++i) {
      text << (i == 0 ? "" : ", ") << type(marker.operands[i]) << ' ' << marker.operands[i].name;
    }
    text << ")\n";
  }
  return text.str();
}

std::string opcode_implementations(const std::string& guest) {
  std::string text;
  for (size_t i = 0; const divscale_opcode* opcode = divscale_opcode_at(guest.c_str(), i); ++i) {
    text.append(opcode->mnemonic).append("\t");
    std::vector<std::string> steps;
    for (const divscale_opcode_step& step : steps_of(*opcode)) {
      steps.push_back(describe_call(step, steps));
      if (step.targets != 0)
        text.append(text.back() == '\t' ? "" : "; ").append(steps.back()).append(describe_targets(step.targets));
    }
    text += '\n';
  }
  return text;
}

}  // namespace divscale::tool
