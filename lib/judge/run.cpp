#include "judge/run.h"

#include <fstream>

#include "judge/program.h"

namespace divscale::judge {
namespace {

std::vector<uint64_t> read_operand_file(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error(path + ": cannot be read");
  std::vector<uint64_t> operands;
  std::array<uint64_t, device::operands_per_lane> lane{};
  while (file.read(reinterpret_cast<char*>(lane.data()), sizeof lane)) {
    operands.insert(operands.end(), lane.begin(), lane.end());
  }
  if (file.gcount() != 0 || operands.empty()) throw std::runtime_error(path + ": expected 32 bytes for each lane");
  return operands;
}

}  // namespace

void run_modules(device::Device& device, const RunOptions& options, std::ostream& out) {
  const std::vector<uint64_t> operands = read_operand_file(options.operand_file);
  out << device.info().name << '\n' << std::hex;
  for (const std::string& path : options.module_files) {
    const std::vector<uint64_t> results = device.run(device.compile(read_module(path)), operands);
    for (size_t at = 0; at < results.size(); at += device::results_per_lane) out << (at == 0 ? "" : " ") << results[at];
    out << '\n';
  }
}

}  // namespace divscale::judge
