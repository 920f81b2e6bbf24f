#pragma once

#include "ops/markers.h"

namespace divscale::api {

// The marker's entry in the C API's list.
const divscale_marker& signature_of(const ops::Named& marker);

}  // namespace divscale::api
