#pragma once

#include "facts/analysis.h"
#include "passes/context.h"

namespace divscale::passes {

// Makes the most of the facts at a call of a marker. False where the call stays, and so needs the marker's body.
bool specialise_call(Context& context, spirv::Call call, Variant wanted, const facts::Site& site);

}  // namespace divscale::passes
