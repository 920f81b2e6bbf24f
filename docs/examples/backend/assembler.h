// Stands for the SPIR-V writer that an emulator already has. Like sirit, it writes all functions into one stream, so it
// cannot start one in the middle of another.
#pragma once

#include <array>
#include <cstdint>
#include <spirv/unified1/spirv.hpp>
#include <string_view>
#include <vector>

using Id = uint32_t;
using Words = std::vector<uint32_t>;

class Assembler {
 public:
  enum Section { Capabilities, Header, Debug, Annotations, Globals, Code, SectionCount };

  Id new_id() { return bound_++; }

  // Operands are numbers, enumerants or strings.
  template <typename... Operands>
  void emit(Section section, spv::Op op, const Operands&... operands) {
    Words& words = sections_[section];
    const size_t start = words.size();
    words.push_back(op);
    (append(words, operands), ...);
    words[start] |= static_cast<uint32_t>(words.size() - start) << spv::WordCountShift;
  }

  template <typename... Operands>
  Id type(spv::Op op, const Operands&... operands) {
    const Id id = new_id();
    emit(Globals, op, id, operands...);
    return id;
  }

  template <typename... Operands>
  Id value(Section section, spv::Op op, Id type, const Operands&... operands) {
    const Id id = new_id();
    emit(section, op, type, id, operands...);
    return id;
  }

  Words words() const {
    Words all = {spv::MagicNumber, 0x10300, 0, bound_, 0};
    for (const auto& section : sections_) append(all, section);
    return all;
  }

 private:
  static void append(Words& words, uint32_t word) { words.push_back(word); }
  static void append(Words& words, const Words& more) { words.insert(words.end(), more.begin(), more.end()); }
  static void append(Words& words, std::string_view text) {
    const size_t start = words.size();
    words.resize(start + text.size() / 4 + 1);
    for (size_t i = 0; i < text.size(); ++i)
      words[start + i / 4] |= uint32_t{static_cast<uint8_t>(text[i])} << (8 * (i % 4));
  }

  std::array<Words, SectionCount> sections_;
  Id bound_ = 1;
};
