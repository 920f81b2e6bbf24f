// Each model device has one fault. The probe must refuse all that the fault makes wrong, and nothing else.
#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <regex>
#include <set>

#include "model_device.h"
#include "ops/candidate.h"
#include "profile/profile.h"

namespace divscale::model {
namespace {

using enum Arithmetic;
using ops::Sight;
using Names = std::set<std::string>;
using Wrong = std::optional<uint32_t>;

profile::Profile findings_on(const Device& device, Probe probe = Probe("model")) {
  return profile::from_text(profile_of(device, probe).text()).value().profile;
}

const profile::Profile& findings_without_fault(const Hardware& hardware) {
  static const std::array findings = {findings_on(keeping), findings_on(flushing)};
  return findings.at(hardware.flushes_results);
}

Names held_in(const profile::Profile& findings, Sight sight, bool of_flushed, profile::Environment environment = {}) {
  Names names;
  for (const auto& [name, verdicts] : findings.entries) {
    if (verdicts[environment.index()].held(of_flushed).has(sight)) names.insert(name.substr(name.find('/') + 1));
  }
  return names;
}

Names matching(Names names, const std::string& pattern) {
  std::erase_if(names,
                [regex = std::regex(pattern)](const std::string& name) { return !std::regex_match(name, regex); });
  return names;
}

Wrong as_bits(float x) { return std::bit_cast<uint32_t>(x); }
Wrong only_if(bool condition, Wrong wrong) { return condition ? wrong : std::nullopt; }

Wrong toward_zero(double exact) {
  const auto nearest = static_cast<float>(exact);
  return only_if(std::isnormal(nearest) && std::abs(nearest) > 1e-30F && std::abs(nearest) > std::abs(exact),
                 as_bits(std::nextafter(nearest, 0.0F)));
}

bool has_constant(const Site& site, size_t i, float value) {
  return site.operands.at(i)->is_constant && site[i] == value;
}

struct Fault {
  const char* name;
  Hardware hardware;
  std::vector<Arithmetic> in;  // empty for all
  std::function<Wrong(const Site&)> result;
  std::string refused;
  Sight sight = Sight::Variables;
  bool of_flushed = false;  // operands
};

const std::string plain = "/(native|flushed)";
const std::string products = "((mul|mad)(_legacy)?|ldexp)_flush";
const std::string extremes = "(min|max|min3|max3|med3|clamp)_(flush|preserve)";

// clang-format off
const std::vector<Fault> faults = {
    {"ProductFlushesAfterRounding", flushing, {Multiply},
     Hardware{true, true, Boundary::AfterRounding}, products + plain},
    {"ProductFlushesBeforeRounding", flushing, {Multiply},
     Hardware{true, true, Boundary::BeforeRounding}, "(mul|mad)(_legacy)?_flush" + plain},
    {"FmaFlushesAfterRounding", flushing, {Fma},
     Hardware{true, true, Boundary::AfterRounding}, "fma(_legacy)?_flush" + plain},
    {"FmaFlushesBeforeRounding", flushing, {Fma},
     Hardware{true, true, Boundary::BeforeRounding}, "fma(_legacy)?_flush" + plain},
    {"SumsKeepSubnormalResults", flushing, {Add, Subtract},
     Hardware{true, false}, "(add|subtract|mad|mad_legacy)_flush" + plain},
    {"OperandsAreNotFlushed", flushing, {},
     Hardware{false, true}, "(?!min_|max_|min3|max3|med3|clamp).*_flush/native|m.._legacy_flush/native"},
    {"ResultsAreFlushed", keeping, {Add, Subtract, Multiply, Fma},
     Hardware{false, true}, "(add|subtract|mul|fma|mul_legacy|ldexp|fract|fract_below_one)_preserve/native"},
    {"FmaIsSplit", keeping, {Fma}, [](const Site& s) { return as_bits(s[0] * s[1] + s[2]); }, "fma.*|trust-fma"},
    {"SumsTruncate", keeping, {Add, Subtract},
     [](const Site& s) { return toward_zero(double{s[0]} + (s.arithmetic == Add ? s[1] : -s[1])); },
     "(add|subtract|mad|fract).*|mul.*_preserve/trusting"},
    {"ProductsTruncate", keeping, {Multiply},
     [](const Site& s) { return toward_zero(double{s[0]} * s[1]); }, "(mul|mad).*"},
    {"DifferencesLoseTheirSign", keeping, {Subtract},
     [](const Site& s) { return as_bits(std::abs(s[0] - s[1])); },
     "subtract_preserve/native|(fma|mul|mul_legacy)_preserve/(guarded|trusting)|(min3?|max3?|med3)_flush/trusting"},
    {"NanWinsOverANumber", keeping, {Min, Max},
     [](const Site& s) { return only_if(std::isnan(s[0]), as_bits(s[0])); }, extremes + plain + "|(saturate|cvt_u32)/native"},
    {"ZerosAreNotOrdered", flushing, {Min, Max},
     [](const Site& s) { return only_if(s[0] == 0 && s[1] == 0, as_bits(s[0])); },
     extremes + plain + "|saturate/native"},
    {"NanIsLess", keeping, {Less},
     [](const Site& s) { return Wrong(!(s[0] >= s[1])); },
     "(cmp|min_legacy|max_legacy).*|(mul|mad|fma)(_legacy)?_flush/trusting|mul.*_preserve/trusting"},
    {"NanIsLessAmongFlushedOperands", flushing, {Less},
     [](const Site& s) { return only_if(std::isnan(s[1]), 1); },
     "(cmp|min_legacy|max_legacy).*", Sight::Variables, true},
    {"RoundingLosesTheSignOfZero", keeping, {Floor, Ceil, Trunc, RoundEven},
     [](const Site& s) { return only_if(keeping(s) == 0x80000000, 0); },
     "(floor|ceil|trunc|round_even|fract).*/(native|flushed)"},
    {"TiesRoundAway", keeping, {RoundEven},
     [](const Site& s) { return as_bits(std::round(s[0])); }, "round_even/native"},
    {"ConversionsRound", keeping, {ToSigned, ToUnsigned},
     [](const Site& s) { return only_if(s[0] > 0.5F && s[0] < 1, 1); }, "cvt_[iu]32/native"},
    {"ConversionsTruncate", keeping, {FromSigned, FromUnsigned},
     [](const Site& s) {
       const uint32_t word = s.operands[0]->words[0];
       return s.arithmetic == FromSigned ? toward_zero(static_cast<int32_t>(word)) : toward_zero(word);
     }, "from_[iu]32/native"},

    // A compiler's, which the boundary cases do not show.
    {"ZeroTimesAnythingIsZero", flushing, {Multiply},
     [](const Site& s) { return only_if(has_constant(s, 0, 0) || has_constant(s, 1, 0), 0); },
     "(mul|mad|ldexp)_flush/native", Sight::Zero},
    {"AFactorOfOneIsDropped", flushing, {Multiply},
     [](const Site& s) { return only_if(has_constant(s, 1, 1), as_bits(s[0])); }, "mul_flush/native", Sight::Unit},
    {"DoublingAddsToTheExponent", keeping, {Multiply},
     [](const Site& s) { return only_if(has_constant(s, 1, 2), s.operands[0]->words[0] + 0x800000); },
     "(mul|mad).*", Sight::Everyday},
    {"InfinityIsTakenForLarge", keeping, {Add},
     [](const Site& s) { return only_if(has_constant(s, 1, HUGE_VALF), as_bits(s[1])); },
     "(add|mad).*|subtract_flush/trusting", Sight::Extreme},
    {"AValueCancelsItself", keeping, {Subtract},
     [](const Site& s) { return only_if(s.operands[0]->id == s.operands[1]->id, 0); },
     "subtract_preserve/native", Sight::Repeated},
    {"ProductAndSumAreFused", keeping, {Add},
     [](const Site& s) {
       const auto& factors = s.operands[0]->factors;
       return factors ? as_bits(std::fma((*factors)[0], (*factors)[1], s[1])) : std::nullopt;
     }, "(add|mul|ldexp)_preserve/native", Sight::Chain},
    {"ConstantFactorsAreFolded", keeping, {Fma},
     [](const Site& s) {
       return only_if(s.operands[0]->is_constant && s.operands[1]->is_constant, as_bits(s[0] * s[1] + s[2]));
     }, "fma.*", Sight::Factors},
    {"ConstantZerosLoseTheirSign", keeping, {Floor},
     [](const Site& s) { return only_if(has_constant(s, 0, 0), 0); },
     "(floor|fract).*/(native|flushed)", Sight::Zeros},
    {"AValueEqualsItself", keeping, {Equal},
     [](const Site& s) { return only_if(s.operands[0]->id == s.operands[1]->id, 1); }, "(?!clamp).*", Sight::OwnNans},
};
// clang-format on

class OneFault : public testing::TestWithParam<size_t> {};

TEST_P(OneFault, CostsJustTheCandidatesThatItMakesWrong) {
  const Fault& fault = faults[GetParam()];
  const profile::Profile findings = findings_on([&](const Site& site) {
    const bool is_hit = fault.in.empty() || std::count(fault.in.begin(), fault.in.end(), site.arithmetic) != 0;
    const Wrong wrong = is_hit ? fault.result(site) : std::nullopt;
    return wrong ? *wrong : fault.hardware(site);
  });
  const Names before = held_in(findings_without_fault(fault.hardware), fault.sight, fault.of_flushed);
  Names refused = before;
  for (const std::string& name : held_in(findings, fault.sight, fault.of_flushed)) refused.erase(name);
  EXPECT_EQ(refused, matching(before, fault.refused));
  EXPECT_FALSE(refused.empty());
}

INSTANTIATE_TEST_SUITE_P(Probe, OneFault, testing::Range(size_t{0}, faults.size()),
                         [](const auto& row) { return faults[row.param].name; });

TEST(Probe, HasAFaultForEveryCandidate) {
  Names left;
  for (const ops::Variant& subject : ops::subjects_at(32)) left.insert(subject_name(subject).substr(4));
  for (const Fault& fault : faults) {
    for (const std::string& name :
         matching(held_in(findings_without_fault(fault.hardware), fault.sight, fault.of_flushed), fault.refused))
      left.erase(name);
  }
  EXPECT_EQ(left, Names());
}

// The model has no Ldexp at all, since that is undefined for most exponents of a guest's.
TEST(Probe, GivesNoInstructionAnOperandThatItIsUndefinedFor) {
  size_t conversions = 0;
  size_t out_of_range = 0;
  findings_on([&](const Site& site) {
    if (site.is({ToSigned, ToUnsigned})) {
      const bool is_signed = site.arithmetic == ToSigned;
      ++conversions;
      if (!(is_signed ? std::abs(site[0]) <= 0x1p31F && site[0] != 0x1p31F : site[0] > -1 && site[0] < 0x1p32F))
        ++out_of_range;
    }
    return keeping(site);
  });
  EXPECT_GT(conversions, 0U);
  EXPECT_EQ(out_of_range, 0U);
}

TEST(Probe, FindsLdexpRightWhereProductsAre) {
  EXPECT_TRUE(held_in(findings_without_fault(keeping), Sight::Variables, false).contains("ldexp_preserve/native"));
  EXPECT_TRUE(held_in(findings_without_fault(flushing), Sight::Variables, false).contains("ldexp_flush/native"));
}

TEST(Probe, TellsStagesAndDeclarationsApart) {
  Probe probe("model");
  probe.add_stage(DIVSCALE_STAGE_VERTEX)
      .add_stage(DIVSCALE_STAGE_FRAGMENT)
      .add_width(32, DIVSCALE_CONTROL_ROUNDING_RTE);
  const auto keeps = [](divscale_stage stage, bool declares_rte) {
    return declares_rte != (stage == DIVSCALE_STAGE_VERTEX);
  };
  const profile::Profile findings =
      findings_on([&](const Site& site) { return (keeps(site.stage, site.declares_rte) ? keeping : flushing)(site); },
                  std::move(probe));
  for (const divscale_stage stage : {DIVSCALE_STAGE_COMPUTE, DIVSCALE_STAGE_VERTEX, DIVSCALE_STAGE_FRAGMENT}) {
    for (const profile::Controls controls : {0U, unsigned{DIVSCALE_CONTROL_ROUNDING_RTE}}) {
      EXPECT_EQ(matching(held_in(findings, Sight::Chain, false, {stage, controls}), "add_.*/native"),
                Names{keeps(stage, controls != 0) ? "add_preserve/native" : "add_flush/native"});
    }
  }
}

}  // namespace
}  // namespace divscale::model
