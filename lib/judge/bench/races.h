// The rows of `bench`.
#pragma once

#include "judge/checks/check.h"

namespace divscale::judge {

struct Race {
  std::string name;      // group/what, as "div/f32/portable"
  std::string baseline;  // the race whose time this one's is divided by; for a baseline, its own name
  Format format;
  Program program;
  std::function<Operands(Generator&, uint32_t lane)> operands;  // of the timed loop
  std::function<Encoding(const Operands&)> expect{};            // from one round, where there is one right answer
  uint32_t length = 1;  // of a round, roughly, in those of the shortest races; a power of two

  // Its program is to be given a profile of the device.
  bool is_measured() const { return name.find("/device") != std::string::npos; }
};

std::vector<Race> all_races();

// For a module that divides as race.comp does.
Race division_race(const Format& format, const std::string& name, const Program& program);

}  // namespace divscale::judge
