// One row of `verify`: a program, its operands, and what it must return.
#pragma once

#include <functional>

#include "device/device.h"
#include "judge/oracle/operands.h"
#include "judge/program.h"

namespace divscale::judge {

// A driver may lose a NaN's bits or the sign of a zero in the shader's own floats.
enum class Match { bits, any_nan, any_nan_or_zero };

struct Answer {
  Encoding value = 0;
  std::optional<Encoding> flag = 0;
  Match match = Match::bits;
  double slack = 0;                        // the error that is allowed where the device's own precision applies
  std::optional<Encoding> alternative{};   // that a device may give instead, with either sign if it is zero
  std::function<bool(Encoding)> allows{};  // any other values that are right
};

struct Case {
  Operands operands{};
  std::optional<Answer> answer;  // none where the result is the device's business
  bool meets_subnormal = false;
  std::string_view listing{};  // of the program that the operands pick, in a shader that has several
};

struct Check {
  std::string name;
  Program program;
  Format operand_format = f32;
  Format result_format = f32;
  size_t arity = 0;
  bool trusts_fma = false;
  bool trusts_ieee = false;
  divscale_stage stage = DIVSCALE_STAGE_COMPUTE;
  std::optional<uint64_t> fixed_cases{};  // for a check that runs through a list, whatever --cases says
  std::function<Case(Generator&, uint64_t index)> make_case{};
  std::function<void(device::Device&, std::span<Case>)> find_answers{};  // where they depend on the device
  std::span<const uint32_t> vertex_shader{};                             // before a fragment shader that has varyings
};

struct Outcome {
  uint64_t cases = 0;  // that were judged
  uint64_t wrong = 0;
  std::vector<std::string> examples;  // the first few that were wrong

  // Of a sweep of an estimate: the results that are allowed but not correctly rounded, and a hash of all results.
  uint64_t inexact = 0;
  uint32_t digest = 0;
};

struct Sample {
  uint64_t cases = 20000;
  uint64_t seed = 1;
};

constexpr size_t most_examples = 4;
constexpr uint32_t drawing_side = 256;  // as in common.glsl

// By divscale_stage, as in the names of rows and of built-in shaders.
inline constexpr std::array stage_names = {"compute",         "vertex",   "fragment", "tess-control",
                                           "tess-evaluation", "geometry", "task",     "mesh"};

// The same check in each graphics stage for which its shader is built in. The stage's name ends its own.
std::vector<Check> in_other_stages(const Check& check);

device::Kernel compile_for(device::Device& device, const Check& check, const Words& words);

// The kernel is the check's program, or something made from it.
Outcome run_check(device::Device& device, const Check& check, const device::Kernel& kernel, const Sample& sample);

// The host's judgement of results that a device returned for these cases.
void judge_results(const Check& check, std::span<const Case> cases, std::span<const uint64_t> results,
                   Outcome& outcome);

// How many of the guest's modes each marker is tried under.
enum class Modes { some, all };

// The tables. Names are paths, as "marker/div/f32/flush/trust-fma".
std::vector<Check> marker_checks(Modes breadth);
std::vector<Check> division_checks();
std::vector<Check> vector_checks();
std::vector<Check> exact_checks();
std::vector<Check> float_controls_checks();
std::vector<Check> all_checks(Modes breadth = Modes::some);

// The code that a report picks. Beyond the plainest rows, only those for which it picks any.
using Report = std::shared_ptr<const Options>;
std::vector<Check> picked_checks(const Report& report, Modes breadth = Modes::some);

// The rows of `verify --fast`, but for its programs. The report may be null.
std::vector<Check> fast_checks(const Report& report, Modes breadth = Modes::some);

// A portable program as the report would have it, and whether that is other code.
bool pick_code(Program& program, const Format& format, const Report& report, bool uses_features);

// How a check's shader is lowered.
struct Lowering {
  Format format;
  Mode mode = Mode::preserve;
  bool trusts_fma = false;
  Direction rounding = Direction::nearest_even;  // that the module declares
  std::optional<Register> guest_mode = {};       // in place of `mode`
  bool trusts_ieee = false;
  bool any_nan = false;
  bool fast = false;

  Oracle oracle() const { return {format, guest_mode.value_or(Register().with(format, mode).with(format, rounding))}; }

  // A check named group/operation/width/mode/code, that has everything but its arity and cases.
  Check start(const std::string& group, const std::string& operation, Program program) const;
};

// Every width and mode, portable and, where the library has such code, trusting Fma.
std::vector<Lowering> all_lowerings();

// A shader that returns operand 0 / operand 1, correctly rounded.
Check division_check(const Lowering& lowering, const std::string& group, const std::string& operation, Program program,
                     Match match = Match::bits);

// A shader that returns what the guest's sequence does, step by step.
Check unfused_check(const Lowering& v, const std::string& operation, const Program& program, Rules rules, Mode steps,
                    Match match = Match::bits);

}  // namespace divscale::judge
