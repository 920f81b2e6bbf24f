// Recompiles a guest's vertex and fragment shader, and draws with them at each level.
#include <iostream>

#include "float_unit.h"

int main(int argc, char** argv) {
  const std::string_view guest = argc > 1 ? argv[1] : "";
  if ((argc != 4 && argc != 5) || (guest != "gfx7" && guest != "gfx10")) {
    std::cerr << "usage: backend gfx7|gfx10 VERTEX.s FRAGMENT.s [EXACT_SITES, as 0-9]\n";
    return 2;
  }
  Gpu gpu;
  Game game(gpu, argv[1], argv[2], argv[3]);
  if (argc == 5) game.sites = argv[4];
  play(game, gpu);
  return game.compare() ? 0 : 1;
}
