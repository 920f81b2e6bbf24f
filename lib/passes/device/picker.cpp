#include "passes/device/picker.h"

#include "ops/candidate.h"

namespace divscale::passes::device {
namespace {

bool has_flushed_operands(const Variant& variant) {
  bool are_flushed = true;
  for (size_t i = 0; i < variant.operation->arity(); ++i)
    are_flushed &= !is_float(variant.operation->operands[i].carrier) || variant.known[i].is_flushed;
  return are_flushed;
}

}  // namespace

Choice choose(const Variant& variant, ops::Sights sights, const Environments& environments, Candidate bound) {
  Choice choice;
  const std::vector<Candidate> candidates = candidates_for(variant);
  if (candidates.empty()) choice.why_not_cheaper = "nothing is measured for its mode";
  if (!variant.has_floats) return {Candidate::Portable, "the module has no Float" + std::to_string(variant.width)};
  for (const Candidate candidate : candidates) {
    if (candidate >= bound) break;
    const auto objection_to = [&](ops::Sights wanted) {
      return environments.objection(subject_name(subject_of(variant, candidate)), wanted,
                                    has_flushed_operands(variant));
    };
    const std::string objection = objection_to(sights);
    if (objection.empty()) return {candidate, choice.why_not_cheaper, objection_to(ops::Sight::OwnNans).empty()};
    // Most often all have the same fault.
    if (choice.why_not_cheaper.ends_with(objection)) continue;
    if (!choice.why_not_cheaper.empty()) choice.why_not_cheaper += "; ";
    choice.why_not_cheaper.append(name_of(candidate)).append(" ").append(objection);
  }
  return choice;
}

Picker::Picker(Context& context) : context_(context) {
  const std::vector<Entry> entries = lasting_entries(context);
  for (const unsigned width : float_widths) {
    const Environments& environments = environments_[width].emplace(context, entries, width);
    if (!environments.promise_trusted_fma())
      doubts_of_fma_[width] = environments.objection(ops::trust_fma_name(width), ops::Sight::Variables);
  }
}

const Choice& Picker::pick(const Variant& variant, spirv::Instruction site, ops::Sights sights, Candidate bound) {
  const std::string problem = problem_name(normalized(variant));
  const uint32_t circumstances = sights.bits() | static_cast<uint32_t>(bound) << 16 |
                                 (has_flushed_operands(variant) ? 1U << 24 : 0) |
                                 (candidates_for(variant).empty() ? 1U << 25 : 0);
  const auto [found, is_new] = choices_.try_emplace({problem, circumstances});
  Choice& choice = found->second;
  if (is_new) choice = choose(variant, sights, *environments_[variant.width], bound);
  explain(problem, choice, site);
  if (choice.candidate != Candidate::Portable) {
    ++context_.report().counters[DIVSCALE_COUNTER_MEASURED];
    mark(variant.width);
  }
  return choice;
}

void Picker::explain(const std::string& problem, const Choice& choice, spirv::Instruction site) {
  std::vector<Finding>& findings = context_.report().findings;
  const std::string what = problem + " is " + std::string(name_of(choice.candidate));
  const std::string why = choice.why_not_cheaper.empty() ? "" : ", since " + choice.why_not_cheaper;
  auto& [index, count] = findings_.try_emplace(what + why, findings.size(), 0).first->second;
  if (count++ == 0) context_.add_finding(DIVSCALE_FINDING_PICKED, site, what + why, "");
  if (count > 1) findings[index].reason = what + " at " + std::to_string(count) + " places" + why;
}

void Picker::note_use(const Variant& granted) {
  const unsigned width = granted.width;
  if (granted.trust != ops::Trust::None && trusts_fma(width)) mark(width);
  const bool is_division = granted.operation->has(ops::UsesFma) && !granted.operation->has(ops::SumOrProduct);
  if (!is_division || width == 16 || std::exchange(has_explained_fma_[width], true)) return;
  std::string reason = 'f' + std::to_string(width) + " divisions and roots ";
  if (!granted.has_floats) {
    reason += "are portable, since the module has no Float64";
  } else if (trusts_fma(width) || granted.trust != ops::Trust::None) {
    reason += "may trust Fma";
  } else {
    reason += "are portable, since the code that trusts Fma " + doubts_of_fma_[width];
  }
  context_.report().findings.push_back({DIVSCALE_FINDING_PICKED, 0, reason, "", "", 0});
}

void Picker::mark(unsigned width) {
  if (std::exchange(is_marked_[width], true)) return;
  const std::string text = measured_mark(width, environments_[width]->have_denorm_mode());
  if (has_mark(context_.module(), text)) return;
  spirv::append(context_.editor().section(spirv::Section::Sources), spirv::Op::OpSourceExtension, {},
                spirv::encode_string(text));
}

}  // namespace divscale::passes::device
