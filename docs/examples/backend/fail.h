#pragma once

#include <cstdlib>
#include <iostream>
#include <string>

// Ends the program at once, since other threads may still be using the device.
[[noreturn]] inline void fail(const std::string& why) {
  std::cerr << "backend: " << why << std::endl;
  std::_Exit(1);
}
