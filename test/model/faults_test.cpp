// Each model device has one fault. The probe must refuse all that the fault makes wrong, and nothing else.
#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <regex>
#include <set>

#include "model_device.h"
#include "profile/entries.h"
#include "profile/profile.h"

namespace divscale::model {
namespace {

using enum Arithmetic;
using Names = std::set<std::string>;
using Wrong = std::optional<uint32_t>;

constexpr profile::Environment plainest{DIVSCALE_STAGE_COMPUTE, profile::keeps_specials};

profile::Profile findings_on(const Device& device, Probe probe = Probe("model"), Compiler compiler = Compiler::Usual) {
  return profile::from_text(profile_of(device, probe, compiler).text()).value().profile;
}

const profile::Profile& findings_without_fault(const Hardware& hardware) {
  static const std::array findings = {findings_on(keeping), findings_on(flushing)};
  return findings.at(hardware.flushes_results);
}

using Verdict = profile::Environments profile::Verdicts::*;
constexpr Verdict right = &profile::Verdicts::right;
constexpr Verdict wrong_alone = &profile::Verdicts::wrong_alone;
constexpr Verdict wrong_in_programs = &profile::Verdicts::wrong_in_programs;

Names names_with(const profile::Profile& findings, Verdict verdict, profile::Environment environment = plainest) {
  Names names;
  for (const auto& [name, verdicts] : findings.entries) {
    if ((verdicts.*verdict)[environment.index()]) names.insert(name.substr(name.find('/') + 1));
  }
  return names;
}

Names without(Names names, const Names& others) {
  for (const std::string& name : others) names.erase(name);
  return names;
}

Names all_names() {
  Names names;
  for (const ops::Variant& variant : profile::measured_variants(32))
    names.insert(profile::entry_name(variant).substr(4));
  return names;
}

Names right_alone_on(const Hardware& hardware) {
  return without(all_names(), names_with(findings_without_fault(hardware), wrong_alone));
}

Names matching(Names names, const std::string& pattern) {
  std::erase_if(names,
                [regex = std::regex(pattern)](const std::string& name) { return !std::regex_match(name, regex); });
  return names;
}

std::string listed(const Names& names) {
  std::string list;
  for (const std::string& name : names) list.append(name).append(" ");
  return list;
}

Wrong as_bits(float x) { return std::bit_cast<uint32_t>(x); }
Wrong only_if(bool condition, Wrong wrong) { return condition ? wrong : std::nullopt; }

float result_of(const Site& site) { return std::bit_cast<float>(flushing(site)); }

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

