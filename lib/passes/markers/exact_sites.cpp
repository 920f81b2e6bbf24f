#include "passes/markers/exact_sites.h"

namespace divscale::passes {

ExactSites::ExactSites(Context& context) : module_(context.module()) {
  const std::optional<SiteRange>& range = context.options().exact_sites;
  uint64_t number = 0;
  for (const spirv::Function& function : module_.functions()) {
    // A placeholder's body is discarded, so its calls never run.
    if (context.callees().of(function.id).is_marker()) continue;
    for (const spirv::Call call : function.calls) {
      const Callee& callee = context.callees().of(call);
      if (!callee.is_marker()) continue;
      if (range && range->first <= number && number <= range->last) {
        results_.insert(call.result());
        context.add_finding(DIVSCALE_FINDING_EXACT_SITE, call,
                            "site " + std::to_string(number) + " calls " + marker_name(callee), "");
      }
      ++number;
    }
  }
  context.report().counters[DIVSCALE_COUNTER_SITES] += number;
  if (range && results_.empty()) {
    context.report().say(DIVSCALE_DIAGNOSTIC_NO_SUCH_SITE, "--exact-sites names no call, since this module has only " +
                                                               std::to_string(number) + ", numbered from 0");
  }
}

bool ExactSites::reaches(spirv::Instruction site) const {
  std::vector<spirv::Call> waiting;
  if (const auto call = site.as<spirv::Call>(); call && !results_.empty()) waiting.push_back(call);
  std::unordered_set<spirv::Id> entered;
  while (!waiting.empty()) {
    const spirv::Call call = waiting.back();
    waiting.pop_back();
    if (has(call)) return true;
    const auto& inner = module_.function(call.callee())->calls;
    if (entered.insert(call.callee()).second) waiting.insert(waiting.end(), inner.begin(), inner.end());
  }
  return false;
}

}  // namespace divscale::passes
