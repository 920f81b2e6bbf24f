// Random programs of markers, in which the pass drops tests that earlier markers make needless. A fact that it wrongly
// takes for known shows as a wrong result.
#include <spirv-tools/libspirv.hpp>
#include <sstream>

#include "fixture.h"
#include "judge/report/profiling.h"

namespace divscale::judge {
namespace {

constexpr const char* preamble = R"(
  OpCapability Shader
  OpCapability Linkage
  OpMemoryModel Logical GLSL450
  OpEntryPoint GLCompute %main "main" %id
  OpExecutionMode %main LocalSize 64 1 1
  OpDecorate %id BuiltIn GlobalInvocationId
  OpDecorate %words ArrayStride 4
  OpDecorate %block BufferBlock
  OpMemberDecorate %block 0 Offset 0
  OpDecorate %in DescriptorSet 0
  OpDecorate %in Binding 0
  OpDecorate %out DescriptorSet 0
  OpDecorate %out Binding 1
)";

constexpr const char* types = R"(
  %void = OpTypeVoid
  %uint = OpTypeInt 32 0
  %uvec3 = OpTypeVector %uint 3
  %words = OpTypeRuntimeArray %uint
  %block = OpTypeStruct %words
  %to_uvec3 = OpTypePointer Input %uvec3
  %to_block = OpTypePointer Uniform %block
  %to_word = OpTypePointer Uniform %uint
  %of0 = OpTypeFunction %void
  %of1 = OpTypeFunction %uint %uint
  %of2 = OpTypeFunction %uint %uint %uint
  %of3 = OpTypeFunction %uint %uint %uint %uint
  %id = OpVariable %to_uvec3 Input
  %in = OpVariable %to_block Uniform
  %out = OpVariable %to_block Uniform
)";

// Values 0 to 2 are the lane's operands. The result is a hash of all the others.
class MarkerChain {
 public:
  MarkerChain(uint64_t seed, Register mode, size_t length, bool is_trusting)
      : random_(f32, seed), mode_(mode), is_trusting_(is_trusting) {
    for (const Marker& marker : known_markers()) {
      const divscale_marker& own = marker.signature;
      if (is_trusting && own.result.kind != DIVSCALE_VALUE_FLOAT) continue;
      if (marker.format.width == 32 && own.result.width != 16 && own.result.width != 64 && own.operand_count < 4 &&
          marker.oracle->flag == nullptr)
        usable_.push_back(&marker);
    }
    while (steps_.size() < length) add_step();
  }

  // A marker of one operand, on a quotient.
  MarkerChain(const Marker& reader, Register mode) : random_(f32, 0), mode_(mode), is_trusting_(false) {
    steps_ = {{&marker_named("amd_div_f32"), {}, {{0, 0}, {1, 0}}}, {&reader, {}, {{first_step, 0}}}};
  }

  Encoding result(const Operands& operands) const {
    std::vector<Encoding> values(operands.begin(), operands.begin() + first_step);
    uint32_t hash = 0;
    for (const Step& step : steps_) {
      Operands x{};
      for (size_t i = 0; i < step.arguments.size(); ++i) {
        const Argument& argument = step.arguments[i];
        x.at(i) = argument.value ? values[*argument.value] ^ argument.bits : argument.bits;
      }
      Oracle oracle(f32, step.own_mode.value_or(mode_));
      hash = 31 * hash + static_cast<uint32_t>(values.emplace_back(step.marker->oracle->result(oracle, x)));
    }
    return hash;
  }

  std::string listing() const {
    std::ostringstream text;
    for (size_t i = 0; i < steps_.size(); ++i) {
      text << "\nv" << first_step + i << " = " << name_of(steps_[i]);
      for (const auto& [value, bits] : steps_[i].arguments)
        text << ' ' << (value ? "v" + std::to_string(*value) + '^' : "") << f32.hex(bits);
    }
    return text.str();
  }

