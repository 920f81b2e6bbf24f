#pragma once

#include <cstdlib>
#include <iostream>
#include <string>

inline void warn(std::string_view message) { std::cerr << message << '\n'; }

// Ends the program at once, since other threads may still be using the device.
[[noreturn]] inline void fail(const std::string& why) {
  std::cerr << "backend: " << why << std::endl;
  std::_Exit(1);
}