  uint32_t operator()(const Site& site) const {
    const bool is_hit = in.empty() || std::count(in.begin(), in.end(), site.arithmetic) != 0;
    const Wrong wrong = is_hit ? result(site) : std::nullopt;
    return wrong ? *wrong : hardware(site);
  }
};

const std::string plain = "/(native|flushed)";
const std::string products = "((mul|mad)(_legacy)?|ldexp)_flush";
const std::string extremes = "(min|max|min3|max3|med3|clamp)_(flush|preserve)";

const std::string kernels = "(exp|log|log_clamp|(sin|cos)(_gfx7)?)_(flush|preserve)" + plain;
const std::string reciprocals = "rcp(_clamp|_legacy)?_flush" + plain;
const std::string roots = "(root|rsq(_clamp|_legacy)?)_flush" + plain;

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
     Hardware{false, true},
     "(?!min_|max_|min3|max3|med3|clamp|exp|log|sin|cos).*_flush/native|m.._legacy_flush/native|cube(id|sc|tc)/native"},
    {"ResultsAreFlushed", keeping, {Add, Subtract, Multiply, Fma},
     Hardware{false, true}, "(add|subtract|mul|fma|mul_legacy|ldexp|fract|fract_below_one)_preserve/native"},
    {"FmaIsSplit", keeping, {Fma}, [](const Site& s) { return as_bits(s[0] * s[1] + s[2]); },
     "fma(?!.*(fast|in-f32)).*|trust-fma|cvt_pknorm.*|root_preserve/native-in-f32|" + kernels + "|" + roots},
    {"SumsTruncate", keeping, {Add, Subtract},
     [](const Site& s) { return toward_zero(double{s[0]} + (s.arithmetic == Add ? s[1] : -s[1])); },
     "(add|subtract|mad|fract)(?!.*native-in-f32).*|mul.*_preserve/trusting|(fma|mul|narrow)/fast-in-f32"},
    {"ProductsTruncate", keeping, {Multiply},
     [](const Site& s) { return toward_zero(double{s[0]} * s[1]); }, "(mul(?!.*in-f32)|mad(?!.*fast)).*"},
    {"DifferencesLoseTheirSign", keeping, {Subtract},
     [](const Site& s) { return as_bits(std::abs(s[0] - s[1])); },
     "subtract(_preserve/native|/fast)|(fma|mul|mul_legacy)_preserve/(guarded|trusting)|trust-fma|fma.*in-f32|" + kernels},
    {"NanWinsOverANumber", keeping, {Min, Max},
     [](const Site& s) { return only_if(std::isnan(s[0]), as_bits(s[0])); },
     extremes + plain + "|(saturate|cvt_u32|cvt_pknorm_u16)/native|(min3?|max3?|med3|saturate|cvt_u32)/fast|" + roots +
         "|(rcp|rsq|root)_preserve/native-in-f32"},
    {"ZerosAreNotOrdered", flushing, {Min, Max},
     [](const Site& s) { return only_if(s[0] == 0 && s[1] == 0, as_bits(s[0])); },
     extremes + plain + "|saturate/native"},
    {"NanIsLess", keeping, {Less},
     [](const Site& s) { return Wrong(!(s[0] >= s[1])); },
     "(cmp|min_legacy|max_legacy).*|(mul|mad|fma)(_legacy)?_flush/trusting|mul.*_preserve/trusting"
     "|cube.*/fast|cubema.*|cvt_flr.*|cvt_pkrtz/fast-in-f32|fma.*in-f32"},
    {"RoundingLosesTheSignOfZero", keeping, {Floor, Ceil, Trunc, RoundEven},
     [](const Site& s) { return only_if(keeping(s) == 0x80000000, 0); },
     "(floor|ceil|trunc|round_even|fract).*/(native|flushed|fast)"},
    {"TiesRoundAway", keeping, {RoundEven},
     [](const Site& s) { return as_bits(std::round(s[0])); }, "round_even/(native|fast)"},
    {"ConversionsRound", keeping, {ToSigned, ToUnsigned},
     [](const Site& s) { return only_if(s[0] > 0.5F && s[0] < 1, 1); }, "cvt_[iu]32/(native|fast)"},
    {"ConversionsTruncate", keeping, {FromSigned, FromUnsigned},
     [](const Site& s) {
       const uint32_t word = s.operands[0]->words[0];
       return s.arithmetic == FromSigned ? toward_zero(static_cast<int32_t>(word)) : toward_zero(word);
     }, "from_[iu]32/(native|fast)"},
    {"EstimatesHaveElevenBits", flushing, {Divide, InverseSqrt, Sqrt},
     [](const Site& s) { return only_if(std::isnormal(result_of(s)), flushing(s) | 0xfff); },
     reciprocals + "|" + roots + "|rcp_preserve/native-in-f32|trust-fma"},
    {"ReciprocalsAreTwoUlpShort", flushing, {Divide},
     [](const Site& s) { return only_if(std::isnormal(result_of(s)) && (flushing(s) & 0x7fffff) > 2, flushing(s) - 2); },
     reciprocals},
    {"EstimatesKnowOnlyFiniteNumbers", flushing, {Divide, InverseSqrt, Sqrt, Exp2, Log2, Sin, Cos},
     [](const Site& s) { return only_if(!std::isfinite(s[0]) || std::isinf(s[1]), as_bits(1)); },
     "(rcp|rsq|root).*|(exp|log|sin|cos).*/fast(-in-f32)?"},
    {"ProductsDoNotKeepAnInfinity", flushing, {Multiply},
     [](const Site& s) { return only_if(std::isinf(s[0]) && std::isinf(result_of(s)), flushing(s) - 1); },
     "(mul(?!.*in-f32)|mad|ldexp|fma.*in-f32|omod.*fast).*"
     "|(add|subtract|fma)(_flush/native|/fast)"},  // these hide an operand with a product
    {"FmaDropsANanAddend", keeping, {Fma},
     [](const Site& s) { return only_if(std::isnan(s[2]) && std::isnormal(s[0] * s[1]), as_bits(s[0] * s[1])); },
     "fma(?!.*in-f32).*|dot2/fast"},
    {"PackingLosesABit", keeping, {Pack},
     [](const Site& s) { return only_if(std::abs(s[0]) > 1 && std::abs(s[0]) < 60000, keeping(s) & ~1U); },
     "(?!widen).*/native-in-f32|cvt_pkrtz/fast-in-f32"},
    {"SmallHalvesUnpackAsPlusZero", keeping, {Unpack},
     [](const Site& s) { return only_if((s.operands[0]->words[0] & 0x7c00) == 0, 0); },
     "(?!narrow|cos|exp|log|cvt_pkrtz/fast).*-in-f32"},
};

