#pragma once

#include "passes/options.h"
#include "support/expected.h"

namespace divscale::passes {

// Fails where the options trust a device for something that its profile shows it to get wrong.
MaybeFailure refuse_refuted_trust(const Options& options);

}  // namespace divscale::passes
