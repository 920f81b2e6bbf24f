#include "passes/passes.h"
#include "support/text.h"

namespace divscale::passes {

MaybeFailure count_markers(Context& context) {
  const size_t count = context.callees().markers().size();
  context.report().counters[DIVSCALE_COUNTER_MARKERS] += count;
  constexpr size_t most_warnings = 16;
  for (const auto& [id, reason, remedy] : context.callees().lookalikes()) {
    context.add_finding(DIVSCALE_FINDING_UNKNOWN_MARKER, context.module().definition(id), reason, remedy);
    if (context.report().diagnostics.size() >= most_warnings) continue;
    context.report().say(DIVSCALE_DIAGNOSTIC_UNKNOWN_MARKER, std::string(reason).append("; ").append(remedy));
  }
  if (context.module().functions().empty()) {
    context.report().say(DIVSCALE_DIAGNOSTIC_NO_FUNCTIONS, "the module has no function, so it may be truncated");
  } else if (count == 0) {
    context.report().say(DIVSCALE_DIAGNOSTIC_NO_MARKERS,
                         "the module has no marker; the usual cause is that spirv-opt -O inlined the placeholders, "
                         "which DontInline prevents, or that their names were stripped");
  }
  return {};
}

MaybeFailure find_exposed_markers(Context& context) {
  for (const spirv::Id id : context.callees().markers()) {
    const spirv::Function& marker = *context.module().function(id);
    const std::string name = marker_name(context.callees().of(id));
    ++context.report().counters[DIVSCALE_COUNTER_MARKERS];
    if (!marker.has_body) {
      context.add_finding(DIVSCALE_FINDING_IMPORTED_MARKER, marker.header(), name + " is an import",
                          "lower the markers first");
    } else if (!marker.header().has(spv::FunctionControlMask::DontInline)) {
      context.add_finding(DIVSCALE_FINDING_INLINABLE_MARKER, marker.header(),
                          name + " is a placeholder without DontInline",
                          "lower the markers first, or mark the placeholder DontInline");
    }
  }
  return {};
}

}  // namespace divscale::passes
