#pragma once

#include <cstdint>
#include <cstdio>
#include <vector>

inline std::vector<uint32_t> read_words(std::FILE* stream) {
  std::vector<uint32_t> words;
  for (uint32_t word = 0; std::fread(&word, sizeof word, 1, stream) == 1;) words.push_back(word);
  return words;
}
