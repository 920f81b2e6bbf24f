#include "probe/search.h"

#include <set>

#include "profile/entries.h"

namespace divscale::probe {
namespace {

using ops::Method;
using profile::entry_name;

// A trial on operands or in chains holds about this many times the code of one alone.
constexpr size_t steps_of_later_trial = 8;

// All TrustFma code is slow to compile and needs the same of a device, so most environments try only two variants.
bool is_typical(const Variant& v) {
  if (v.method != Method::TrustFma) return true;
  const ops::Denorm denorm = v.operation == ops::div ? ops::Denorm::Preserve : ops::Denorm::Flush;
  return (v.operation == ops::div || v.operation == ops::fma) && !v.constant && v.modes == ops::ModeSet{denorm};
}

std::vector<Variant> partners_at(unsigned width, std::vector<Variant> partners) {
  std::erase_if(partners, [&](const Variant& v) { return v.width != width; });
  return partners;
}

}  // namespace

std::vector<Question> Search::first_questions() const {
  const bool keeps_specials = (environment_.controls & profile::keeps_specials) != 0;
  std::vector<Question> questions;
  for (const Variant& variant : profile::measured_variants(width_)) {
    if ((keeps_specials || !relies_on_device(variant.method)) && (is_typical(variant) || is_plainest()))
      questions.push_back({variant});
  }
  return questions;
}

// For each problem, the cheapest variant that has not been wrong; and the typical ones that trust Fma. Fast code is
// only tried alone.
std::vector<Variant> Search::cheapest_left() const {
  std::vector<Variant> cheapest;
  for (const Variant& variant : profile::measured_variants(width_)) {
    const auto found = entries_.find(entry_name(variant));
    if (found == entries_.end() || found->second.is_wrong || !is_typical(variant) || variant.method == Method::Fast)
      continue;
    // Markers avoid code with a branch, so that beats none.
    const bool is_beaten = !cheapest.empty() && relies_on_device(variant.method) &&
                           !has_need(cheapest.back(), ops::Branch) &&
                           profile::problem_name(cheapest.back()) == profile::problem_name(variant);
    if (!is_beaten) cheapest.push_back(variant);
  }
  return cheapest;
}

// A chain that goes wrong is blamed on the variant that it tests. So chains wait until all their partners have passed
// on their own.
std::vector<Question> Search::next_questions() const {
  if (entries_.empty()) return first_questions();
  const std::vector<Variant> cheapest = cheapest_left();
  std::vector<Variant> partners = cheapest;
  std::erase_if(partners, [](const Variant& v) {
    return v.method > Method::Flushed || v.operation->result != ops::Carrier::Float || v.operation->converts() ||
           v.operation->has(ops::HasFastPath);
  });
  std::vector<Question> on_operands;
  std::vector<Question> in_chains;
  for (const Variant& variant : cheapest) {
    const TrialKind last = entries_.at(entry_name(variant)).last;
    if (last == TrialKind::Alone) on_operands.push_back({variant, TrialKind::Operands});
    if (last == TrialKind::Operands && relies_on_device(variant.method))
      in_chains.push_back({variant, TrialKind::Chains, partners_at(operand_width(variant), partners)});
  }
  return on_operands.empty() ? in_chains : on_operands;
}

// Each problem is taken to meet both later kinds of trial once. That is more if code fails them, and less if all its
// code fails alone.
size_t Search::step_count() const {
  const std::vector<Question> questions = first_questions();
  std::set<std::string> problems;
  for (const Question& question : questions) {
    if (question.tested.method != Method::Fast) problems.insert(profile::problem_name(question.tested));
  }
  return questions.size() + 2 * steps_of_later_trial * problems.size();
}

void Search::answer(const Question& question, bool is_wrong) {
  steps_done_ += question.kind == TrialKind::Alone ? 1 : steps_of_later_trial;
  Progress& progress = entries_[entry_name(question.tested)];
  progress = {question.kind, progress.is_wrong || is_wrong};
}

void Search::add_to(profile::Profile& profile) const {
  profile.measured[width_].set(environment_.index());
  for (const auto& [name, progress] : entries_) {
    auto& [right, wrong_alone, wrong_in_programs] = profile.entries[name];
    TrialKind last_needed = name.ends_with(name_of(Method::TrustFma)) ? TrialKind::Operands : TrialKind::Chains;
    if (name.find(std::string("/").append(name_of(Method::Fast))) != std::string::npos) last_needed = TrialKind::Alone;
    if (progress.is_wrong) {
      (progress.last == TrialKind::Alone ? wrong_alone : wrong_in_programs).set(environment_.index());
    } else if (progress.last == last_needed) {
      right.set(environment_.index());
    }
  }
}

}  // namespace divscale::probe
