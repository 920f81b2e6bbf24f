#include "ops/candidate.h"

#include "emit/schedule.h"

namespace divscale::ops {

std::vector<Candidate> candidates_for(const Variant& variant) {
  const Operation operation = variant.operation;
  if (operation->cheaper.native == nullptr || variant.form != Form::Exact || variant.detail != 0) return {};
  const ModeSet modes = normalized(variant).modes;
  const bool flushes = modes.denorms == Denorm::Flush;
  const bool is_plain = flushes || modes.denorms == Denorm::Preserve || modes.denorms == Denorm::Undeclared;
  if (!is_plain || modes.roundings != Rounding::NearestEven || modes.switches.fp16_ovfl) return {};

  std::vector candidates = {Candidate::Native};
  if (flushes) candidates.push_back(Candidate::Flushed);
  if (variant.width == 16) return candidates;
  if (!flushes && operation->cheaper.guarded != nullptr) candidates.push_back(Candidate::Guarded);
  // Preserving, min and max use floats only for operands that are known to be flushed, which no subject's are.
  if (operation->has(UsesIeee) && (flushes || operation->has(SumOrProduct | UsesFloats)))
    candidates.push_back(Candidate::Trusting);
  return candidates;
}

Variant subject_of(Variant variant, Candidate candidate) {
  variant.modes.switches = {.ieee = false};
  return normalized({.operation = variant.operation,
                     .width = variant.width,
                     .modes = variant.modes,
                     .candidate = candidate,
                     .any_nan = true});
}

bool may_compare_for_nans(const Variant& subject) {
  return subject.width == 32 && subject.candidate < Candidate::Trusting && subject.operation->has(PassesNans);
}

Variant with_own_nans(Variant subject) {
  subject.any_nan = false;
  subject.compares_for_nans = true;
  return subject;
}

const std::vector<Variant>& subjects_at(unsigned width) {
  static const auto* const by_width = [] {
    auto* lists = new softfloat::PerWidth<std::vector<Variant>>;
    const auto add = [&](const Variant& variant) {
      std::vector<Variant>& list = (*lists)[variant.width];
      for (const Candidate candidate : candidates_for(variant)) {
        const Variant subject = subject_of(variant, candidate);
        if (std::find(list.begin(), list.end(), subject) == list.end()) list.push_back(subject);
      }
    };
    for (const Operation operation : operations) {
      for (const unsigned own : softfloat::float_widths) {
        if (operation->marker_widths != 0 && !operation->has_marker(own)) continue;
        for (const Denorm denorm : {Denorm::Flush, Denorm::Preserve}) add({operation, own, {denorm}});
      }
    }
    return lists;
  }();
  return (*by_width)[width];
}

std::string problem_name(const Variant& variant) {
  const Denorms denorms = variant.modes.denorms;
  return ('f' + std::to_string(variant.width) + '/')
      .append(variant.operation->name)
      .append(denorms.is_mixed() ? "" : suffix_of(denorms.first()));
}

std::string subject_name(const Variant& subject) {
  return problem_name(subject).append("/").append(name_of(subject.candidate));
}

std::string trust_fma_name(unsigned width) { return 'f' + std::to_string(width) + "/trust-fma"; }

std::vector<Variant> variants_trusting_fma(unsigned width) {
  const softfloat::Format f(width);
  std::vector<Variant> variants;
  for (const Denorm denorm : {Denorm::Preserve, Denorm::Flush}) {
    const auto add = [&](Operation operation, std::optional<uint64_t> constant, Rounding rounding = {}) {
      variants.push_back(normalized({.operation = operation,
                                     .width = width,
                                     .modes = {denorm, rounding},
                                     .constant = constant,
                                     .trust = Trust::Fma}));
    };
    for (const Operation operation : operations) {
      if (operation->has(UsesFma) && operation->has_marker(width)) add(operation, std::nullopt);
    }
    for (const Rounding rounding : {Rounding::TowardZero, Rounding::Up, Rounding::Down}) add(div, {}, rounding);
    // One divisor for each of the constant recipes.
    for (const uint64_t divisor : {f.number(4, 0), f.number(15, 0), f.one() - 1}) add(div, divisor);
  }
  return variants;
}

uint64_t trust_fma_fingerprint(unsigned width) {
  Hash hash;
  for (const Variant& variant : variants_trusting_fma(width)) fingerprint(function_for(variant), hash);
  return hash.value();
}

}  // namespace divscale::ops
