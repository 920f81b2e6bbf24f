#include "judge/checks/journal.h"

#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "driver/files.h"

namespace divscale::judge {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Outcome, cases, wrong, examples, inexact, digest)

Journal::Journal(std::string path) : path_(std::move(path)) {
  if (path_.empty() || !std::filesystem::exists(path_)) return;
  try {
    std::ifstream file(path_);
    nlohmann::json::parse(file).at("sweeps").get_to(entries_);
  } catch (const std::exception&) {
    throw std::runtime_error(path_ + ": not the state of an exhaustive run; name another file");
  }
}

Outcome& Journal::entry(const std::string& sweep, const device::Info& device, const Words& code, uint32_t stride) {
  const size_t hash = std::hash<std::string_view>()({reinterpret_cast<const char*>(code.data()), 4 * code.size()});
  return entries_[sweep + ", stride " + std::to_string(stride) + ", code " + f64.hex(hash) + ", " + device.name + ", " +
                  device.driver];
}

void Journal::save() const {
  if (!path_.empty()) driver::write_file(path_, nlohmann::json{{"sweeps", entries_}}.dump(2) + '\n');
}

}  // namespace divscale::judge
