#include "spirv/instruction.h"

namespace divscale::spirv {
namespace {

char character_at(std::span<const Word> words, size_t index) {
  return index / 4 < words.size() ? static_cast<char>(words[index / 4] >> (index % 4 * 8)) : '\0';
}

}  // namespace

uint32_t result_index_of(Op opcode) {
  if (opcode == op_fma) return 2;
  bool has_result = false;
  bool has_type = false;
  spv::HasResultAndType(opcode, &has_result, &has_type);
  return static_cast<uint32_t>(has_result) + static_cast<uint32_t>(has_type);
}

const std::array<uint8_t, 256> result_places = [] {
  std::array<uint8_t, 256> places{};
  for (size_t opcode = 0; opcode < places.size(); ++opcode)
    places[opcode] = static_cast<uint8_t>(result_index_of(static_cast<Op>(opcode)) + 1);
  return places;
}();

std::string Text::string() const {
  std::string text;
  while (const char c = character_at(words, text.size())) text += c;
  return text;
}

bool Text::starts_with(std::string_view prefix) const {
  for (size_t i = 0; i < prefix.size(); ++i) {
    if (character_at(words, i) != prefix[i]) return false;
  }
  return true;
}

void append(Words& words, Op opcode, std::initializer_list<Word> operands, std::span<const Word> more) {
  words.push_back(static_cast<Word>(1 + operands.size() + more.size()) << spv::WordCountShift | word(opcode));
  // Operands are so few that this beats an insertion.
  for (const Word operand : operands) words.push_back(operand);
  for (const Word operand : more) words.push_back(operand);
}

Words encode_string(std::string_view text) {
  Words words(text.size() / 4 + 1);
  for (size_t i = 0; i < text.size(); ++i) words[i / 4] |= Word{static_cast<uint8_t>(text[i])} << (i % 4 * 8);
  return words;
}

}  // namespace divscale::spirv
