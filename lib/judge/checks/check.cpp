#include "judge/checks/check.h"

#include <algorithm>

namespace divscale::judge {
namespace {

bool satisfies(const Format& f, const Answer& answer, Encoding value, Encoding flag) {
  if (answer.flag && flag != *answer.flag) return false;
  if (value == answer.value || (answer.allows && answer.allows(value))) return true;
  if (answer.alternative && satisfies(f, {.value = *answer.alternative, .match = Match::any_nan_or_zero}, value, 0))
    return true;
  if (answer.match == Match::bits || value > f.all_bits()) return false;
  if (f.is_nan(answer.value)) return f.is_nan(value);
  if (f.is_zero(answer.value) && f.is_zero(value)) return answer.match == Match::any_nan_or_zero;
  return std::abs(f.value(value) - f.value(answer.value)) <= answer.slack;
}

std::string describe_mismatch(const Check& check, const Case& c, Encoding value, Encoding flag) {
  std::string text;
  for (size_t i = 0; i < check.arity; ++i) text += check.operand_format.hex(c.operands.at(i)) + " ";
  const auto result = [&](Encoding v, Encoding f) {
    return check.result_format.hex(v) + (c.answer->flag.value_or(flag) == flag ? "" : " flag " + std::to_string(f));
  };
  text += "gives " + result(value, flag) + ", not " + result(c.answer->value, c.answer->flag.value_or(0));
  return c.listing.empty() ? text : text.append(", in ").append(c.listing);
}

// One a program, so that the first that is wrong does not hide the others.
bool wants_example(const Outcome& outcome, const Case& c) {
  const auto shows_it = [&](const std::string& example) { return !c.listing.empty() && example.ends_with(c.listing); };
  return outcome.examples.size() < most_examples &&
         std::none_of(outcome.examples.begin(), outcome.examples.end(), shows_it);
}

}  // namespace

void judge_results(const Check& check, std::span<const Case> cases, std::span<const uint64_t> results,
                   Outcome& outcome) {
  for (size_t i = 0; i < cases.size(); ++i) {
    if (!cases[i].answer) continue;
    const Encoding value = results[device::results_per_lane * i];
    const Encoding flag = results[device::results_per_lane * i + 1];
    ++outcome.cases;
    if (satisfies(check.result_format, *cases[i].answer, value, flag)) continue;
    ++outcome.wrong;
    if (wants_example(outcome, cases[i])) outcome.examples.push_back(describe_mismatch(check, cases[i], value, flag));
  }
}

std::vector<Check> in_other_stages(const Check& check) {
  std::vector<Check> checks;
  for (size_t stage = DIVSCALE_STAGE_VERTEX; stage < stage_names.size(); ++stage) {
    Check staged = check;
    staged.name.append("-").append(stage_names[stage]);
    staged.stage = static_cast<divscale_stage>(stage);
    staged.program.shader = in_stage(check.program.shader, stage_names[stage]);
    if (!staged.program.shader.empty()) checks.push_back(std::move(staged));
  }
  return checks;
}

device::Kernel compile_for(device::Device& device, const Check& check, const Words& words) {
  if (check.stage == DIVSCALE_STAGE_COMPUTE) return device.compile(words);
  device::Drawing drawing{{}, drawing_side, drawing_side};
  const auto add_idle = [&](divscale_stage stage) {
    drawing.shaders.at(stage) = built_in_shader(std::string("idle_") + stage_names.at(stage));
  };
  add_idle(DIVSCALE_STAGE_FRAGMENT);
  add_idle(check.stage >= DIVSCALE_STAGE_TASK ? DIVSCALE_STAGE_MESH : DIVSCALE_STAGE_VERTEX);
  if (check.stage == DIVSCALE_STAGE_TESSELLATION_CONTROL) add_idle(DIVSCALE_STAGE_TESSELLATION_EVALUATION);
  if (check.stage == DIVSCALE_STAGE_TESSELLATION_EVALUATION) add_idle(DIVSCALE_STAGE_TESSELLATION_CONTROL);
  if (check.stage == DIVSCALE_STAGE_FRAGMENT)
    drawing.shaders[DIVSCALE_STAGE_VERTEX] =
        check.vertex_shader.empty() ? built_in_shader("cover") : check.vertex_shader;
  drawing.shaders.at(check.stage) = words;
  return device.compile(drawing);
}

Outcome run_check(device::Device& device, const Check& check, const device::Kernel& kernel, const Sample& sample) {
  constexpr uint64_t batch_size = 1 << 16;  // as many as a drawing has pixels
  const uint64_t total = check.fixed_cases.value_or(sample.cases);
  Generator generator(check.operand_format, sample.seed);
  Outcome outcome;
  for (uint64_t first = 0; first < total; first += batch_size) {
    std::vector<Case> cases(std::min(batch_size, total - first));
    std::vector<uint64_t> operands;
    operands.reserve(cases.size() * device::operands_per_lane);
    for (size_t i = 0; i < cases.size(); ++i) {
      cases[i] = check.make_case(generator, first + i);
      operands.insert(operands.end(), cases[i].operands.begin(), cases[i].operands.end());
    }
    if (check.find_answers) check.find_answers(device, cases);
    judge_results(check, cases, device.run(kernel, operands), outcome);
  }
  return outcome;
}

Check Lowering::start(const std::string& group, const std::string& operation, Program program) const {
  Flags flags = program.flags.value_or(Flags{});
  flags.push_back(guest_mode ? "guest-mode=" + guest_mode->hex() : denorm_flag(format, mode));
  std::string code = "portable";
  if (trusts_fma) code = flags.emplace_back(trusts_ieee ? "trust-ieee" : "trust-fma");
  if (fast) code = flags.emplace_back("fast");
  if (any_nan) flags.emplace_back("nans=any");
  program.flags = flags;
  if (trusts_fma) program.declared_width = format.width;
  const std::string modes = guest_mode ? "mode" + guest_mode->hex() : mode_name(mode);
  const bool truncates = rounding == Direction::toward_zero;
  if (truncates && program.toward_zero_width == 0) program.toward_zero_width = format.width;
  return {.name = group + "/" + operation + (truncates ? "-rtz/" : "/") + format.name() + "/" + modes +
                  (any_nan ? "-any-nan/" : "/") + code,
          .program = program,
          .operand_format = format,
          .result_format = format,
          .trusts_fma = trusts_fma,
          .trusts_ieee = trusts_ieee};
}

std::vector<Lowering> all_lowerings() {
  std::vector<Lowering> lowerings;
  for (const Format& format : formats) {
    for (const Mode mode : modes) {
      lowerings.push_back({format, mode, false});
      if (format.width != 16) lowerings.push_back({format, mode, true});
    }
  }
  return lowerings;
}

std::vector<Check> all_checks(Modes breadth) {
  std::vector<Check> checks;
  for (const auto& table :
       {marker_checks(breadth), division_checks(), vector_checks(), exact_checks(), float_controls_checks()})
    checks.insert(checks.end(), table.begin(), table.end());
  return checks;
}

}  // namespace divscale::judge
