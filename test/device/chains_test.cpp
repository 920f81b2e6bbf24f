// --lower-float-controls on random chains of operations, whose bounds pass through variables and branches.
#include <random>
#include <spirv-tools/optimizer.hpp>
#include <sstream>

#include "fixture.h"

namespace divscale::judge {
namespace {

// A program that is written as SPIR-V and run by the oracle at once. It returns a checksum of all its values.
// Operand 0 serves only as a divisor, and must be a power of two, by which every device divides exactly.
class Chain {
 public:
  Chain(const Format& format, unsigned seed) : f_(format), random_(seed) {
    for (size_t i = 0; i < device::operands_per_lane; ++i) {
      const std::string at = op("OpIAdd %uint %first %u" + std::to_string(i));
      const std::string slot = op("OpLoad %pair " + op("OpAccessChain %in_buffer %in %u0 " + at));
      add("OpBitcast %real " + (f_.width == 64 ? slot : op("OpCompositeExtract %uint " + slot + " 0")),
          [i](State& s) { return s.operands[i]; });
    }
    // Nothing that comes of a tiny constant is known to be safe, so only some chains have one.
    for (const double constant : {0.0, -0.3, std::ldexp(1.5, seed % 3 == 0 ? 20 - f_.bias : -f_.bias / 5)}) {
      add_constant(Oracle(f_).round(constant));
    }
    for (size_t cell = 0; cell < cells; ++cell) store(cell, some_value());
    while (values_.size() < 30) below(3) != 0 ? add_arithmetic() : add_traffic();
  }

  Words assemble() {
    const auto add = [&](const std::string& a, const std::string& b) { return op("OpIAdd %uint " + a + " " + b); };
    std::string sum = "%u0";
    for (const std::string& value : values_) {
      const std::string bits = op(std::string(f_.width == 64 ? "OpBitcast %pair " : "OpBitcast %uint ") + value);
      const auto word = [&](const char* i) {
        return f_.width == 64 ? op("OpCompositeExtract %uint " + bits + i) : bits;
      };
      const std::string tripled = op("OpIMul %uint %u3 " + sum);
      sum = add(tripled, op("OpBitwiseAnd %uint %no_sign " + word(" 1")));
      if (f_.width == 64) sum = add(sum, word(" 0"));
    }
    const std::string text = module_text(sum);
    const spvtools::SpirvTools tools(SPV_ENV_VULKAN_1_0);
    Words words;
    EXPECT_TRUE(tools.Assemble(text, &words) && tools.Validate(words)) << text;
    return words;
  }

  // A driver may lose the sign of a zero, so the checksum leaves signs out; later operations show the others.
  std::optional<Answer> answer(Mode mode, const Operands& operands) const {
    State state{Oracle(f_, mode), operands};
    for (const auto& step : steps_) step(state);
    uint32_t sum = 0;
    for (const Encoding value : state.values) {
      if (!f_.is_finite(value)) return std::nullopt;
      sum = 3 * sum + static_cast<uint32_t>(f_.magnitude(value)) + static_cast<uint32_t>(f_.magnitude(value) >> 32);
    }
    return Answer{.value = sum};
  }

 private:
  // Two components of a vector, two elements of a Private array, and a scalar.
  static constexpr size_t cells = 5;

  struct State {
    Oracle oracle;
    Operands operands;
    std::vector<Encoding> values{};
    std::array<Encoding, cells> memory{};
  };

  size_t below(size_t n) { return random_() % n; }
  size_t some_value() { return below(2) == 0 ? 1 + below(values_.size() - 1) : values_.size() - 1 - below(3); }

  std::string op(const std::string& instruction) {
    std::string id = "%t" + std::to_string(ids_++);
    body_ += id + " = " + instruction + "\n";
    if (instruction.find("OpFAdd") == 0 || instruction.find("OpFSub") == 0 || instruction.find("OpFMul") == 0 ||
        instruction.find("OpVectorTimesScalar") == 0)
      decorations_ += "OpDecorate " + id + " NoContraction\n";
    return id;
  }

