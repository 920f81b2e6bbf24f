// Mutations that keep a module's instructions whole, so that most inputs get past the parser and into the passes.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <random>
#include <spirv/unified1/spirv.hpp>
#include <vector>

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);  // NOLINT(*-identifier-naming)

namespace {

constexpr size_t header_size = 5;

class Mutator {
 public:
  Mutator(std::vector<uint32_t> words, unsigned seed) : header_(std::move(words)), random_(seed) {
    for (auto next = header_.begin() + header_size; next != header_.end();) {
      const auto size = std::clamp<ptrdiff_t>(*next >> spv::WordCountShift, 1, header_.end() - next);
      instructions_.emplace_back(next, next + size);
      next += size;
    }
    header_.resize(header_size);
  }

  void mutate() {
    const auto place = instructions_.begin() + static_cast<ptrdiff_t>(below(instructions_.size()));
    std::vector<uint32_t>& victim = *place;
    const size_t index = below(victim.size());
    uint32_t& bound = header_[3];
    std::vector<uint32_t> other = instructions_[below(instructions_.size())];
    switch (below(10)) {
      case 0: header_[2] = static_cast<uint32_t>(random_()); break;
      case 1: victim[index] = static_cast<uint32_t>(below(size_t{bound} + 1)); break;
      case 2: victim[index] = other[std::min(index, other.size() - 1)]; break;
      case 3: victim[index] += static_cast<uint32_t>(below(9)) - 4; break;
      case 4: victim.resize(1 + below(victim.size() + 2), other.back()); break;
      case 5: std::swap(victim[index], victim.back()); break;
      case 6: std::swap(victim, *(place == instructions_.begin() ? place : place - 1)); break;
      case 7:
        if (instructions_.size() > 1) instructions_.erase(place);
        break;
      case 8:  // a copy with a fresh id, where most instructions have their result
        other[std::min<size_t>(2, other.size() - 1)] = bound++;
        instructions_.insert(place, std::move(other));
        break;
      default: LLVMFuzzerMutate(reinterpret_cast<uint8_t*>(&victim[index]), 4, 4);
    }
  }

  std::vector<uint32_t> words() const {
    std::vector<uint32_t> words = header_;
    for (const std::vector<uint32_t>& instruction : instructions_) {
      words.push_back(static_cast<uint32_t>(instruction.size()) << spv::WordCountShift |
                      (instruction[0] & spv::OpCodeMask));
      words.insert(words.end(), instruction.begin() + 1, instruction.end());
    }
    return words;
  }

  size_t below(size_t count) { return random_() % count; }

 private:
  std::vector<uint32_t> header_;
  std::vector<std::vector<uint32_t>> instructions_;
  std::minstd_rand random_;
};

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size, unsigned seed) {
  if (size / 4 <= header_size || seed % 8 == 0) return LLVMFuzzerMutate(data, size, max_size);
  std::vector<uint32_t> words(size / 4);
  std::memcpy(words.data(), data, 4 * words.size());
  Mutator mutator(std::move(words), seed);
  for (size_t left = 1 + mutator.below(2); left != 0; --left) mutator.mutate();
  words = mutator.words();
  size = std::min(4 * words.size(), max_size);
  std::memcpy(data, words.data(), size);
  return size;
}
