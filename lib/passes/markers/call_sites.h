#pragma once

#include "facts/analysis.h"
#include "passes/context.h"

namespace divscale::passes {

// Makes the most of the facts at a call of a marker. False where the call stays, and so needs the marker's body.
bool specialise_call(Context& context, const spirv::Function& caller, spirv::Call call, const facts::Site& site,
                     bool may_be_fast);

}  // namespace divscale::passes
