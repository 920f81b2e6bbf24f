#include "passes/passes.h"

namespace divscale::passes {

MaybeFailure count_markers(Context& context) {
  const size_t count = context.callees().markers().size();
  context.report().counters[DIVSCALE_COUNTER_MARKERS] += count;
  if (count == 0) {
    context.report().say(DIVSCALE_SEVERITY_NOTE,
                         "the module has no marker; the usual cause is that spirv-opt -O inlined the placeholders, "
                         "which DontInline prevents, or that their names were stripped");
  }
  return {};
}

MaybeFailure find_exposed_markers(Context& context) {
  for (const spirv::Id id : context.callees().markers()) {
    const spirv::Function& marker = *context.module().function(id);
    const std::string& name = context.callees().of(id).name;
    ++context.report().counters[DIVSCALE_COUNTER_MARKERS];
    if (!marker.has_body) {
      context.add_finding(DIVSCALE_FINDING_IMPORTED_MARKER, marker.header(), name + " is an import",
                          "lower the markers first");
    } else if ((marker.header()[3] & spirv::word(spv::FunctionControlMask::DontInline)) == 0) {
      context.add_finding(DIVSCALE_FINDING_INLINABLE_MARKER, marker.header(),
                          name + " is a placeholder without DontInline",
                          "lower the markers first, or mark the placeholder DontInline");
    }
  }
  return {};
}

}  // namespace divscale::passes