  void add(const std::string& instruction, const std::function<Encoding(State&)>& compute) {
    values_.push_back(op(instruction));
    steps_.emplace_back([compute](State& s) { s.values.push_back(compute(s)); });
  }

  void add_constant(Encoding bits) {
    const std::string id = "%c" + std::to_string(values_.size());
    std::ostringstream declaration;
    declaration << id << " = OpConstant %real " << std::hexfloat << f_.value(bits) << '\n';
    constants_ += declaration.str();
    add("OpCopyObject %real " + id, [bits](State& /*s*/) { return bits; });
  }

  void add_arithmetic() {
    const size_t a = some_value();
    const size_t b = some_value();
    const std::string both = values_[a] + " " + values_[b];
    const Format f = f_;
    const auto is_less = [=](State& s) {
      return f.value(s.oracle.operand(s.values[a])) < f.value(s.oracle.operand(s.values[b]));
    };
    switch (below(11)) {
      case 0:
      case 1: return add("OpFAdd %real " + both, [=](State& s) { return s.oracle.add(s.values[a], s.values[b]); });
      case 2:
        return add("OpFSub %real " + both,
                   [=](State& s) { return s.oracle.add(s.values[a], s.values[b] ^ f.sign_bit()); });
      case 3:
        return add("OpExtInst %real %glsl FAbs " + values_[a],
                   [=](State& s) { return f.magnitude(s.oracle.operand(s.values[a])); });
      case 4:
        return add("OpExtInst %real %glsl FMax " + both,
                   [=](State& s) { return s.oracle.operand(s.values[is_less(s) ? b : a]); });
      case 5:
        return add("OpSelect %real " + op("OpFOrdLessThan %bool " + both) + " " + both,
                   [=](State& s) { return s.values[is_less(s) ? a : b]; });
      case 6:
        return add("OpExtInst %real %glsl Floor " + values_[a],
                   [=](State& s) { return s.oracle.to_integer(s.values[a], Direction::down); });
      case 7:
        return add("OpFDiv %real " + values_[a] + " " + values_[0],
                   [=](State& s) { return s.oracle.div(s.values[a], s.values[0]); });
      default: return add("OpFMul %real " + both, [=](State& s) { return s.oracle.mul(s.values[a], s.values[b]); });
    }
  }

  // A specialisation constant is an index that the pass cannot know.
  std::string pointer_to(size_t cell) {
    if (cell == cells - 1) return "%scalar";
    const std::string index = cell % 2 == 1 && below(4) == 0 ? "%unknown_one" : "%u" + std::to_string(cell % 2);
    return op((cell < 2 ? "OpAccessChain %in_function %vector " : "OpAccessChain %in_private %array ") + index);
  }

  void store(size_t cell, size_t value) {
    const std::string pointer = pointer_to(cell);
    body_ += "OpStore " + pointer + " " + values_[value] + "\n";
    steps_.emplace_back([=](State& s) { s.memory[cell] = s.values[value]; });
  }

  void load(size_t cell) {
    add("OpLoad %real " + pointer_to(cell), [=](State& s) { return s.memory[cell]; });
  }

  void scale_vector(size_t value) {
    const std::string scaled = op("OpVectorTimesScalar %real2 " + op("OpLoad %real2 %vector") + " " + values_[value]);
    body_ += "OpStore %vector " + scaled + "\n";
    steps_.emplace_back([=](State& s) {
      for (const size_t i : {0U, 1U}) s.memory[i] = s.oracle.mul(s.memory[i], s.values[value]);
    });
  }

  void add_traffic() {
    const size_t cell = below(cells);
    const size_t value = some_value();
    const size_t kind = below(14);
    if (kind < 4) return store(cell, value);
    if (kind < 9) return load(cell);
    if (kind < 12) return add_branch(cell, value);
    scale_vector(value);
    store(cell, value);
    scale_vector(some_value());
    load(below(2));
  }