// A compiler's rules for operands that it knows, which the boundary cases do not show.
const std::vector<Fault> rules_for_known_operands = {
    {"AFactorOfOneIsDropped", flushing, {Multiply},
     [](const Site& s) { return has_constant(s, 0, 1) ? as_bits(s[1]) : only_if(has_constant(s, 1, 1), as_bits(s[0])); },
     "mul_flush/native"},
    {"AValueCancelsItself", keeping, {Subtract},
     [](const Site& s) { return only_if(s.operands[0]->id == s.operands[1]->id && !s.operands[0]->is_constant, 0); },
     "subtract_preserve/native"},
    {"ConstantFactorsAreFolded", keeping, {Fma},
     [](const Site& s) {
       return only_if(s.operands[0]->is_constant && s.operands[1]->is_constant, as_bits(s[0] * s[1] + s[2]));
     }, "fma_preserve/native|trust-fma"},
    {"ConstantZerosLoseTheirSign", keeping, {Floor},
     [](const Site& s) { return only_if(has_constant(s, 0, 0), 0); }, "floor_preserve/native"},
    {"AMinimumWithOneSaturates", flushing, {Min},
     [](const Site& s) { return only_if((has_constant(s, 0, 1) || has_constant(s, 1, 1)) && std::isnan(s[0] + s[1]), 0); }
    , "min_flush/native"},
};

// Its faults that hiding leaves to the probe.
const std::vector<Fault> faults_in_programs = {
    {"ZeroTimesAnythingIsZero", flushing, {Multiply},
     [](const Site& s) { return only_if(has_constant(s, 0, 0) || has_constant(s, 1, 0), 0); }, "mul_flush/native"},
    {"DoublingAddsToTheExponent", keeping, {Multiply},
     [](const Site& s) {
       const size_t other = has_constant(s, 0, 2) ? 1 : 0;
       return only_if(has_constant(s, 1 - other, 2), s.operands.at(other)->words[0] + 0x800000);
     }, "mul_preserve/native"},
    {"ProductAndSumAreFused", keeping, {Add},
     [](const Site& s) {
       const auto& factors = s.operands[0]->factors;
       return factors ? as_bits(std::fma((*factors)[0], (*factors)[1], s[1])) : std::nullopt;
     }, "(add|mul)_preserve/native"},
    {"AValueEqualsItself", keeping, {Equal},
     [](const Site& s) { return only_if(s.operands[0]->id == s.operands[1]->id, 1); },
     "(add|mul|fma|min|floor)_preserve/native"},
};
// clang-format on

std::string name_of(const testing::TestParamInfo<Fault>& row) { return row.param.name; }
void PrintTo(const Fault& fault, std::ostream* out) { *out << fault.name; }  // NOLINT(readability-identifier-naming)

class HardwareFault : public testing::TestWithParam<Fault> {};

TEST_P(HardwareFault, CostsJustTheCodeThatItMakesWrong) {
  const Names before = right_alone_on(GetParam().hardware);
  const Names refused = without(before, without(before, names_with(findings_on(GetParam()), wrong_alone)));
  EXPECT_EQ(listed(without(refused, matching(before, GetParam().refused))), "") << "are refused too";
  EXPECT_EQ(listed(without(matching(before, GetParam().refused), refused)), "") << "are not refused";
  EXPECT_FALSE(refused.empty());
}

INSTANTIATE_TEST_SUITE_P(Probe, HardwareFault, testing::ValuesIn(faults), name_of);