  Words module() const {
    Text text;
    text.code << "%main = OpFunction %void None %of0\n%entry = OpLabel\n%ids = OpLoad %uvec3 %id\n"
              << "%lane = OpCompositeExtract %uint %ids 0\n%h2 = OpCopyObject %uint " << text.constant(0) << '\n';
    for (size_t i = 0; i < first_step; ++i) {
      const std::string place = text.word_of_lane("%in", 8, 2 * i);
      text.code << "%v" << i << " = OpLoad %uint " << place << '\n';
    }
    for (size_t i = 0; i < steps_.size(); ++i) write_step(text, steps_[i], first_step + i);
    for (size_t i = 0; i < 4; ++i) {
      const std::string place = text.word_of_lane("%out", 4, i);
      text.code << "OpStore " << place << ' ' << (i == 0 ? "%h" + std::to_string(steps_.size() + 2) : text.constant(0))
                << '\n';
    }
    const std::string whole = preamble + text.linkage.str() + types + text.constants.str() + text.imports.str() +
                              text.code.str() + "OpReturn\nOpFunctionEnd\n";
    Words words;
    EXPECT_TRUE(spvtools::SpirvTools(SPV_ENV_VULKAN_1_0).Assemble(whole, &words)) << whole;
    return words;
  }

 private:
  static constexpr size_t first_step = 3;

  // An earlier value with some bits flipped, or else just those bits.
  struct Argument {
    std::optional<size_t> value;
    Encoding bits;
  };

  struct Step {
    const Marker* marker;
    std::optional<Register> own_mode;
    std::vector<Argument> arguments;
  };

  struct Text {
    std::ostringstream linkage, constants, imports, code;
    size_t ids = 0;

    std::string add(std::ostringstream& section, const std::string& instruction) {
      std::string id = "%t" + std::to_string(ids++);
      section << id << " = " << instruction << '\n';
      return id;
    }
    std::string constant(Encoding bits) { return add(constants, "OpConstant %uint " + std::to_string(bits)); }
    std::string word_of_lane(const std::string& buffer, size_t stride, size_t word) {
      const std::string first = add(code, "OpIMul %uint %lane " + constant(stride));
      const std::string index = add(code, "OpIAdd %uint " + first + ' ' + constant(word));
      return add(code, "OpAccessChain %to_word " + buffer + ' ' + constant(0) + ' ' + index);
    }
  };

  static std::string name_of(const Step& step) {
    return step.marker->signature.name + (step.own_mode ? "_mode" + step.own_mode->hex() : "");
  }

  size_t below(size_t count) { return static_cast<size_t>(random_.between(0, static_cast<int>(count) - 1)); }

  Encoding constant_for(divscale_value operand) {
    if (operand.kind != DIVSCALE_VALUE_FLOAT) return 1 + below(16);
    return is_trusting_ ? f32.one() + 1 + random_.any() % f32.smallest_normal() : random_.special();
  }

  void add_step() {
    Step step{usable_[below(usable_.size())], std::nullopt, {}};
    if (below(4) == 0) step.own_mode = all_guest_modes()[below(64)];
    const size_t count = first_step + steps_.size();
    for (const divscale_value operand :
         std::span(step.marker->signature.operands, step.marker->signature.operand_count)) {
      if (below(operand.kind == DIVSCALE_VALUE_FLOAT ? 8 : 2) == 0) {
        step.arguments.push_back({std::nullopt, constant_for(operand)});
      } else {
        step.arguments.push_back(
            {below(3) == 0 ? below(first_step) : count - 1 - below(3), below(4) == 0 ? f32.sign_bit() : 0});
      }
    }
    steps_.push_back(step);
  }

