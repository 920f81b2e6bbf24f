// The results from AMD hardware in vectors.tsv. These need no oracle, and are what the oracle is tested against.
#include "judge/checks/vectors.h"

#include <map>
#include <sstream>

namespace divscale::judge {
namespace {

constexpr const char* vectors_text =
#include "vectors.inc"
    ;

}  // namespace

std::vector<HardwareVector> hardware_vectors() {
  std::vector<HardwareVector> vectors;
  std::istringstream lines(vectors_text);
  for (std::string line; std::getline(lines, line);) {
    if (line.empty() || line[0] == '#') continue;
    std::istringstream fields(line);
    std::string name;
    fields >> name >> std::hex;
    HardwareVector& vector = vectors.emplace_back(HardwareVector{&marker_named("amd_" + name), {}});
    fields >> vector.mode.bits;
    for (size_t i = 0; i < vector.marker->signature.operand_count; ++i) fields >> vector.operands.at(i);
    if (!(fields >> vector.result)) throw std::logic_error("vectors.tsv has a short row: " + line);
  }
  return vectors;
}

std::vector<Check> vector_checks() {
  std::map<std::pair<const Marker*, uint32_t>, std::vector<Case>> groups;
  for (const HardwareVector& v : hardware_vectors())
    groups[{v.marker, v.mode.bits}].push_back({v.operands, Answer{v.result}});

  std::vector<Check> checks;
  for (const auto& [key, cases] : groups) {
    const auto& [marker, mode] = key;
    for (const unsigned trust : {trusts_nothing, trusts_fma, trusts_ieee}) {
      if ((marker->oracle->trusts & trust) != trust || (trust != trusts_nothing && marker->format.width == 16))
        continue;
      const Lowering v{.format = marker->format,
                       .trusts_fma = trust != trusts_nothing,
                       .guest_mode = Register{mode},
                       .trusts_ieee = trust == trusts_ieee};
      Check& check = checks.emplace_back(marker->check(v, "hardware"));
      check.fixed_cases = cases.size();
      check.make_case = [own = cases](Generator& /*generator*/, uint64_t index) { return own[index]; };
    }
  }
  return checks;
}

}  // namespace divscale::judge
