#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <iterator>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#ifndef SPV_ENABLE_UTILITY_CODE
#define SPV_ENABLE_UTILITY_CODE
#endif
#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/spirv.hpp11>

namespace divscale::spirv {

using Word = uint32_t;
using Id = uint32_t;  // 0 stands for none
using Words = std::vector<Word>;
using Op = spv::Op;

// OpFmaKHR. It can be a step of a division, so it is known even where SPIRV-Headers is too old for it.
inline constexpr auto op_fma = static_cast<Op>(4427);

template <typename Enum>
constexpr Word word(Enum value) {
  return static_cast<Word>(value);
}

// Which word of an instruction holds its result id: 0 without one, and for an opcode newer than SPIRV-Headers.
uint32_t result_index_of(Op opcode);
// One more than that, for the common opcodes; 0 while the program's static objects are still being made.
extern const std::array<uint8_t, 256> result_places;

// A literal string, which ends with its words if no null does.
struct Text {
  std::span<const Word> words;

  std::string string() const;
  bool starts_with(std::string_view prefix) const;
};

// One instruction; views.h names its operands. Words past its end read as 0, so a malformed instruction matches nothing
// and harms nothing. The default instruction is false, and an OpNop without words.
class Instruction {
 public:
  Instruction() = default;
  explicit Instruction(const Word* first) : first_(first) {}

  explicit operator bool() const { return size() != 0; }
  bool operator==(const Instruction&) const = default;

  Op opcode() const { return static_cast<Op>(*first_ & spv::OpCodeMask); }
  uint32_t size() const { return *first_ >> spv::WordCountShift; }
  const Word* data() const { return first_; }
  Instruction next() const { return Instruction(first_ + size()); }

  template <typename View>
  View as() const {
    return View::matches(opcode()) ? View{{*this}} : View{};
  }

  uint32_t result_index() const {
    const auto low = static_cast<uint8_t>(opcode());
    const uint32_t known = low == word(opcode()) ? result_places[low] : 0;
    return known != 0 ? known - 1 : result_index_of(opcode());
  }
  Id result() const {
    const uint32_t index = result_index();
    return index != 0 ? at(index) : 0;
  }
  Id type() const { return result_index() == 2 ? at(1) : 0; }

  // The words after the result, or else after the opcode.
  std::span<const Word> operands() const { return from(result_index() + 1); }
  Word operand(size_t index) const { return at(result_index() + 1 + index); }

 protected:
  // Indices are those of the specification: word 0 holds the opcode.
  Word at(size_t index) const { return index < size() ? first_[index] : 0; }
  std::span<const Word> from(size_t index) const { return {first_ + std::min<size_t>(index, size()), first_ + size()}; }
  Text text(size_t index) const { return {from(index)}; }

 private:
  static constexpr Word none = 0;
  const Word* first_ = &none;
};

// The instructions of a range that a view matches.
template <typename View>
struct ViewRange {
  const Word* at;
  const Word* last;

  ViewRange begin() const { return ViewRange(*this).skip(); }
  std::default_sentinel_t end() const { return {}; }
  bool operator==(std::default_sentinel_t /*end*/) const { return at == last; }
  View operator*() const { return View{{Instruction(at)}}; }
  ViewRange& operator++() {
    at += Instruction(at).size();
    return skip();
  }
  ViewRange& skip() {
    while (at != last && !View::matches(Instruction(at).opcode())) at += Instruction(at).size();
    return *this;
  }
};

// Consecutive instructions.
class InstructionRange {
 public:
  struct Iterator {
    const Word* at;
    Instruction operator*() const { return Instruction(at); }
    Iterator& operator++() {
      at += Instruction(at).size();
      return *this;
    }
    bool operator==(const Iterator&) const = default;
  };

  InstructionRange() = default;
  InstructionRange(const Word* begin, const Word* end) : begin_(begin), end_(end) {}
  explicit InstructionRange(std::span<const Word> words) : begin_(words.data()), end_(words.data() + words.size()) {}

  Iterator begin() const { return {begin_}; }
  Iterator end() const { return {end_}; }
  std::span<const Word> words() const { return {begin_, end_}; }
  template <typename View>
  ViewRange<View> only() const {
    return {begin_, end_};
  }

 private:
  const Word* begin_ = nullptr;
  const Word* end_ = nullptr;
};

inline constexpr size_t longest_instruction = 0xffff;

// Appends an instruction whose operands are `operands`, then `more`.
void append(Words& words, Op opcode, std::initializer_list<Word> operands, std::span<const Word> more = {});

Words encode_string(std::string_view text);

}  // namespace divscale::spirv
