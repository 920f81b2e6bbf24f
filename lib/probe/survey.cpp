#include "probe/survey.h"

namespace divscale::probe {

using ops::Candidate;

std::string entry_name(const Variant& subject) {
  return subject.candidate == Candidate::Portable ? ops::trust_fma_name(subject.width) : subject_name(subject);
}

profile::Verdict Survey::verdict_of(const Variant& subject) const {
  const auto found = verdicts_.find(entry_name(subject));
  return found != verdicts_.end() ? found->second : profile::Verdict();
}

std::vector<Question> Survey::first_questions() const {
  std::vector<Question> questions;
  for (const Variant& subject : ops::subjects_at(width_)) questions.push_back({subject});
  if (width_ == 16) return questions;
  // All the code that trusts Fma is slow to compile, and asks the same of a device. So one environment stands for it.
  for (const Variant& variant : ops::variants_trusting_fma(width_)) {
    const bool is_typical =
        (variant.operation == ops::div || variant.operation == ops::fma) && !variant.constant &&
        variant.modes == ops::ModeSet{variant.operation == ops::div ? ops::Denorm::Preserve : ops::Denorm::Flush};
    if (is_typical || environment_.index() == 0) questions.push_back({variant});
  }
  return questions;
}

// The product and the sum that a shader under the subject's mode would have, if they are instructions that a driver
// might join it with.
std::vector<Variant> Survey::partners_of(const Variant& subject) const {
  std::vector<Variant> partners;
  for (const ops::Operation operation : {ops::mul, ops::add}) {
    for (const ops::Denorm denorm : {ops::Denorm::Flush, ops::Denorm::Preserve}) {
      const Variant partner = subject_of({operation, width_, {denorm}}, Candidate::Native);
      if (!verdict_of(partner).held().has(Sight::Variables)) continue;
      if (subject.candidate <= Candidate::Flushed || subject.modes.denorms == denorm) partners.push_back(partner);
    }
  }
  // A driver may also take a conversion to undo another.
  for (const ops::Operation operation : {ops::from_i32, ops::from_u32}) {
    const Variant partner = subject_of({operation, width_}, Candidate::Native);
    if (subject.operation->result == ops::Carrier::Integer && verdict_of(partner).held().has(Sight::Variables))
      partners.push_back(partner);
  }
  return partners;
}

void Survey::ask_further(std::span<const Variant> candidates, std::vector<Question>& questions) const {
  const Sights all = sights_to_try(candidates.front().operation);
  Sights lacking = all;  // that no cheaper candidate is right for
  for (const Variant& subject : candidates) {
    const profile::Verdict verdict = verdict_of(subject);
    const auto held_for_some = verdict.held(true);
    if (!held_for_some.has(Sight::Variables) || verdict.wrong_when_flushed.has(Sight::Chain)) continue;
    Sights wanted = lacking.without(verdict.tried);
    if (wanted.is_empty() && !(held_for_some & lacking).is_empty()) wanted = all.without(verdict.tried);
    if (!wanted.is_empty() && may_compare_for_nans(subject)) wanted = (wanted | Sight::OwnNans).without(verdict.tried);
    for (Sights left = wanted; !left.is_empty(); left = left.rest()) {
      const Sight sight = left.first();
      questions.push_back({subject, sight, sight == Sight::Chain ? partners_of(subject) : std::vector<Variant>()});
    }
    if (!wanted.is_empty()) return;
    if (verdict.held().has(ops::at_every_site)) lacking = lacking.without(verdict.held());
  }
}

std::vector<Question> Survey::next_questions() const {
  if (verdicts_.empty()) return first_questions();
  std::vector<Question> questions;
  const std::vector<Variant>& subjects = ops::subjects_at(width_);
  for (auto first = subjects.begin(); first != subjects.end();) {
    const auto end = std::find_if(first + 1, subjects.end(),
                                  [](const Variant& other) { return other.candidate == Candidate::Native; });
    ask_further({first, end}, questions);
    first = end;
  }
  return questions;
}

void Survey::answer(const Question& question, bool is_wrong, bool is_wrong_when_flushed) {
  auto& [tried, wrong, wrong_when_flushed] = verdicts_[entry_name(question.subject)];
  tried = tried | question.sight;
  if (is_wrong) wrong = wrong | question.sight;
  if (is_wrong_when_flushed) wrong_when_flushed = wrong_when_flushed | question.sight;
}

void Survey::add_to(profile::Profile& profile) const {
  for (const auto& [name, verdict] : verdicts_) profile.entries[name][environment_.index()] = verdict;
}

}  // namespace divscale::probe
