// The rows of `verify --exhaustive`, which are the op_ functions of the shaders named exhaustive.
#include <algorithm>

#include "judge/checks/exhaustive.h"
#include "judge/checks/marker_checks.h"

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

// Those whose operands have 32 bits in all, or would but for an integer that picks among cases.
bool is_swept_whole(const Marker& marker) {
  const divscale_marker& signature = marker.signature;
  if (signature.name == std::string("amd_cvt_pkrtz_f16_f32")) return true;  // which converts each operand alone
  if (marker.format.width == 32) return signature.operand_count == 1 && !marker.has_few_operands();
  return marker.format.width == 16 && (signature.operand_count == 2 || signature.name == std::string("amd_cmp_f16"));
}

void add_marker_sweeps(std::vector<Sweep>& sweeps, const Marker& marker) {
  const unsigned trusts = marker.format.width == 16 ? trusts_nothing : marker.oracle->trusts;
  const std::string kind = marker.oracle->is_estimate(marker.format) ? "estimates_" : "markers_";
  const Program program{.shader = built_in_shader("exhaustive_" + kind + marker.format.name()),
                        .function = std::string("every_") + marker.oracle->stem,
                        .marker = marker.signature.name};
  for (const Register mode : {Register{0x1c0}, Register{0x3f0}}) {
    for (const bool is_trusting : {false, true}) {
      if (is_trusting && trusts == trusts_nothing) continue;
      const Lowering v{.format = marker.format,
                       .trusts_fma = is_trusting,
                       .guest_mode = mode,
                       .trusts_ieee = is_trusting && trusts == trusts_ieee};
      const Check check = v.start("exhaustive", marker.oracle->stem + std::string("-marker"), program);
      sweeps.push_back({check.name, v, check.program, uint64_t{1} << (32 - log2_usual_workgroup_cases),
                        uint64_t{1} << log2_usual_workgroup_cases});
    }
  }
}

}  // namespace

std::vector<Sweep> all_sweeps() {
  std::vector<Sweep> sweeps;
  for (const SweepKind& kind : division_sweeps)
    for (const Lowering& v : all_lowerings())
      if (v.format.width == kind.width) sweeps.push_back(make_sweep(kind, v));
  for (const SweepKind& kind : rounding_sweeps)
    for (const Mode mode : modes) sweeps.push_back(make_sweep(kind, {f32, mode}));
  for (const Marker& marker : known_markers())
    if (is_swept_whole(marker)) add_marker_sweeps(sweeps, marker);

  // Last, since they take minutes. No value in them is subnormal, so one mode is enough.
  for (const bool trusts_fma : {false, true})
    sweeps.push_back(
        make_sweep({"significands", 32, 46}, {f32, Mode::preserve, trusts_fma}, log2_significand_workgroup_cases));
  return sweeps;
}

std::vector<Sweep> picked_sweeps(const Report& report) {
  std::vector<Sweep> sweeps;
  for (const Sweep& portable : all_sweeps()) {
    if (portable.lowering.trusts_fma) continue;
    for (const bool uses_features : {false, true}) {
      Sweep sweep = portable;
      sweep.name.replace(sweep.name.rfind('/'), std::string::npos, uses_features ? "/device-features" : "/device");
      if (pick_code(sweep.program, sweep.lowering.format, report, uses_features)) sweeps.push_back(sweep);
    }
  }
  return sweeps;
}

}  // namespace divscale::judge