void expect_refusal_in_programs(const Fault& fault, Compiler compiler) {
  const Names expected = matching(names_with(findings_without_fault(fault.hardware), right), fault.refused);
  EXPECT_FALSE(expected.empty());
  const profile::Profile findings = findings_on(fault, Probe("model"), compiler);
  EXPECT_EQ(matching(names_with(findings, wrong_in_programs), fault.refused), expected);
  EXPECT_EQ(matching(names_with(findings, right), fault.refused), Names());
}

class RuleForKnownOperands : public testing::TestWithParam<Fault> {};

TEST_P(RuleForKnownOperands, IsFoundWhereTheCompilerSeesThroughTheZero) {
  expect_refusal_in_programs(GetParam(), Compiler::SeesThroughZero);
}

INSTANTIATE_TEST_SUITE_P(Probe, RuleForKnownOperands, testing::ValuesIn(rules_for_known_operands), name_of);

class FaultInPrograms : public testing::TestWithParam<Fault> {};

TEST_P(FaultInPrograms, IsFound) { expect_refusal_in_programs(GetParam(), Compiler::Usual); }

INSTANTIATE_TEST_SUITE_P(Probe, FaultInPrograms, testing::ValuesIn(faults_in_programs), name_of);

TEST(Probe, FindsThatHiddenOperandsEscapeACompilersRules) {
  const profile::Profile findings = findings_on([](const Site& site) {
    for (const size_t rule : {0U, 2U, 3U}) {
      const Fault& fault = rules_for_known_operands[rule];
      if (const Wrong wrong = fault.in[0] == site.arithmetic ? fault.result(site) : std::nullopt) return *wrong;
    }
    return flushing(site);
  });
  EXPECT_EQ(listed(without(names_with(findings_without_fault(flushing), right), names_with(findings, right))), "");
}

TEST(Probe, HasAFaultForEveryEntryThatCanBeRight) {
  Names left = right_alone_on(keeping);
  left.merge(right_alone_on(flushing));
  for (const Fault& fault : faults) left = without(left, matching(right_alone_on(fault.hardware), fault.refused));
  EXPECT_EQ(listed(left), "");
}

TEST(Probe, RulesOutNoFastCodeOnADeviceWithoutFault) {
  for (const Hardware& hardware : {keeping, flushing})
    EXPECT_EQ(listed(matching(names_with(findings_without_fault(hardware), wrong_alone), ".*/fast.*")), "");
}

TEST(Probe, AsksOnlyAboutFmaWithoutSignedZeroInfNanPreserve) {
  Probe probe("model");
  probe.add_width(32, 0);
  EXPECT_EQ(names_with(findings_on(flushing, std::move(probe)), right, {}), Names{"trust-fma"});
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
  EXPECT_TRUE(names_with(findings_without_fault(keeping), right).contains("ldexp_preserve/native"));
  EXPECT_TRUE(names_with(findings_without_fault(flushing), right).contains("ldexp_flush/native"));
}

TEST(Probe, TellsStagesAndDeclarationsApart) {
  Probe probe("model");
  probe.add_stage(DIVSCALE_STAGE_VERTEX)
      .add_stage(DIVSCALE_STAGE_FRAGMENT)
      .add_width(32, DIVSCALE_CONTROL_ROUNDING_RTE | profile::keeps_specials);
  const auto keeps = [](divscale_stage stage, bool declares_rte) {
    return declares_rte != (stage == DIVSCALE_STAGE_VERTEX);
  };
  const profile::Profile findings =
      findings_on([&](const Site& site) { return (keeps(site.stage, site.declares_rte) ? keeping : flushing)(site); },
                  std::move(probe));
  for (const divscale_stage stage : {DIVSCALE_STAGE_COMPUTE, DIVSCALE_STAGE_VERTEX, DIVSCALE_STAGE_FRAGMENT}) {
    for (const profile::Controls controls : {0U, unsigned{DIVSCALE_CONTROL_ROUNDING_RTE}}) {
      EXPECT_EQ(matching(names_with(findings, right, {stage, controls | profile::keeps_specials}), "add_.*/native"),
                Names{keeps(stage, controls != 0) ? "add_preserve/native" : "add_flush/native"});
    }
  }
}

}  // namespace
}  // namespace divscale::model
