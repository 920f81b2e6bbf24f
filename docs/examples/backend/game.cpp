#include "game.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <fstream>
#include <random>
#include <sstream>

#include "fail.h"
#include "recompiler.h"
#include "shader.h"

namespace {

void write_file(const std::string& path, std::span<const std::byte> bytes) {
  std::ofstream file(path, std::ios::binary);
  file.write(reinterpret_cast<const char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
  if (!file.flush()) fail("cannot write " + path);
}

// The same everyday numbers in every run.
std::vector<float> memory() {
  std::minstd_rand random;
  std::vector<float> all(Shader::memory_words);
  for (float& number : all) number = static_cast<float>(random() % 768 + 128) / 1024;
  return all;
}

int on_screen(float channel) { return static_cast<int>(std::clamp(channel, 0.0F, 1.0F) * 255); }

}  // namespace

Game::Game(Gpu& gpu, const char* guest_name, const char* vertex_listing, const char* fragment_listing)
    : guest(guest_name),
      vertex(recompile(vertex_listing, spv::ExecutionModelVertex, guest, gpu.keeps_zeros_and_nans)),
      fragment(recompile(fragment_listing, spv::ExecutionModelFragment, guest, gpu.keeps_zeros_and_nans)),
      gpu_(gpu) {
  write_file("vertex.spv", std::as_bytes(std::span(vertex)));
  write_file("fragment.spv", std::as_bytes(std::span(fragment)));
}

void Game::draw(const std::string& level, const Words& lowered_vertex, const Words& lowered_fragment) {
  if (lowered_vertex.empty() || lowered_fragment.empty()) fail("the " + level + " shaders could not be lowered");
  std::vector<float>& picture = pictures_[level] = gpu_.draw(lowered_vertex, lowered_fragment, memory());
  std::string file = "P6 " + std::to_string(Gpu::side) + ' ' + std::to_string(Gpu::side) + " 255\n";
  for (size_t i = 0; i < picture.size(); ++i) {
    if (std::isnan(picture[i])) picture[i] = -1;  // a screen shows every NaN as black
    if (i % 4 != 3) file += static_cast<char>(on_screen(picture[i]));
  }
  write_file(level + ".ppm", std::as_bytes(std::span(file)));
  std::cout << "drew " << level << ".ppm" << std::endl;
}

bool Game::compare() const {
  const std::vector<float>& reference = pictures_.at("portable");
  bool is_exact = false;
  for (const std::string level : {"fast", "measured"}) {
    const std::vector<float>& picture = pictures_.at(level);
    size_t in_bits = 0;
    size_t visibly = 0;
    for (size_t first = 0; first < picture.size(); first += 4) {
      bool bits_differ = false;
      bool colours_differ = false;
      for (size_t i = first; i < first + 4; ++i) {
        bits_differ |= std::bit_cast<uint32_t>(picture[i]) != std::bit_cast<uint32_t>(reference[i]);
        colours_differ |= std::abs(on_screen(picture[i]) - on_screen(reference[i])) > 2;
      }
      in_bits += bits_differ ? 1 : 0;
      visibly += colours_differ ? 1 : 0;
    }
    std::cout << level << ": " << visibly << " pixels look different from portable, and " << in_bits
              << " have other bits\n";
    is_exact = in_bits == 0;
  }
  return is_exact;
}

std::string Game::stored_profile() const {
  std::ostringstream text;
  text << std::ifstream(profile_path_).rdbuf();
  return text.str();
}

void Game::store_profile(const std::string& text, std::string_view error) const {
  if (!error.empty()) warn("the probe failed: " + std::string(error));
  write_file(profile_path_, std::as_bytes(std::span(text)));
}
