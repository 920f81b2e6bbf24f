// The probes of `report`, on model devices. What a real one does may follow the host's CPU, so no test pins that.
#include "judge/report/behaviour.h"

#include "fixture.h"

namespace divscale::judge {
namespace {

// An IEEE 754 device, but for the traits that are set.
struct Model {
  enum class Results { kept, flushed_after_rounding, flushed_as_amd, flushed_before_rounding };

  bool flushes_operands = false;
  Results results = Results::kept;
  bool rounding_flushes = false;
  bool splits_fma = false;
  Direction rounding = Direction::nearest_even;
  std::string loses_zero_sign{};
  Encoding quotient_error = 0;

  Encoding compute(const Format& f, const std::string& function, Operands x) const {
    const bool is_rounding = function == "floor" || function == "ceil";
    if (is_rounding ? rounding_flushes : flushes_operands)
      for (Encoding& operand : x) operand = Oracle(f, Mode::flush).operand(operand);
    Oracle o(f, Mode::preserve, rounding);
    const auto [a, b, c, unused] = x;
    if (function == "add") return o.add(a, b);
    if (function == "div") return f.is_zero(a) ? a : o.div(a, b) + quotient_error;
    if (function == "fma") return splits_fma ? o.add(o.mul(a, b), c) : o.fma(a, b, c);
    if (function == "negate") return a ^ f.sign_bit();
    if (is_rounding) return o.to_integer(a, function == "floor" ? Direction::down : Direction::up);
    if (function != "mul")
      return o.to_integer(a, function == "trunc" ? Direction::toward_zero : Direction::nearest_even);
    if (results == Results::flushed_as_amd) return Oracle(f, Mode::flush).mul(a, b);
    const Encoding judged = results == Results::flushed_before_rounding
                                ? Oracle(f, Mode::preserve, Direction::toward_zero).mul(a, b)
                                : o.mul(a, b);
    return results != Results::kept && f.is_subnormal(judged) ? f.sign(judged) : o.mul(a, b);
  }

  Behaviour probe(const Format& f) const {
    const auto run = [*this, f](const std::string& function, const std::vector<Operands>& cases) {
      std::vector<Encoding> values(cases.size());
      for (size_t i = 0; i < cases.size(); ++i) {
        values[i] = compute(f, function, cases[i]);
        if (function == loses_zero_sign && f.is_zero(values[i])) values[i] = 0;
      }
      return values;
    };
    return {run, f};
  }
};

// What the probes find that an IEEE 754 device would not do.
std::string findings_on(const Model& model, const Format& f) {
  Behaviour probe = model.probe(f);
  std::string found;
  if (!probe.keeps_subnormal_operands()) found += "operands ";
  if (!probe.keeps_subnormal_results()) found += "results ";
  if (!probe.keeps_result_that_rounds_to_normal()) found += "early ";
  if (!probe.keeps_result_that_rounds_to_normal_at_full_precision()) found += "earliest ";
  if (!probe.floor_sees_subnormals()) found += "floor ";
  if (!probe.ceil_sees_subnormals()) found += "ceil ";
  if (!probe.fma_is_fused()) found += "unfused ";
  if (!probe.rounds_to_nearest_even()) found += probe.rounds_toward_zero() ? "toward-zero " : "other-rounding ";
  for (const std::string& function : probe.zero_sign_losers()) found += "zero:" + function + " ";
  return found;
}

TEST(Probes, FindEachTraitAndNoOther) {
  for (const Format& f : formats) {
    SCOPED_TRACE(f.name());
    EXPECT_EQ(findings_on({}, f), "");
    EXPECT_EQ(findings_on({.flushes_operands = true}, f), "operands ");
    EXPECT_EQ(findings_on({.results = Model::Results::flushed_after_rounding}, f), "results ");
    EXPECT_EQ(findings_on({.results = Model::Results::flushed_before_rounding}, f), "results early earliest ");
    EXPECT_EQ(findings_on({.flushes_operands = true, .results = Model::Results::flushed_as_amd}, f),
              "operands results early ");
    EXPECT_EQ(findings_on({.rounding_flushes = true}, f), "floor ceil ");
    EXPECT_EQ(findings_on({.splits_fma = true}, f), "unfused ");
    EXPECT_EQ(findings_on({.rounding = Direction::toward_zero}, f), "toward-zero ");
    EXPECT_EQ(findings_on({.rounding = Direction::up}, f), "other-rounding ");
    for (const std::string function : {"add", "mul", "div", "fma", "negate", "floor", "ceil", "trunc", "round_even"})
      EXPECT_EQ(findings_on({.loses_zero_sign = function}, f), "zero:" + function + " ");
  }
}

TEST(Probes, MeasureTheErrorOfADivision) {
  const DivisionError exact = Model().probe(f32).division_error();
  EXPECT_NEAR(exact.worst_ulps, 0.5, 0.001);
  EXPECT_EQ(exact.misrounded_share, 0);
  const DivisionError rough = Model{.quotient_error = 2}.probe(f32).division_error();
  EXPECT_NEAR(rough.worst_ulps, 2.5, 0.001);
  EXPECT_NEAR(rough.misrounded_share, 1, 1e-9);
}

}  // namespace
}  // namespace divscale::judge
