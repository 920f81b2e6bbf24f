// Stands for a game: two shaders, the pictures that they draw, and the files that it keeps in the current folder.
#pragma once

#include <map>
#include <string>

#include "assembler.h"
#include "gpu.h"

class Game {
 public:
  // Recompiles the two listings, and writes them to vertex.spv and fragment.spv.
  Game(Gpu& gpu, const char* guest_name, const char* vertex_listing, const char* fragment_listing);

  // Writes LEVEL.ppm.
  void draw(const std::string& level, const Words& lowered_vertex, const Words& lowered_fragment);

  // Says how each picture differs from the portable one. True if the measured one has the same bits.
  bool compare() const;

  std::string stored_profile() const;
  // After an error the profile is incomplete, but still safe to use and to store.
  void store_profile(const std::string& text, std::string_view error) const;

  const char* guest;
  const char* sites = nullptr;  // the fragment shader's calls that stay exact at the fast level, as "0-9"
  Words vertex;
  Words fragment;

 private:
  Gpu& gpu_;
  std::string profile_path_ = "profile.txt";
  std::map<std::string, std::vector<float>> pictures_;
};
