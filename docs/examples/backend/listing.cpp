#include "listing.h"

#include <cstdio>
#include <fstream>
#include <map>

#include "fail.h"

namespace {

// Spaces and commas part words, but not within v[0:1], op_sel:[0,1] or hwreg(1, 2).
std::vector<std::string> words_of(const std::string& line) {
  std::vector<std::string> words(1);
  bool is_within = false;
  for (const char c : line.substr(0, line.find(';'))) {
    const bool is_bracket = c == '[' || c == ']' || c == '(' || c == ')';
    if (is_bracket) is_within = !words.back().empty() && (c == '[' || c == '(');
    if (is_within || (!is_bracket && c > ' ' && c != ',')) {
      words.back() += c;
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

std::optional<Source> source_of(std::string word) {
  static const std::map<std::string, Register> named = {{"vcc", vcc},   {"vcc_lo", vcc},   {"m0", m0},   {"null", null},
                                                        {"exec", exec}, {"exec_lo", exec}, {"off", null}};
  Source x;
  char* end = nullptr;
  if (const auto integer = std::strtoll(word.c_str(), &end, 0); *end == 0) {
    x.bits = static_cast<uint32_t>(integer);
  } else if (const float number = std::strtof(word.c_str(), &end); *end == 0) {
    x.number = number;
  } else {
    x.neg = word.starts_with('-');
    x.abs = word.ends_with('|');
    std::erase_if(word, [](char c) { return c == '-' || c == '|' || c == '['; });
    char file = 0;
    unsigned last = 0;
    const int found = std::sscanf(word.c_str(), "%c%3u:%3u", &file, &x.first, &last);
    if (named.contains(word)) {
      x.first = named.at(word);
    } else if (found >= 2 && (file == 'v' || file == 's')) {
      x.count = found == 3 && last > x.first ? last - x.first + 1 : 1;
      x.first += file == 'v' ? v0 : 0;
    } else {
      return std::nullopt;
    }
  }
  return x;
}

// Of "op_sel:[0,1,1".
uint32_t mask_of(const std::string& word) {
  uint32_t mask = 0;
  for (size_t i = word.size() - 1; word[i] == '0' || word[i] == '1'; i -= 2) mask = 2 * mask + (word[i] == '1' ? 1 : 0);
  return mask;
}

bool read_modifier(const std::string& word, Instruction& in) {
  static const std::map<std::string, uint32_t> multipliers = {{"mul:2", 1}, {"mul:4", 2}, {"div:2", 3}};
  char channel = 0;
  if (multipliers.contains(word)) {
    in.omod = multipliers.at(word);
  } else if (word == "clamp") {
    in.clamp = true;
  } else if (word == "compr") {
    in.is_compressed = true;
  } else if (word.starts_with("op_sel")) {
    (word.starts_with("op_sel_hi") ? in.op_sel_hi : in.op_sel) = mask_of(word);
  } else if (std::sscanf(word.c_str(), "attr%2u.%c", &in.attribute, &channel) == 2) {
    in.attribute = 4 * in.attribute + (channel == 'w' ? 3 : static_cast<uint32_t>(channel - 'x'));
  } else if (std::sscanf(word.c_str(), "offset:%4u", &in.offset) != 1) {
    return !in.mnemonic.starts_with("v_");  // those of loads and waits do not matter here
  }
  return true;
}

// Until now, every operand counted as a source.
void assign_operands(Instruction& in) {
  const auto has = [&](const char* part) { return in.mnemonic.find(part) != std::string::npos; };
  const auto take = [&](size_t index) {
    if (index >= in.sources.size()) return Source();
    const Source taken = in.sources[index];
    in.sources.erase(in.sources.begin() + static_cast<std::ptrdiff_t>(index));
    return taken;
  };
  if (has("v_cmp")) {
    if (in.sources.size() == 3) in.scalar_destination = take(0).first;
  } else if (in.mnemonic != "exp") {
    const Source written = take(0);
    in.destination = written.first;
    in.destination_count = written.count;
  }
  if (has("v_div_scale") || in.mnemonic == "v_add_u32") in.scalar_destination = take(0).first;
  if (has("ak_f") || has("mk_f")) in.literal = take(has("ak_f") ? 2 : 1).bits.value_or(0);
}

// False if the instruction does not set the MODE register.
bool set_mode(const std::vector<std::string>& words, uint32_t& mode) {
  unsigned first = 4;
  unsigned count = 4;
  const bool is_general = words[0] == "s_setreg_imm32_b32" && words.size() == 3 &&
                          std::sscanf(words[1].c_str(), "hwreg(HW_REG_MODE, %2u, %1u", &first, &count) == 2;
  if ((!is_general && words[0] != "s_denorm_mode") || first >= 32) return false;
  const uint32_t field = ((1U << count) - 1) << first;
  mode = (mode & ~field) | (static_cast<uint32_t>(std::strtoul(words.back().c_str(), nullptr, 0)) << first & field);
  return true;
}

}  // namespace

std::vector<Instruction> read_listing(const std::string& path, const char* guest, uint32_t first_mode) {
  std::ifstream file(path);
  if (!file) fail("cannot read " + path);
  std::vector<Instruction> program;
  Instruction blank{.guest = guest, .mode = first_mode};
  for (std::string line; std::getline(file, line);) {
    ++blank.line;
    const std::vector<std::string> words = words_of(line);
    if (words.empty() || words[0].ends_with(':') || set_mode(words, blank.mode)) continue;
    Instruction& in = program.emplace_back(blank);
    in.mnemonic = words[0];
    if (in.mnemonic.ends_with("_e32") || in.mnemonic.ends_with("_e64")) in.mnemonic.resize(in.mnemonic.size() - 4);
    if (in.mnemonic.starts_with("v_pk_")) in.op_sel_hi = 7;
    for (size_t i = 1; i < words.size(); ++i) {
      if (in.mnemonic == "exp" && i == 1) {
        in.export_target = words[i];
      } else if (const std::optional<Source> source = source_of(words[i])) {
        in.sources.push_back(*source);
      } else if (!read_modifier(words[i], in)) {
        fail(path + ':' + std::to_string(in.line) + ": cannot read " + words[i]);
      }
    }
    assign_operands(in);
  }
  return program;
}
