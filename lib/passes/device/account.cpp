#include "passes/device/account.h"

#include "profile/entries.h"

namespace divscale::passes {
namespace {

divscale_counter counter_for(Method method) {
  if (method <= Method::Native) return DIVSCALE_COUNTER_NATIVE;
  return method == Method::Portable ? DIVSCALE_COUNTER_PORTABLE : DIVSCALE_COUNTER_MENDED;
}

void add_once(std::vector<std::string>& texts, const std::string& text) {
  if (std::find(texts.begin(), texts.end(), text) == texts.end()) texts.push_back(text);
}

std::string joined(const std::vector<std::string>& texts, std::string_view joint) {
  std::string all;
  for (const std::string& text : texts) all.append(all.empty() ? "" : joint).append(text);
  return all;
}

}  // namespace

// The selector does not know why --fast was not allowed for a site, or had no code for it.
selection::Objection Account::explained(const Variant& wanted, const selection::Choice& choice) const {
  const Options& options = context_.options();
  selection::Objection why = choice.why_not_cheaper;
  if (why.spares_fast && !options.fast) why.remedy += why.remedy.empty() ? "use --fast" : ", or use --fast";
  // No profile or float control would help there.
  if (options.for_cross_compiler && !why.remedy.empty() && !why.reason.starts_with(name_of(Method::Fast)))
    why = {"no other cheap code carries over to a cross-compiler"};
  const bool lost_to_fast = options.fast && wanted.method == Method::Portable && !wanted.must_be_portable &&
                            choice.method != Method::Fast && !why.reason.starts_with(name_of(Method::Fast));
  if (!lost_to_fast) return why;
  const char* cause = wanted.may_be_fast ? "--fast has no code for it here"
                                         : "--fast keeps divisions, their steps and the --exact-* steps exact";
  why.reason = why ? cause + ("; " + why.reason) : cause;
  return why;
}

size_t Account::group_for(spirv::Instruction site, const Variant& wanted, const selection::Choice& choice) {
  const Options& options = context_.options();
  const bool is_portable = choice.method == Method::Portable;
  selection::Objection why = explained(wanted, choice);
  Group group{choice.method, profile::problem_name(wanted) + " is " + std::string(name_of(choice.method)), ""};
  if (is_portable && !options.fast && !options.claims.any()) {
    group.what = "the code is portable";
    why = {"neither --fast nor a profile applies"};
  }
  if (why) group.why = ", since " + why.reason;
  const auto same = std::find_if(groups_.begin(), groups_.end(), [&](const Group& other) {
    return other.what == group.what && other.why == group.why;
  });
  if (same != groups_.end()) return static_cast<size_t>(same - groups_.begin());

  if (is_portable || options.claims.profile) {
    group.finding = context_.report().findings.size();
    context_.add_finding(DIVSCALE_FINDING_PICKED, site, "", why.remedy);
  }
  // Under --fast, the profile serves only what is exact anyway, so its gaps cost little.
  const bool is_costly =
      options.fast ? why.reason.starts_with(name_of(Method::Fast)) : options.claims.profile != nullptr;
  if (!why.gap.empty() && is_costly && choice.method == wanted.method) add_gap(why.gap, why.remedy);
  groups_.push_back(std::move(group));
  return groups_.size() - 1;
}

void Account::add_gap(const std::string& gap, const std::string& remedy) {
  add_once(gaps_, gap);
  add_once(remedies_, remedy);
}

void Account::close() {
  Report& report = context_.report();
  for (const auto& [method, what, why, finding, sites] : groups_) {
    report.counters[counter_for(method)] += sites;
    if (context_.options().claims.profile && relies_on_device(method) && method != Method::Fast)
      report.counters[DIVSCALE_COUNTER_MEASURED] += sites;
    if (!finding) continue;
    std::string& reason = report.findings[*finding].reason;
    reason.append(what).append(sites > 1 ? " at " + std::to_string(sites) + " places" : "").append(why);
    report.findings[*finding].count = sites;
  }
  if (gaps_.empty()) return;
  report.say(DIVSCALE_DIAGNOSTIC_NOT_COVERED,
             std::string(context_.options().fast ? "--fast" : "the profile") + " does not cover " +
                 joined(gaps_, ", or ") + ", so this module gets far slower code there; " + joined(remedies_, "; "));
}

}  // namespace divscale::passes
