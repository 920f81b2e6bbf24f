#include "probe/search.h"

#include "profile/entries.h"

namespace divscale::probe {
namespace {

using ops::Method;
using profile::entry_name;

// All TrustFma code is slow to compile and needs the same of a device, so most environments try only two variants.
bool is_typical(const Variant& v) {
  if (v.method != Method::TrustFma) return true;
  const ops::Denorm denorm = v.operation == ops::div ? ops::Denorm::Preserve : ops::Denorm::Flush;
  return (v.operation == ops::div || v.operation == ops::fma) && !v.constant && v.modes == ops::ModeSet{denorm};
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

// For each problem, the cheapest variant that has not been wrong; and the typical ones that trust Fma.
std::vector<Variant> Search::cheapest_left() const {
  std::vector<Variant> cheapest;
  for (const Variant& variant : profile::measured_variants(width_)) {
    const auto found = entries_.find(entry_name(variant));
    if (found == entries_.end() || found->second.is_wrong || !is_typical(variant)) continue;
    const bool is_beaten = !cheapest.empty() && relies_on_device(variant.method) &&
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
    return v.method > Method::Flushed || v.operation->result != ops::Carrier::Float;
  });
  std::vector<Question> on_operands;
  std::vector<Question> in_chains;
  for (const Variant& variant : cheapest) {
    const TrialKind last = entries_.at(entry_name(variant)).last;
    if (last == TrialKind::Alone) on_operands.push_back({variant, TrialKind::Operands});
    if (last == TrialKind::Operands && relies_on_device(variant.method))
      in_chains.push_back({variant, TrialKind::Chains, partners});
  }
  return on_operands.empty() ? in_chains : on_operands;
}

void Search::answer(const Question& question, bool is_wrong) {
  Progress& progress = entries_[entry_name(question.tested)];
  progress = {question.kind, progress.is_wrong || is_wrong};
}

void Search::add_to(profile::Profile& profile) const {
  for (const auto& [name, progress] : entries_) {
    auto& [right, wrong_alone, wrong_in_programs] = profile.entries[name];
    const TrialKind last_needed = name.ends_with(name_of(Method::TrustFma)) ? TrialKind::Operands : TrialKind::Chains;
    if (progress.is_wrong) {
      (progress.last == TrialKind::Alone ? wrong_alone : wrong_in_programs) |= environment_.bit();
    } else if (progress.last == last_needed) {
      right |= environment_.bit();
    }
  }
}

}  // namespace divscale::probe
