// Each opcode is run as a back end would run it, by the library's steps, and held against the oracle's reading of
// opcodes.tsv.
#include <fstream>
#include <map>
#include <regex>
#include <set>
#include <sstream>

#include "fixture.h"
#include "judge/checks/marker_checks.h"

namespace divscale::judge::opcodes_test {
namespace {

using Writes = std::map<std::string, Encoding>;

struct ListedOpcode {
  std::string mnemonic;
  std::string guest;
  std::vector<std::string> assignments;
};

std::vector<ListedOpcode> listed_for(const std::string& guest) {
  std::vector<ListedOpcode> listed;
  std::ifstream file(DIVSCALE_OPCODES);
  for (std::string line; std::getline(file, line);) {
    std::istringstream fields(line);
    ListedOpcode opcode;
    fields >> opcode.mnemonic >> opcode.guest;
    opcode.assignments = {std::istream_iterator<std::string>(fields), {}};
    if (std::exchange(opcode.guest, guest) == guest || line.find("\tboth\t") != std::string::npos)
      listed.push_back(opcode);
  }
  return listed;
}

// An instruction's fields and inputs, by their names in opcodes.tsv.
struct Instance {
  Register mode;
  std::map<std::string, Encoding> inputs;
  std::map<std::string, bool> is_half;
  uint32_t omod = 0;
  bool clamps = false;
};

Encoding sign_extended(Encoding x, unsigned bits) {
  const Encoding sign = Encoding{1} << (bits - 1);
  return static_cast<uint32_t>(((x & (2 * sign - 1)) ^ sign) - sign);
}

// ---- As a back end

Encoding read_operand(const divscale_operand& operand, const Instance& x, const std::vector<Encoding>& results) {
  const std::string source(1, static_cast<char>('a' + operand.value));
  Encoding bits = operand.value;
  if (operand.input == DIVSCALE_INPUT_SOURCE) bits = x.inputs.at(source);
  if (operand.input == DIVSCALE_INPUT_HIGH_SOURCE) bits = x.inputs.at(source + "_high");
  if (operand.input == DIVSCALE_INPUT_LITERAL) bits = x.inputs.at("K");
  if (operand.input == DIVSCALE_INPUT_DESTINATION) bits = x.inputs.at("dst");
  if (operand.input == DIVSCALE_INPUT_VCC) bits = x.inputs.at("vcc");
  if (operand.input == DIVSCALE_INPUT_ATTRIBUTE) bits = x.inputs.at(std::array{"P0", "P10", "P20"}.at(operand.value));
  if (operand.input == DIVSCALE_INPUT_OMOD) bits = x.omod;
  if (operand.input == DIVSCALE_INPUT_STEP) bits = results.at(operand.value);
  if (operand.bit_count != 0) bits = bits >> operand.first_bit & ((Encoding{1} << operand.bit_count) - 1);
  return (operand.is_signed != 0 ? sign_extended(bits, operand.bit_count) : bits) ^ operand.flip;
}

Writes run_steps(const divscale_opcode& opcode, const Instance& x, const Options& options) {
  Writes writes;
  std::vector<Encoding> results;
  for (const divscale_opcode_step& step : steps_of(opcode)) {
    std::vector<Encoding> operands;
    for (const divscale_operand& operand : operands_of(step)) operands.push_back(read_operand(operand, x, results));
    Encoding& result = results.emplace_back(operands[0]);
    const bool runs = step.condition == DIVSCALE_CONDITION_HALF
                          ? x.is_half.at({static_cast<char>('a' + step.operands[0].value)})
                          : std::array{true, x.omod != 0, x.clamps}.at(step.condition);
    if (runs) {
      EXPECT_EQ(divscale_evaluate(marker_name(step, x.mode.bits).c_str(), options.get(), operands.data(),
                                  operands.size(), &result),
                DIVSCALE_OK);
    }
    for (unsigned bit = 0; const char* target : {"result", "low", "high", "sdst", "exec"})
      if ((step.targets >> bit++ & 1) != 0) writes[target] = result;
  }
  return writes;
}

// ---- As the oracle

class Reading {
 public:
  Reading(const ListedOpcode& opcode, const Instance& x) : opcode_(opcode), x_(x), mode_(x.mode) {
    if (opcode.guest == "gfx7") mode_.bits &= ~0x800000U;
  }

  Writes writes() {
    Writes all;
    const bool is_gfx7 = opcode_.guest == "gfx7";
    for (const std::string& assignment : opcode_.assignments) {
      std::string target = assignment.substr(0, assignment.find('='));
      rest_ = std::string_view(assignment).substr(target.size() + 1);
      if (target == "half") target = is_gfx7 ? "result" : "low";
      all[target] = with_modifiers(expression());
      if (target == "exec" && is_gfx7) all["sdst"] = all[target];
    }
    return all;
  }

 private:
  Encoding call(std::string name, Operands x, Register mode) {
    for (const Mode suffix : modes) {
      if (!name.ends_with(mode_name(suffix))) continue;
      name.resize(name.rfind('_'));
      for (const Format& f : formats) mode = mode.with(f, suffix);
    }
    const Marker& marker = marker_named("amd_" + name);
    for (size_t i = 0; i < marker.signature.operand_count; ++i)
      x.at(i) &= ~Encoding{0} >> (64 - marker.signature.operands[i].width);
    type_ = marker.signature.result;
    return marker.result(mode, x);
  }

