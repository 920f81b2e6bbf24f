#pragma once

#include "probe/trial.h"
#include "profile/profile.h"

namespace divscale::probe {

// Decides what to ask about one width in one environment. It tries every candidate on the boundary cases; and then, of
// each operation, the cheapest that passed in every other way, and a dearer one only where that may gain something.
class Survey {
 public:
  Survey(unsigned width, profile::Environment environment) : width_(width), environment_(environment) {}

  unsigned width() const { return width_; }
  profile::Environment environment() const { return environment_; }

  // Once all earlier ones are answered. None at the end.
  std::vector<Question> next_questions() const;
  void answer(const Question& question, bool is_wrong, bool is_wrong_when_flushed);

  void add_to(profile::Profile& profile) const;

 private:
  std::vector<Question> first_questions() const;
  void ask_further(std::span<const Variant> candidates, std::vector<Question>& questions) const;
  std::vector<Variant> partners_of(const Variant& subject) const;
  profile::Verdict verdict_of(const Variant& subject) const;

  unsigned width_;
  profile::Environment environment_;
  std::map<std::string, profile::Verdict> verdicts_;
};

// The profile's entry that a subject counts toward.
std::string entry_name(const Variant& subject);

}  // namespace divscale::probe
