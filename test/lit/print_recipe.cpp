// Prints the hash that a device report must hold at a width, so that tests can write reports without a device.
#include <cinttypes>
#include <cstdio>
#include <cstdlib>

#include "divscale/divscale.h"

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  std::printf("%016" PRIx64 "\n", divscale_trust_fma_recipe(std::atoi(argv[1])));
}
