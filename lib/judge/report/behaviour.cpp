#include "judge/report/behaviour.h"

#include <algorithm>

namespace divscale::judge {
namespace {

Behaviour::Runner runner_on(device::Device& device, const Format& f) {
  return [&device, f](const std::string& function, const std::vector<Operands>& cases) {
    std::vector<uint64_t> operands;
    for (const Operands& x : cases) operands.insert(operands.end(), x.begin(), x.end());
    const Program program{built_in_shader("native_" + f.name()), function};
    const std::vector<uint64_t> results = device.run(device.compile(program.build()), operands);
    std::vector<Encoding> values(cases.size());
    for (size_t i = 0; i < values.size(); ++i) values[i] = results[i * device::results_per_lane];
    return values;
  };
}

}  // namespace

Behaviour::Behaviour(device::Device& device, const Format& format) : Behaviour(runner_on(device, format), format) {}

bool Behaviour::keeps_subnormal_operands() { return run("mul", {f_.smallest_normal() / 2, constant(4)}) != 0; }

bool Behaviour::keeps_subnormal_results() { return run("mul", {f_.smallest_normal(), constant(0.5)}) != 0; }

bool Behaviour::keeps_result_that_rounds_to_normal() { return run("mul", {f_.smallest_normal(), f_.one() - 1}) != 0; }

// (1 + u)(1 - u) is 1 - u^2, which rounds to 1 at any exponent.
bool Behaviour::keeps_result_that_rounds_to_normal_at_full_precision() {
  return run("mul", {f_.smallest_normal() + 1, f_.one() - 2}) != 0;
}

bool Behaviour::floor_sees_subnormals() {
  return run("floor", {f_.sign_bit() | (f_.smallest_normal() - 3)}) == constant(-1);
}

bool Behaviour::ceil_sees_subnormals() { return run("ceil", {f_.smallest_normal() - 3}) == f_.one(); }

// (16 + u)^2 - (256 + 32u) is u^2, which a rounded product has lost.
bool Behaviour::fma_is_fused() {
  const Encoding a = constant(16) + 1;
  const Encoding c = constant(-256) + 2;
  return run("fma", {a, a, c}) == Oracle(f_).fma(a, a, c);
}

// `excess` is how far the nearest result lies beyond the exact one, away from zero.
bool Behaviour::rounds_as(const std::function<Encoding(Encoding nearest, double excess)>& expected) {
  Generator generator(f_, 1);
  Oracle oracle(f_);
  std::vector<Operands> cases(1024);
  std::vector<Encoding> sums;
  std::vector<Encoding> products;
  for (Operands& x : cases) {
    const Encoding sign = f_.sign(generator.any());
    x = {sign | f_.pack(f_.bias + 2, f_.fraction(generator.any())), sign | f_.one() | f_.fraction(generator.any())};
    const double a = std::abs(f_.value(x[0]));
    const double b = std::abs(f_.value(x[1]));
    const Encoding sum = oracle.add(x[0], x[1]);
    const Encoding product = oracle.mul(x[0], x[1]);
    sums.push_back(expected(sum, std::abs(f_.value(sum)) - a - b));
    products.push_back(expected(product, std::fma(-a, b, f_.value(product))));
  }
  return run_all_("add", cases) == sums && run_all_("mul", cases) == products;
}

bool Behaviour::rounds_to_nearest_even() {
  return rounds_as([](Encoding nearest, double /*excess*/) { return nearest; });
}

bool Behaviour::rounds_toward_zero() {
  return rounds_as([](Encoding nearest, double excess) { return excess > 0 ? nearest - 1 : nearest; });
}

bool Behaviour::is_ieee() {
  std::vector<Encoding> values;
  for (const Encoding magnitude : {Encoding{0}, f_.one(), f_.infinity() - 1, f_.infinity(), f_.magnitude(f_.qnan())})
    for (const Encoding sign : {Encoding{0}, f_.sign_bit()}) values.push_back(sign | magnitude);
  std::vector<Operands> cases;
  for (const Encoding a : values)
    for (const Encoding b : values)
      for (const Encoding c : values) cases.push_back({a, b, c});

  Oracle oracle(f_);
  const auto agrees = [&](const std::string& function, const auto& expected) {
    const std::vector<Encoding> results = run_all_(function, cases);
    return std::equal(results.begin(), results.end(), cases.begin(), [&](Encoding result, const Operands& x) {
      return f_.is_nan(expected(x)) ? f_.is_nan(result) : result == expected(x);
    });
  };
  const bool flushes_with_sign = f_.sign(run("mul", {f_.smallest_normal(), constant(-0.5)})) != 0;
  return rounds_to_nearest_even() && flushes_with_sign &&
         agrees("add", [&](const Operands& x) { return oracle.add(x[0], x[1]); }) &&
         agrees("mul", [&](const Operands& x) { return oracle.mul(x[0], x[1]); }) &&
         agrees("fma", [&](const Operands& x) { return oracle.fma(x[0], x[1], x[2]); });
}

std::vector<std::string> Behaviour::zero_sign_losers() {
  const Encoding zero = f_.sign_bit();
  const std::vector<std::pair<std::string, Operands>> giving_minus_zero{
      {"add", {zero, zero}}, {"mul", {zero, f_.one()}}, {"div", {zero, f_.one()}}, {"fma", {zero, f_.one(), zero}},
      {"negate", {0}},       {"floor", {zero}},         {"ceil", {zero}},          {"trunc", {zero}},
      {"round_even", {zero}}};
  std::vector<std::string> losers;
  for (const auto& [function, x] : giving_minus_zero)
    if (run(function, x) != zero) losers.push_back(function);
  return losers;
}

DivisionError Behaviour::division_error() {
  Generator generator(f_, 1);
  std::vector<Operands> cases(1 << 17);
  for (Operands& x : cases) x = {generator.everyday(), generator.everyday()};
  const std::vector<Encoding> quotients = run_all_("div", cases);

  DivisionError error;
  for (size_t i = 0; i < cases.size(); ++i) {
    const Encoding right = Oracle(f_).div(cases[i][0], cases[i][1]);
    const double d = f_.value(cases[i][1]);
    const double remainder = std::fma(f_.value(quotients[i]), d, -f_.value(cases[i][0]));
    const double ulps = std::ldexp(std::abs(remainder / d), f_.bias + f_.fraction_bits - f_.exponent(right));
    error.worst_ulps = std::max(error.worst_ulps, ulps);
    if (quotients[i] != right) error.misrounded_share += 1.0 / static_cast<double>(cases.size());
  }
  return error;
}

SubgroupWidth measure_subgroups(device::Device& device) {
  constexpr uint32_t lanes = 128;
  const device::Buffers buffers = device.upload(Operands{}, lanes);
  device.dispatch(device.compile(built_in_shader("subgroup")), buffers, 1);
  const std::vector<uint64_t> results = device.download(buffers);
  const auto elected = std::count_if(results.begin(), results.end(), [](uint64_t result) { return result >> 32 == 1; });
  return {static_cast<uint32_t>(results[0]), elected == 0 ? 0 : lanes / static_cast<uint32_t>(elected)};
}

}  // namespace divscale::judge
