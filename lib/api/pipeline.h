#pragma once

#include "api/table.h"

namespace divscale::api {

struct Outcome {
  divscale_status status = DIVSCALE_OK;
  spirv::Words words;
  bool changed = false;
  passes::Report report;
};

Outcome refusal(const Failure& failure, passes::Report report = {});

// Runs each stage on the output of the one before.
Outcome run_stages(std::span<const spirv::Word> input, std::span<const Stage> stages, passes::Options options);

}  // namespace divscale::api
