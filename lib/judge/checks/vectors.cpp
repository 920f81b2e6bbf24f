// The results from AMD hardware in vectors.tsv. These need no oracle, and are what the oracle is tested against.
#include "judge/checks/vectors.h"

#include <sstream>

#include "judge/checks/check.h"

namespace divscale::judge {
namespace {

constexpr const char* vectors_text =
#include "vectors.inc"
    ;

std::optional<Encoding> read_bits(std::istream& fields) {
  std::string field;
  fields >> field;
  if (field == "-") return std::nullopt;
  return std::stoull(field, nullptr, 16);
}

}  // namespace

std::vector<HardwareVector> hardware_vectors() {
  std::vector<HardwareVector> vectors;
  std::istringstream lines(vectors_text);
  for (std::string line; std::getline(lines, line);) {
    if (line.empty() || line[0] == '#') continue;
    std::istringstream fields(line);
    HardwareVector& vector = vectors.emplace_back();
    std::string width;
    std::string mode;
    fields >> vector.operation >> width >> mode;
    vector.format = width == f64.name() ? f64 : f32;
    vector.mode = mode == mode_name(Mode::flush) ? Mode::flush : Mode::preserve;
    for (Encoding& operand : vector.operands) operand = read_bits(fields).value_or(0);
    vector.value = read_bits(fields).value();
    vector.flag = read_bits(fields);
  }
  return vectors;
}

std::vector<Check> vector_checks() {
  const auto vectors = hardware_vectors();
  constexpr std::array<std::pair<const char*, size_t>, 9> arities{{{"scale", 3},
                                                                   {"fmas", 4},
                                                                   {"fixup", 3},
                                                                   {"div", 2},
                                                                   {"mul", 2},
                                                                   {"fma", 3},
                                                                   {"rcp", 1},
                                                                   {"floor", 1},
                                                                   {"ceil", 1}}};
  std::vector<Check> checks;
  for (const Lowering& v : all_lowerings()) {
    for (const auto& [operation, arity] : arities) {
      std::vector<Case> cases;
      for (const HardwareVector& vector : vectors)
        if (vector.operation == operation && vector.format.width == v.format.width && vector.mode == v.mode)
          cases.push_back({vector.operands, Answer{vector.value, vector.flag}});
      const bool is_rounding = arity == 1 && operation != std::string("rcp");
      if (cases.empty() || (is_rounding && v.trusts_fma)) continue;

      const Program program =
          is_rounding ? Program{built_in_shader("native_" + v.format.name()), operation, Flags{"exact-round"}}
                      : marker_program(operation, v.format);
      Check& check = checks.emplace_back(v.start("hardware", operation, program));
      check.arity = arity;
      check.fixed_cases = cases.size();
      check.make_case = [cases](Generator& /*generator*/, uint64_t index) { return cases[index]; };
    }
  }
  return checks;
}

}  // namespace divscale::judge
