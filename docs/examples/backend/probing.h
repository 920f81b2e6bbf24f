#pragma once

#include <divscale/divscale.hpp>

#include "gpu.h"

// The profile that an earlier start stored. Where that is missing, damaged or stale, a new one.
divscale::Profile profile_of(const Gpu& gpu, const char* path);
