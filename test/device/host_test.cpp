// divscale_evaluate against the oracle, on the cases that devices get.
#include <cfenv>
#include <iostream>

#include "divscale/divscale.hpp"
#include "fixture.h"
#include "judge/checks/vectors.h"

#ifdef __SSE__
#include <xmmintrin.h>
#endif

namespace divscale::judge {
namespace {

// As an emulator may have it: rounding down, flushing, and trapping where the host can.
class EmulatorEnvironment {
 public:
  EmulatorEnvironment() {
    std::feholdexcept(&saved_);
    std::fesetround(FE_DOWNWARD);
#if defined(__SSE__)
    _mm_setcsr(_mm_getcsr() | 0x8040);
#elif defined(__aarch64__)
    uint64_t control = 0;
    asm volatile("mrs %0, fpcr" : "=r"(control));
    asm volatile("msr fpcr, %0" : : "r"(control | 1 << 24));
#else
    std::cerr << "NOTICE: flush-to-zero is not tested on this host\n";
#endif
    feenableexcept(FE_ALL_EXCEPT);
  }
  ~EmulatorEnvironment() { std::fesetenv(&saved_); }

  static bool is_untouched() { return std::fegetround() == FE_DOWNWARD && std::fetestexcept(FE_ALL_EXCEPT) == 0; }

 private:
  std::fenv_t saved_{};
};

// A value and a flag for each case, as a device would return them.
std::vector<uint64_t> evaluate_all(const Check& check, const std::vector<Case>& cases) {
  Options options;
  for (const std::string& flag : *check.program.flags) {
    const size_t equals = flag.find('=');
    options.set_flag(flag.substr(0, equals).c_str(), equals == std::string::npos ? nullptr : &flag[equals + 1]);
  }
  std::vector<uint64_t> results;
  for (const Case& c : cases) {
    uint64_t value = 0;
    EXPECT_EQ(divscale_evaluate(check.program.marker.c_str(), options.get(), c.operands.data(), check.arity, &value),
              DIVSCALE_OK);
    results.insert(results.end(), {value, 0});
  }
  return results;
}

void expect_agreement(const Check& check, const Sample& sample) {
  Generator generator(check.operand_format, sample.seed);
  std::vector<Case> cases;
  while (cases.size() < sample.cases) cases.push_back(check.make_case(generator, cases.size()));

  const std::vector<uint64_t> results = evaluate_all(check, cases);
  Outcome outcome;
  judge_results(check, cases, results, outcome);
  EXPECT_EQ(outcome.cases, cases.size());
  EXPECT_EQ(outcome.examples, std::vector<std::string>()) << check.name;

  const EmulatorEnvironment environment;
  EXPECT_TRUE(evaluate_all(check, cases) == results) << check.name;
  EXPECT_TRUE(EmulatorEnvironment::is_untouched()) << check.name;
}

TEST(Host, AgreesWithTheOracleOnEveryMarkerInAnyEnvironment) {
  for (const Marker& marker : known_markers()) {
    for (const Mode mode : modes)
      expect_agreement(marker.check({marker.format, mode}, "host"), {is_divisions(marker) ? 250000U : 20000U, 3});
  }
}

TEST(Host, AgreesWithTheOracleUnderEveryMode) {
  for (const Marker& marker : known_markers()) {
    for (const Register mode : all_guest_modes())
      expect_agreement(marker.check({.format = marker.format, .guest_mode = mode}, "host"), {500, mode.bits});
  }
}

TEST(Host, GivesEveryHardwareVector) {
  for (const auto& [marker, mode, operands, wanted] : hardware_vectors()) {
    const std::string name = marker->signature.name + ("_mode" + mode.hex());
    uint64_t result = 0;
    EXPECT_EQ(divscale_evaluate(name.c_str(), nullptr, operands.data(), marker->signature.operand_count, &result),
              DIVSCALE_OK);
    EXPECT_EQ(result, wanted) << name << " " << f32.hex(operands[0]);
  }
}

}  // namespace
}  // namespace divscale::judge
