#include <gtest/gtest.h>

#include <set>

#include "divscale/divscale.hpp"
#include "spirv/module.h"
#include "support/text.h"

namespace divscale::c_api_test {
namespace {

using spirv::append;
using spirv::Op;
using spirv::word;
using spirv::Words;

constexpr auto unknown_opcode = static_cast<Op>(0xfff0);
constexpr spirv::Word unknown_payload = 0xfeedface;

// A shader that calls amd_rcp_f16, or a function of another name, with an unknown instruction in each part.
Words shader(std::string_view callee = "amd_rcp_f16") {
  enum : spirv::Id { main = 1, rcp, void_type, float_type, procedure, unary, three, entry, third, x, body, bound };
  Words words = {spv::MagicNumber, 0x10000, 0, bound, 0};
  append(words, Op::OpCapability, {word(spv::Capability::Shader)});
  append(words, Op::OpMemoryModel, {0, 1});
  append(words, Op::OpEntryPoint, {word(spv::ExecutionModel::GLCompute), main}, spirv::encode_string("main"));
  append(words, Op::OpExecutionMode, {main, word(spv::ExecutionMode::DenormFlushToZero), 16});
  append(words, Op::OpName, {rcp}, spirv::encode_string(callee));
  append(words, unknown_opcode, {unknown_payload});
  append(words, Op::OpTypeVoid, {void_type});
  append(words, Op::OpTypeFloat, {float_type, 16});
  append(words, Op::OpTypeFunction, {procedure, void_type});
  append(words, Op::OpTypeFunction, {unary, float_type, float_type});
  append(words, Op::OpSpecConstant, {float_type, three, 0x4200});
  append(words, unknown_opcode, {unknown_payload});
  append(words, Op::OpFunction, {void_type, main, 0, procedure});
  append(words, Op::OpLabel, {entry});
  append(words, Op::OpFunctionCall, {float_type, third, rcp, three});
  append(words, unknown_opcode, {unknown_payload, third});
  append(words, Op::OpReturn, {});
  append(words, Op::OpFunctionEnd, {});
  append(words, Op::OpFunction, {float_type, rcp, 0, unary});
  append(words, Op::OpFunctionParameter, {float_type, x});
  append(words, Op::OpLabel, {body});
  append(words, Op::OpReturnValue, {x});
  append(words, Op::OpFunctionEnd, {});
  return words;
}

Words output(const Words& input, const Options& options = {}) {
  const Result result = run(input, options);
  EXPECT_TRUE(result) << result.error();
  return {result.words().begin(), result.words().end()};
}

Words byte_swapped(Words words) {
  for (spirv::Word& w : words) w = w << 24 | (w & 0xff00) << 8 | (w >> 8 & 0xff00) | w >> 24;
  return words;
}

TEST(CApi, UnknownInstructionsPassThrough) {
  const Words lowered = output(shader());
  EXPECT_GT(lowered.size(), shader().size());
  EXPECT_EQ(std::count(lowered.begin(), lowered.end(), unknown_payload), 3);
  EXPECT_EQ(output(lowered), lowered);
}

TEST(CApi, TheOtherByteOrderIsKeptUnlessSomethingChanges) {
  EXPECT_EQ(output(byte_swapped(shader())), output(shader()));
  EXPECT_EQ(output(byte_swapped(shader("other"))), byte_swapped(shader("other")));
}

TEST(CApi, EveryTruncationIsRefused) {
  const Words words = shader();
  for (size_t size = 0; size < words.size(); ++size) {
    const Result result = run(std::span(words).first(size));
    EXPECT_EQ(result.status(), DIVSCALE_MALFORMED_MODULE) << size;
    EXPECT_NE(result.error().find(size == 0 ? "empty" : "truncated"), std::string_view::npos) << result.error();
    EXPECT_TRUE(result.words().empty());
  }
}

TEST(CApi, InconsistentModulesAreRefused) {
  const auto error_after = [](size_t index, spirv::Word value) {
    Words words = shader();
    words[index] = value;
    return std::string(run(words).error());
  };
  EXPECT_EQ(error_after(0, 0), "not SPIR-V: the magic number is missing");
  EXPECT_EQ(error_after(1, 0x20000), "the header's SPIR-V version is not 1.x");
  EXPECT_EQ(error_after(5, 0), "the instruction at word 5 has a word count of 0");
  EXPECT_TRUE(error_after(spirv::bound_word, 5).ends_with("has no result id below the module's bound"));
  EXPECT_TRUE(error_after(shader().size() - 4, 1).ends_with("defines an id a second time"));
  EXPECT_TRUE(error_after(5, 2U << 16 | word(Op::OpString)).ends_with("order that SPIR-V gives a module's sections"));
}

TEST(CApi, IdBoundsHaveLimits) {
  EXPECT_EQ(run(Words{spv::MagicNumber, 0x10000, 0, 4'000'000'000, 0}).status(), DIVSCALE_LIMIT_EXCEEDED);
  Words words = shader();
  words[spirv::bound_word] = spirv::universal_id_bound - 1000;
  EXPECT_TRUE(run(words));
  words[spirv::bound_word] = spirv::universal_id_bound;
  EXPECT_NE(run(words).error().find("--compact-ids"), std::string_view::npos);
}

TEST(CApi, RememberedModesOutliveTheirDeclaration) {
  const Words original = shader();
  const Result without_mode = run_step(original, DIVSCALE_STEP_LOWER_FLOAT_CONTROLS);
  const Words words(without_mode.words().begin(), without_mode.words().end());
  const Words flushing = output(words, Options().set_denorm(16, DIVSCALE_DENORM_FLUSH));
  EXPECT_NE(output(words), flushing);
  EXPECT_EQ(output(words, Options().remember_modes(original)), flushing);
}

TEST(CApi, RemovingAModeThatNothingRemembersIsWorthAWarning) {
  const auto warnings = [](const Options& options) {
    return run_step(shader(), DIVSCALE_STEP_LOWER_FLOAT_CONTROLS, options).diagnostics().size();
  };
  EXPECT_EQ(warnings({}), warnings(Options().remember_modes(shader())) + 1);
}

TEST(CApi, DiagnosticsHaveCodesThatDoNotChange) {
  const divscale_diagnostic note = run(shader("other")).diagnostics().at(0);
  EXPECT_EQ(note.code, DIVSCALE_DIAGNOSTIC_NO_MARKERS);
  EXPECT_EQ(note.severity, DIVSCALE_SEVERITY_NOTE);
  EXPECT_EQ(run(Words()).diagnostics().at(0).code, DIVSCALE_DIAGNOSTIC_FAILED);
  EXPECT_EQ(run(shader("amd_add_f23")).diagnostics().at(0).code, DIVSCALE_DIAGNOSTIC_UNKNOWN_MARKER);
  EXPECT_STREQ(divscale_diagnostic_code_name(DIVSCALE_DIAGNOSTIC_NO_MARKERS), "no-markers");
  EXPECT_STREQ(divscale_diagnostic_code_name(DIVSCALE_DIAGNOSTIC_AWKWARD_CARRIER), "awkward-carrier");
  EXPECT_EQ(divscale_diagnostic_code_name(static_cast<divscale_diagnostic_code>(-1)), nullptr);
}

TEST(CApi, EveryStepAndOptionChangesTheCacheKey) {
  std::set<uint64_t> keys = {divscale_cache_key(nullptr)};
  EXPECT_TRUE(keys.contains(Options().cache_key()));
  const auto expect_new = [&](const Options& options) {
    EXPECT_EQ(options.status(), DIVSCALE_OK);
    EXPECT_TRUE(keys.insert(options.cache_key()).second) << keys.size();
  };
  for (int i = 0; divscale_step_flag(i) != nullptr; ++i) expect_new(Options().add_step(static_cast<divscale_step>(i)));
  for (size_t i = 0; const divscale_flag* flag = divscale_option_flag(i); ++i) {
    const std::string_view values = flag->values != nullptr ? flag->values : "";
    const char* last = values == "HEX" ? "0" : flag->values + (values.rfind('|') + 1);
    expect_new(Options().set_flag(flag->name, values == "A-B" ? "0-1" : last));
  }
  EXPECT_TRUE(keys.contains(Options().set_exact_sites(0, 1).cache_key()));
  expect_new(Options().set_exact_sites(1, 1));
  expect_new(Options().set_exact_sites(0, 2));
  EXPECT_EQ(Options().set_exact_sites(2, 1).status(), DIVSCALE_INVALID_ARGUMENT);
  for (const int bit : {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 23}) expect_new(Options().set_guest_mode(1U << bit));
  EXPECT_TRUE(keys.contains(Options().set_guest_mode(0xff7ffc00).cache_key()));
  EXPECT_TRUE(keys.contains(Options().set_any_nan(true).cache_key()));
  EXPECT_TRUE(keys.contains(Options().set_trust_ieee(true).cache_key()));
  EXPECT_TRUE(keys.contains(Options().set_fast(true).cache_key()));
  expect_new(Options().set_trust_fma(32, true));
  expect_new(Options().set_device_denorm(32, DIVSCALE_DENORM_FLUSH, true));
  expect_new(Options().set_device_denorm_independence(DIVSCALE_INDEPENDENCE_NONE));
  expect_new(Options().remember_modes(shader()));
}

TEST(CApi, BadArgumentsAreErrors) {
  EXPECT_EQ(divscale_options_set_fuse(nullptr, 1), DIVSCALE_INVALID_ARGUMENT);
  EXPECT_EQ(Options().set_flag("denorm32", "sometimes").status(), DIVSCALE_INVALID_ARGUMENT);
  EXPECT_EQ(Options().set_flag("denorm32").status(), DIVSCALE_INVALID_ARGUMENT);
  EXPECT_EQ(Options().set_flag("no-fuse", "yes").status(), DIVSCALE_INVALID_ARGUMENT);
  EXPECT_EQ(Options().set_flag(nullptr).status(), DIVSCALE_INVALID_ARGUMENT);
  EXPECT_EQ(Options().set_trust_fma(16, true).status(), DIVSCALE_INVALID_ARGUMENT);
  EXPECT_EQ(run_step(shader(), static_cast<divscale_step>(-1)).status(), DIVSCALE_INVALID_ARGUMENT);
  EXPECT_EQ(Result(divscale_run(nullptr, 5, nullptr)).status(), DIVSCALE_INVALID_ARGUMENT);
  EXPECT_EQ(divscale_result_status(nullptr), DIVSCALE_OUT_OF_MEMORY);
  EXPECT_EQ(divscale_result_diagnostic(nullptr, 0), nullptr);
}

TEST(CApi, NamesStayText) {
  EXPECT_EQ(printable("na\xc3\xafve \xf0\x9f\x99\x82"), "na\xc3\xafve \xf0\x9f\x99\x82");
  EXPECT_EQ(printable("\n\x7f\xc0\x80\xed\xa0\x80\xe2\x80\xae\xe2\x80\xac\xc3"),
            R"(\x0a\x7f\xc0\x80\xed\xa0\x80\xe2\x80\xae\xe2\x80\xac\xc3)");
  EXPECT_LT(run(shader("amd_div_" + std::string(100'000, 'x'))).error().size(), 2000U);
}

}  // namespace
}  // namespace divscale::c_api_test
