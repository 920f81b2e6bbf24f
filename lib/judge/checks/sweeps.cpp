// The rows of `verify --exhaustive`, which are the op_ functions of exhaustive.comp.
#include <algorithm>

#include "judge/checks/exhaustive.h"

namespace divscale::judge {
namespace {

struct SweepKind {
  const char* name;
  unsigned width;
  int log2_cases;
  const char* flag = nullptr;
  const char* second_flag = nullptr;
};

constexpr int log2_usual_workgroup_cases = 10;
constexpr int log2_significand_workgroup_cases = 18;

constexpr std::array<SweepKind, 10> division_sweeps{{
    {"quotients", 16, 32},
    {"reciprocals", 32, 32},
    {"exponents-div", 32, 26},
    {"exponents-scale", 32, 27},
    {"exponents-scale-manual", 32, 27, "scale-rules=manual"},
    {"exponents-div", 64, 32},
    {"exponents-scale", 64, 33},
    {"exponents-scale-manual", 64, 33, "scale-rules=manual"},
    {"random", 64, 30},
    {"near-midpoints", 64, 30},
}};

constexpr std::array<SweepKind, 7> rounding_sweeps{{
    {"floor", 32, 32, "exact-round"},
    {"ceil", 32, 32, "exact-round"},
    {"trunc", 32, 32, "exact-round"},
    {"round-even", 32, 32, "exact-round"},
    {"round", 32, 32, "exact-round"},
    {"round-ties-away", 32, 32, "exact-round", "round-ties=away"},
    {"fract", 32, 32, "exact-round"},
}};

Sweep make_sweep(const SweepKind& kind, const Lowering& v, int log2_workgroup_cases = log2_usual_workgroup_cases) {
  Program program{built_in_shader("exhaustive_" + v.format.name()), kind.name, Flags{}};
  std::replace(program.function.begin(), program.function.end(), '-', '_');
  for (const char* flag : {kind.flag, kind.second_flag})
    if (flag != nullptr) program.flags->emplace_back(flag);
  const Check check = v.start("exhaustive", kind.name, program);
  return {check.name, v, check.program, uint64_t{1} << (kind.log2_cases - log2_workgroup_cases),
          uint64_t{1} << log2_workgroup_cases};
}

}  // namespace

std::vector<Sweep> all_sweeps() {
  std::vector<Sweep> sweeps;
  for (const SweepKind& kind : division_sweeps)
    for (const Lowering& v : all_lowerings())
      if (v.format.width == kind.width) sweeps.push_back(make_sweep(kind, v));
  for (const SweepKind& kind : rounding_sweeps)
    for (const Mode mode : modes) sweeps.push_back(make_sweep(kind, {f32, mode}));

  // Last, since they take minutes. No value in them is subnormal, so one mode is enough.
  for (const bool trusts_fma : {false, true})
    sweeps.push_back(
        make_sweep({"significands", 32, 46}, {f32, Mode::preserve, trusts_fma}, log2_significand_workgroup_cases));
  return sweeps;
}

}  // namespace divscale::judge