  static void write_step(Text& text, const Step& step, size_t index) {
    const std::string callee =
        text.add(text.imports, "OpFunction %uint None %of" + std::to_string(step.arguments.size()));
    text.linkage << "OpDecorate " << callee << " LinkageAttributes \"" << name_of(step) << "\" Import\n";
    std::string call = "OpFunctionCall %uint " + callee;
    for (const auto& [value, bits] : step.arguments) {
      text.add(text.imports, "OpFunctionParameter %uint");
      std::string argument = value ? "%v" + std::to_string(*value) : text.constant(bits);
      if (value && bits != 0) {
        std::ostringstream flip;
        flip << "OpBitwiseXor %uint " << argument << ' ' << text.constant(bits);
        argument = text.add(text.code, flip.str());
      }
      call += ' ' + argument;
    }
    text.imports << "OpFunctionEnd\n";
    const std::string scaled =
        text.add(text.code, "OpIMul %uint %h" + std::to_string(index - 1) + ' ' + text.constant(31));
    text.code << "%v" << index << " = " << call << "\n%h" << index << " = OpIAdd %uint " << scaled << " %v" << index
              << '\n';
  }

  Generator random_;
  Register mode_;
  // Mesa's folding of zeros is not IEEE 754's, so such a chain has no flag or constant that it could see to be one.
  bool is_trusting_;
  std::vector<const Marker*> usable_;
  std::vector<Step> steps_;
};

testing::AssertionResult is_chain_flawless(const Lowering& v, uint64_t seed, size_t length,
                                           const std::shared_ptr<const Options>& profile) {
  const MarkerChain chain(seed, *v.guest_mode, length, v.trusts_ieee);
  const Words module = chain.module();
  Check check = v.start("chain", std::to_string(seed), {.shader = module});
  check.arity = 3;
  check.program.device = profile;
  check.make_case = [&](Generator& generator, uint64_t /*index*/) {
    const Operands x = marker_named("amd_fma_f32").draw(generator);
    const Operands y = generator.between(0, 1) == 0 ? x : Operands{generator.special(), x[1], generator.special()};
    return Case{y, Answer{chain.result(y)}};
  };
  return is_flawless(check, {.cases = 2000}) << chain.listing();
}

// DIVSCALE_CHAINS asks for a longer run. A chain that fails is shown up to its first wrong step.
void expect_flawless_chains(const std::shared_ptr<const Options>& profile) {
  constexpr std::array<Register, 4> chain_modes{{{0x1c0}, {0x3f0}, {0x2c0}, {0x0d0}}};
  const char* wanted = std::getenv("DIVSCALE_CHAINS");
  for (uint64_t seed = 0; seed < (wanted != nullptr ? std::stoull(wanted) : 16); ++seed) {
    const bool trusts = !profile && seed / 4 % 2 != 0 && can_run({.format = f32, .trusts_fma = true});
    const Lowering v{
        .format = f32, .trusts_fma = trusts, .guest_mode = chain_modes.at(seed % 4), .trusts_ieee = trusts};
    constexpr size_t longest = 60;
    if (is_chain_flawless(v, seed, longest, profile)) continue;
    size_t length = 1;
    while (length < longest && is_chain_flawless(v, seed, length, profile)) ++length;
    ADD_FAILURE() << is_chain_flawless(v, seed, length, profile).message();
  }
}

// Lavapipe 26 took the bits that came out of a branch for a float, and a subnormal one for zero.
TEST(Markers, SeeASubnormalQuotient) {
  const Lowering v{
      .format = f32, .trusts_fma = can_run({.format = f32, .trusts_fma = true}), .guest_mode = Register{0x3f0}};
  for (const char* name : {"amd_cvt_flr_i32_f32", "amd_frexp_exp_i32_f32", "amd_frexp_mant_f32"}) {
    const MarkerChain chain(marker_named(name), *v.guest_mode);
    const Words module = chain.module();
    Check check = v.start("chain", name, {.shader = module});
    check.fixed_cases = 1;
    check.make_case = [&](Generator& /*generator*/, uint64_t /*index*/) {
      const Operands x = {0x80800008, 0x40400000};
      return Case{x, Answer{chain.result(x)}};
    };
    EXPECT_TRUE(is_flawless(check));
  }
}

TEST(Markers, InChainsSkipOnlyTheTestsThatTheyCan) { expect_flawless_chains(nullptr); }

TEST(Markers, InChainsAreExactWithWhatAProfilePicks) { expect_flawless_chains(profile_singles(test_device())); }

}  // namespace
}  // namespace divscale::judge