  // Stores to a cell, and takes one value or another, by the last bit of an operand.
  void add_branch(size_t cell, size_t value) {
    const std::string name = "%b" + std::to_string(ids_++);
    const size_t other = some_value();
    const std::string bits = op(std::string(f_.width == 64 ? "OpBitcast %pair " : "OpBitcast %uint ") + values_[1]);
    const std::string low = f_.width == 64 ? op("OpCompositeExtract %uint " + bits + " 0") : bits;
    const std::string is_odd = op("OpIEqual %bool %u1 " + op("OpBitwiseAnd %uint %u1 " + low));
    const auto start = [&](const char* block) { body_ += name + block + " = OpLabel\n"; };
    const auto go_to = [&](const char* block) { body_ += "OpBranch " + name + block + "\n"; };
    go_to("head");
    start("head");
    body_ +=
        "OpSelectionMerge " + name + "end None OpBranchConditional " + is_odd + " " + name + "arm " + name + "end\n";
    start("arm");
    const std::string pointer = pointer_to(cell);
    body_ += "OpStore " + pointer + " " + values_[value] + "\n";
    go_to("end");
    start("end");
    add("OpPhi %real " + values_[value] + " " + name + "arm " + values_[other] + " " + name + "head",
        [=](State& s) { return s.operands[1] % 2 == 1 ? s.memory[cell] = s.values[value] : s.values[other]; });
    load(cell);
  }

  std::string module_text(const std::string& sum) const {
    return std::string(f_.width == 64 ? "OpCapability Float64" : "") + R"(
      OpCapability Shader
      %glsl = OpExtInstImport "GLSL.std.450"
      OpMemoryModel Logical GLSL450
      OpEntryPoint GLCompute %main "main" %ids
      OpExecutionMode %main LocalSize 64 1 1
      OpDecorate %ids BuiltIn GlobalInvocationId
      OpDecorate %pairs ArrayStride 8  OpDecorate %buffer BufferBlock  OpMemberDecorate %buffer 0 Offset 0
      OpDecorate %in DescriptorSet 0  OpDecorate %in Binding 0
      OpDecorate %out DescriptorSet 0  OpDecorate %out Binding 1
      )" + decorations_ +
           "%real = OpTypeFloat " + std::to_string(f_.width) + "\n" + constants_ + R"(
      %void = OpTypeVoid  %procedure = OpTypeFunction %void  %bool = OpTypeBool  %uint = OpTypeInt 32 0
      %u0 = OpConstant %uint 0  %u1 = OpConstant %uint 1  %u2 = OpConstant %uint 2  %u3 = OpConstant %uint 3
      %no_sign = OpConstant %uint 0x7fffffff  %unknown_one = OpSpecConstant %uint 1
      %pair = OpTypeVector %uint 2  %triple = OpTypeVector %uint 3  %no_flag = OpConstantNull %pair
      %real2 = OpTypeVector %real 2  %reals = OpTypeArray %real %u2
      %pairs = OpTypeRuntimeArray %pair  %buffer = OpTypeStruct %pairs
      %to_buffer = OpTypePointer Uniform %buffer  %in_buffer = OpTypePointer Uniform %pair
      %to_ids = OpTypePointer Input %triple  %to_vector = OpTypePointer Function %real2
      %to_array = OpTypePointer Private %reals
      %in_function = OpTypePointer Function %real  %in_private = OpTypePointer Private %real
      %in = OpVariable %to_buffer Uniform  %out = OpVariable %to_buffer Uniform
      %ids = OpVariable %to_ids Input  %array = OpVariable %to_array Private
      %main = OpFunction %void None %procedure  %entry = OpLabel
      %vector = OpVariable %to_vector Function  %scalar = OpVariable %in_function Function
      %id = OpLoad %triple %ids  %lane = OpCompositeExtract %uint %id 0
      %first = OpShiftLeftLogical %uint %lane %u2
      )" + body_ +
           "%result = OpCompositeConstruct %pair " + sum + R"( %u0
      %value_at = OpIMul %uint %lane %u2  %flag_at = OpIAdd %uint %value_at %u1
      %value = OpAccessChain %in_buffer %out %u0 %value_at  OpStore %value %result
      %flag = OpAccessChain %in_buffer %out %u0 %flag_at  OpStore %flag %no_flag
      OpReturn
      OpFunctionEnd)";
  }

  Format f_;
  std::mt19937 random_;
  size_t ids_ = 0;
  std::string constants_;
  std::string decorations_;
  std::string body_;
  std::vector<std::string> values_;
  std::vector<std::function<void(State&)>> steps_;
};