  Encoding expression() {
    const std::string name(rest_.substr(0, rest_.find_first_of("(,)")));
    rest_.remove_prefix(name.size());
    if (!rest_.starts_with('('))
      return x_.inputs.contains(name) ? x_.inputs.at(name) : static_cast<uint32_t>(std::stoi(name));
    const std::string first(rest_.substr(1, 1));
    Operands x{};
    for (size_t i = 0; !rest_.starts_with(')'); ++i) {
      rest_.remove_prefix(1);
      x.at(i) = expression();
    }
    rest_.remove_prefix(1);
    if (name == "w" || name == "flushed_w")
      return x_.is_half.at(first) ? call(name == "w" ? "cvt_f32_f16" : "cvt_f32_f16_flush", x, mode_) : x[0];
    if (name.starts_with("byte")) return x[0] >> 8 * std::stoi(name.substr(4)) & 0xff;
    if (name.starts_with("signed")) return sign_extended(x[0], static_cast<unsigned>(std::stoi(name.substr(6))));
    if (name.starts_with("minus")) return x[0] ^ Encoding { 1 } << (std::stoi(name.substr(5)) - 1);
    return call(name, x, mode_);
  }

  Encoding with_modifiers(Encoding result) {
    static const std::regex has_none("dot2|pack");
    static const std::regex has_no_omod("_pk_|_mix");
    static const std::regex flushes("_(rcp|rsq|sqrt|exp|log|cos).*_f32|_ma[cd]|_fmac?_legacy|_cube");
    static const std::regex rounds_to_nearest("v_(rcp|rsq|sqrt|exp|log|cos)");
    const auto matches = [&](const std::regex& pattern) { return std::regex_search(opcode_.mnemonic, pattern); };
    if (type_.kind != DIVSCALE_VALUE_FLOAT || matches(has_none)) return result;
    const Format& f = formats.at(type_.width / 32);
    Register seen = matches(flushes) ? mode_.with(f, Mode::flush) : mode_;
    if (matches(rounds_to_nearest)) seen = seen.with(f, Direction::nearest_even);
    if (!matches(has_no_omod)) result = call("omod_" + f.name(), {result, x_.omod}, seen);
    return x_.clamps ? call("clamp_" + f.name(), {result}, seen) : result;
  }

  const ListedOpcode& opcode_;
  const Instance& x_;
  Register mode_;
  std::string_view rest_;
  divscale_value type_{};
};

Instance draw_instance(const divscale_opcode& opcode, uint64_t seed) {
  Generator random(f32, seed);
  const auto draw = [&](unsigned width) {
    Generator own(formats.at(width / 32), seed + random.any());
    return std::array{own.special(), own.everyday(), own.everyday(), own.any()}.at(random.any() % 4);
  };
  Instance x{all_guest_modes().at(random.any() % 64),
             {},
             {},
             static_cast<uint32_t>(random.between(0, 3)),
             random.between(0, 3) == 0};
  const unsigned width = opcode.sources[0].width;
  for (size_t i = 0; i < opcode.source_count; ++i) {
    const std::string name(1, static_cast<char>('a' + i));
    x.is_half[name] = random.between(0, 1) == 0;
    x.inputs[name] = draw(opcode.sources[i].width);
    x.inputs[name + "_high"] = draw(16);
  }
  for (const char* name : {"K", "P0", "P10", "P20"}) x.inputs[name] = draw(width);
  x.inputs["dst_high"] = draw(16);
  x.inputs["dst"] = width == 16 ? draw(16) | x.inputs["dst_high"] << 16 : draw(width);
  x.inputs["vcc"] = random.any() % 2;
  return x;
}

TEST(Opcodes, AreFoundForTheirGuestsAndNoOther) {
  for (const char* guest : {"gfx7", "gfx10"}) {
    std::set<std::string> listed;
    for (const ListedOpcode& opcode : listed_for(guest)) listed.insert(opcode.mnemonic);
    ASSERT_GT(listed.size(), 200U);
    std::set<std::string> offered;
    while (const divscale_opcode* opcode = divscale_opcode_at(guest, offered.size())) {
      ASSERT_TRUE(offered.insert(opcode->mnemonic).second) << opcode->mnemonic;
      EXPECT_EQ(find_opcode(guest, opcode->mnemonic), opcode);
    }
    EXPECT_EQ(offered, listed);
  }
  for (const char* mnemonic : {"v_fmac_f32", "v_interp_mov_f32", "v_add", "", "w"})
    EXPECT_EQ(find_opcode("gfx7", mnemonic), nullptr);
  EXPECT_EQ(divscale_opcode_find("gfx9", "v_add_f32"), nullptr);
  EXPECT_EQ(divscale_opcode_find(nullptr, "v_add_f32"), nullptr);
  EXPECT_EQ(divscale_opcode_find("gfx10", nullptr), nullptr);
}

TEST(Opcodes, StepsGiveWhatTheOracleDoes) {
  for (const char* guest : {"gfx7", "gfx10"}) {
    Options options;
    options.set_flag("guest", guest);
    for (const ListedOpcode& listed : listed_for(guest)) {
      const divscale_opcode* opcode = find_opcode(guest, listed.mnemonic);
      ASSERT_NE(opcode, nullptr) << listed.mnemonic;
      for (uint64_t seed = 0; seed < (listed.mnemonic.starts_with("v_cmp") ? 60U : 400U); ++seed) {
        const Instance x = draw_instance(*opcode, seed);
        ASSERT_EQ(run_steps(*opcode, x, options), Reading(listed, x).writes())
            << listed.mnemonic << " on " << guest << ", seed " << seed;
      }
    }
  }
}

}  // namespace
}  // namespace divscale::judge::opcodes_test
