// The programs of markers that `verify` runs: what is judged of them, and what they take in.
#include <set>

#include "fixture.h"
#include "judge/console.h"
#include "judge/programs/answers.h"
#include "judge/programs/generators.h"
#include "judge/programs/notation.h"
#include "judge/programs/program_checks.h"
#include "judge/programs/shader_writer.h"

namespace divscale::judge::programs {
namespace {

// Where a is an infinity, b is zero and c is one. "?" if nothing is judged.
std::string judged(const Spelling& spelling, bool any_nan, Carriers carriers, Register mode = {0x1c0}) {
  const std::optional<MarkerProgram> program = parse_program(f32, spelling);
  if (!program) return "no program";
  const Lowering v{.format = f32, .guest_mode = mode, .any_nan = any_nan};
  const std::optional<Answer> answer = answer_of(*program, {f32.infinity(), 0, f32.one()}, v, carriers);
  if (!answer) return "?";
  return (answer->match == Match::bits ? "" : "like ") + f32.hex(answer->value) +
         (answer->alternative ? " or " + f32.hex(*answer->alternative) : "");
}

TEST(Oracle, JudgesAProgramWhereANansBitsCannotReachItsResult) {
  const auto of_nan = [](const char* reader, bool any_nan, Register mode = {0x1c0}) {
    return judged({"mul(a, b)", reader}, any_nan, Carriers::integers, mode);
  };
  EXPECT_EQ(of_nan("add(v, c)", false), "ffc00000");
  EXPECT_EQ(of_nan("add(v, c)", true), "like ffc00000");
  EXPECT_EQ(of_nan("cvt_flr_i32(v)", false), "80000000");
  EXPECT_EQ(of_nan("cvt_flr_i32(v)", true), "?");
  EXPECT_EQ(of_nan("cvt_flr_i32(abs(v))", true), "7fffffff");
  EXPECT_EQ(of_nan("cvt_pkrtz_f16(abs(v), b)", true), "?");
  EXPECT_EQ(of_nan("cmp_class(v, 2)", true), "?");
  EXPECT_EQ(of_nan("cmp_class(v, 3)", true), "00000001");
  EXPECT_EQ(of_nan("max(v, c)", true), "3f800000");
  EXPECT_EQ(of_nan("max(v, c)", true, {0x3f0}), "like 3f800000 or ffc00000");
}

TEST(Oracle, JudgesAZerosSignInAProgramOnlyThroughIntegers) {
  EXPECT_EQ(judged({"neg(b)"}, false, Carriers::integers), "80000000");
  EXPECT_EQ(judged({"neg(b)"}, false, Carriers::floats), "like 00000000");
  EXPECT_EQ(judged({"cmp(rcp(b), c, 4)"}, false, Carriers::integers), "00000001");
  EXPECT_EQ(judged({"cmp(rcp(b), c, 4)"}, false, Carriers::floats), "?");
  EXPECT_EQ(judged({"pick(cmp(b, c, 1), 0, 1)"}, false, Carriers::integers), "00000000");
  EXPECT_EQ(judged({"pick(cmp(b, c, 1), b, -1)"}, false, Carriers::integers), "00000000");
  EXPECT_EQ(judged({"pick(cmp(b, c, 1), 0, -1)"}, false, Carriers::integers), "like 00000000");
}

TEST(Operands, RandomProgramsTakeInEveryMarker) {
  std::set<const Marker*> drawn;
  for (const Format& format : formats) {
    Generator random(format, 1);
    for (int i = 0; i < 1000; ++i)
      for (const Step& step : short_program(random, format).steps) drawn.insert(step.marker);
  }
  for (const Marker* marker : usable_markers()) EXPECT_TRUE(drawn.contains(marker)) << marker->signature.name;
}

// Without a profile this is the portable code, in both stages.
TEST(Markers, InProgramsSatisfyTheValidationLayer) {
  for (const Check& check : filter_rows(program_checks(24, 1, std::make_shared<Options>()), {"/random-"}))
    EXPECT_TRUE(is_flawless(check, compile_for(test_device(), check, check.program.build()), {.cases = 2000}));
}

// Lavapipe 26 took the bits that came out of a branch for a float, and a subnormal one for zero.
TEST(Markers, SeeASubnormalQuotient) {
  const Lowering v{
      .format = f32, .trusts_fma = can_run({.format = f32, .trusts_fma = true}), .guest_mode = Register{0x3f0}};
  for (const std::string name : {"cvt_flr_i32", "frexp_exp_i32", "frexp_mant"}) {
    MarkerProgram program = parse_program(f32, {"div(a, b)", name + "(v)"}).value_or(MarkerProgram{});
    ASSERT_FALSE(program.steps.empty());
    const size_t reader = program.steps.size() - 1;
    program.add({Action::combine, integer_type, {program.steps[reader].inputs[0], reader}});
    const Words module = write_shaders({.format = f32, .programs = {program}}, false).main;
    Check check = v.start("program", name, {.shader = module});
    check.fixed_cases = 1;
    check.make_case = [&](Generator& /*generator*/, uint64_t /*index*/) {
      const Operands x = {0x80800008, 0x40400000};
      return Case{x, answer_of(program, x, v, Carriers::integers)};
    };
    EXPECT_TRUE(is_flawless(check));
  }
}

}  // namespace
}  // namespace divscale::judge::programs