// Neighbours, so that they cancel, and mostly small enough for a chain to reach the subnormals.
Operands operands_that_cancel(const Format& f, Generator& generator) {
  const int small = (f.bias + 1) * 3 / 4;
  const auto some_exponent = [&] {
    const std::array exponents{
        small, small, f.bias, generator.between(f.bias / 2, small), generator.between(1, f.bias / 2), 1, 0};
    return exponents.at(static_cast<size_t>(generator.between(0, exponents.size() - 1)));
  };
  const int usual = some_exponent();
  Operands operands{};
  for (Encoding& x : operands) {
    x = f.sign(generator.any());
    const int exponent = generator.between(0, 5) == 0 ? some_exponent() : usual;
    if (generator.between(0, 7) != 0) x |= f.pack(exponent, static_cast<Encoding>(generator.between(0, 3)));
  }
  const int large = (f.bias + 1) * 5 / 4 - 1;
  const std::array divisors{f.bias, large, large, 2 * f.bias};
  operands[0] = f.pack(divisors.at(static_cast<size_t>(generator.between(0, 3))));
  return operands;
}

TEST(Chains, RandomChainsGiveTheOraclesBits) {
  for (unsigned seed = 0; seed < 12; ++seed) {
    const Format& f = seed % 4 == 3 ? f64 : f32;
    Chain chain(f, seed);
    const Words shader = chain.assemble();
    for (const Mode mode : modes) {
      const Flags flags{"lower-float-controls", denorm_flag(f, mode)};
      const Check check{.name = "chain " + std::to_string(seed) + ", " + mode_name(mode),
                        .program = {.shader = shader, .flags = flags},
                        .operand_format = f,
                        .arity = device::operands_per_lane,
                        .make_case = [&](Generator& generator, uint64_t /*index*/) {
                          const Operands operands = operands_that_cancel(f, generator);
                          return Case{operands, chain.answer(mode, operands)};
                        }};
      EXPECT_TRUE(is_flawless(check, {.cases = 2000}));
      const Words lowered = check.program.build();
      EXPECT_EQ(lower(lowered, flags), lowered) << check.name;
    }
  }
}

TEST(Chains, NoResultDependsOnAnUnrelatedValue) {
  constexpr Encoding zero = 0x80000000;
  const std::array<std::pair<const char*, Operands>, 4> rows{{{"product_and_sum", {0x3f800800, 0x3f800800, 0xbf801000}},
                                                              {"extremes", {zero, 0}},
                                                              {"extremes", {0, zero}},
                                                              {"roundings", {0x40200000, 0xb0800000}}}};
  for (const auto& [function, x] : rows) {
    for (const Mode mode : modes) {
      const Words lowered =
          Program{test_shader("chains"), function, Flags{"lower-float-controls", denorm_flag(f32, mode)}}.build();
      Words optimized;
      ASSERT_TRUE(spvtools::Optimizer(SPV_ENV_VULKAN_1_1)
                      .RegisterPerformancePasses()
                      .Run(lowered.data(), lowered.size(), &optimized));
      for (const Words& words : {lowered, optimized}) {
        const device::Kernel kernel = test_device().compile(words);
        const auto beside = [&, x = x](Encoding other) {
          return test_device().run(kernel, Operands{x[0], x[1], x[2], other}).at(0);
        };
        EXPECT_EQ(beside(0x3f800000), beside(0x2b800000)) << function;
        EXPECT_EQ(beside(0x3f800000), beside(0x00000001)) << function;
      }
    }
  }
}

}  // namespace
}  // namespace divscale::judge
