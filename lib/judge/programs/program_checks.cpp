#include "judge/programs/program_checks.h"

#include <algorithm>

#include "judge/programs/answers.h"
#include "judge/programs/device_answers.h"
#include "judge/programs/draws.h"
#include "judge/programs/generators.h"
#include "judge/programs/notation.h"
#include "judge/programs/shader_writer.h"

namespace divscale::judge::programs {
namespace {

// A shader stays well under 150 markers, since a driver's time grows faster than the code, and SwiftShader has a limit.
constexpr size_t listed_per_shader = 32;
constexpr size_t random_per_shader = 12;
constexpr uint64_t random_per_long = 25;

// Some subgroups then run one program, and some several.
constexpr uint64_t neighbours = 12;

// A long program takes the oracle as long as a dozen short ones.
constexpr uint64_t cases_of_long = 2000;

constexpr std::array<Register, 3> program_modes{{{0x1c0}, {0x3f0}, {0x0c0}}};
constexpr size_t settings = 2 * program_modes.size();  // with any NaN, and with exact ones

struct Style {
  Format format;
  Carriers carriers = Carriers::integers;
  bool has_native_modifiers = false;
};

constexpr std::array<Style, 8> random_styles{{{f32},
                                              {f32, Carriers::floats, true},
                                              {f16},
                                              {f32, Carriers::integers, true},
                                              {f64},
                                              {f32},
                                              {f16, Carriers::floats, true},
                                              {f64, Carriers::floats, true}}};

// A row's spans point into this, and its cases keep it alive.
struct Material {
  Batch batch;
  std::vector<std::string> listings{};
  Shaders compute{};
  Shaders fragment{};
};

// Beside these, other markers may stay exact under --fast.
bool has_division_step(const MarkerProgram& program) {
  return std::any_of(program.steps.begin(), program.steps.end(), [](const Step& step) {
    return step.marker != nullptr && std::string_view(step.marker->oracle->stem).starts_with("div_");
  });
}

class Rows {
 public:
  Rows(uint64_t count, uint64_t seed, Report report, bool fast)
      : count_(count), seed_(seed), report_(std::move(report)), fast_(fast) {}

  // The usual sample has `usual` shaders of the list. A report's code compiles fast, and has more to get wrong.
  void add_listed(const std::string& kind, const Style& style, const std::vector<Spelling>& list, uint64_t usual) {
    const size_t shaders = (list.size() + listed_per_shader - 1) / listed_per_shader;
    const bool runs_all = count_ >= programs_for_all_listed;
    const uint64_t wanted = (usual * (report_ || fast_ ? 3 : 1) * count_ + usual_programs - 1) / usual_programs;
    const uint64_t taken = runs_all ? shaders : std::min<uint64_t>(wanted, shaders);
    const bool is_plainest = style.format.width == 32 && style.carriers == Carriers::integers;
    for (size_t i = 0; i < taken; ++i) {
      const size_t index = (seed_ % shaders * taken + i) % shaders;
      std::vector<MarkerProgram> programs;
      for (size_t at = index * listed_per_shader; at < std::min(list.size(), (index + 1) * listed_per_shader); ++at)
        if (auto program = parse_program(style.format, list[at])) programs.push_back(std::move(*program));
      const auto material = material_of(style, std::move(programs), index);
      for (size_t turn = 0; turn < (runs_all && is_plainest && !fast_ ? settings : 1); ++turn)
        add(kind, index, material, seed_ % settings + index + turn);
    }
  }

  void add_random() {
    Generator random(f32, seed_);
    for (size_t index = 0; index * random_per_shader < count_; ++index) {
      const size_t place = index % random_styles.size();
      std::vector<MarkerProgram> programs(std::min<uint64_t>(random_per_shader, count_ - index * random_per_shader));
      for (MarkerProgram& program : programs) program = short_program(random, random_styles.at(place).format);
      add("random", index,
          material_of(random_styles.at(place), std::move(programs), index / random_styles.size() + place),
          seed_ % settings + index / random_styles.size() + place);
    }
  }

  // A hash of a NaN that may be any says nothing, so these have exact ones.
  void add_long() {
    Generator random(f32, ~seed_);
    for (size_t index = 0; index * random_per_long < count_; ++index) {
      const size_t first = rows_.size();
      add("long", index, material_of({f32}, {long_program(random)}, index), 2 * (index % program_modes.size()) + 1);
      for (Check& check : std::span(rows_).subspan(first)) check.fixed_cases = cases_of_long;
    }
  }

  std::vector<Check> take() { return std::move(rows_); }

 private:
  std::shared_ptr<const Material> material_of(const Style& style, std::vector<MarkerProgram> programs,
                                              size_t index) const {
    if (fast_) std::erase_if(programs, has_division_step);
    Material material{{style.format, style.carriers, index / settings % 2 == index % 2, std::move(programs)}};
    for (MarkerProgram& program : material.batch.programs) {
      if (style.has_native_modifiers) program.make_modifiers_native(style.format);
      material.listings.push_back(program.listing());
    }
    if (material.batch.programs.empty()) return nullptr;
    material.compute = write_shaders(material.batch, false);
    if (report_ || fast_) material.fragment = write_shaders(material.batch, true);
    return std::make_shared<const Material>(std::move(material));
  }

  void add(const std::string& kind, size_t index, const std::shared_ptr<const Material>& material, size_t setting) {
    if (!material) return;
    const Batch& batch = material->batch;
    const std::string name = kind + "-" + std::to_string(index) + (batch.carriers == Carriers::floats ? "-floats" : "");
    Lowering v{.format = batch.format,
               .guest_mode = program_modes.at(setting / 2 % program_modes.size()),
               .any_nan = setting % 2 == 0 && !fast_,
               .fast = fast_};
    if (fast_) {
      add_fast(check_of(name, v, material, material->compute), material, v, "fast");
      add_fast(check_of(name, v, material, material->fragment), material, v, "fast-fragment");
      return;
    }
    if (report_) {
      add_picked(check_of(name, v, material, material->compute), "device");
      add_picked(check_of(name, v, material, material->fragment), "device-fragment");
      return;
    }
    rows_.push_back(check_of(name, v, material, material->compute));
    v.trusts_fma = v.trusts_ieee = true;
    if (batch.format.width != 16) rows_.push_back(check_of(name, v, material, material->compute));
  }

  void add_picked(Check check, const std::string& code) {
    check.name.replace(check.name.rfind('/') + 1, std::string::npos, code);
    check.program.device = report_;
    rows_.push_back(std::move(check));
  }

  void add_fast(Check check, const std::shared_ptr<const Material>& material, const Lowering& v,
                const std::string& code) {
    check.program.declared_width = v.format.width;
    check.program.device = report_;
    check.find_answers = [material, v, row = check, lone = lone_markers_](device::Device& device,
                                                                          std::span<Case> cases) {
      lone->find_answers(device, material->batch, v, row, cases);
    };
    add_picked(std::move(check), code);
  }

  static Check check_of(const std::string& name, const Lowering& v, const std::shared_ptr<const Material>& material,
                        const Shaders& shaders) {
    Check check = v.start("program", name, {.shader = shaders.main});
    check.arity = program_operands;
    check.vertex_shader = shaders.vertex;
    if (!shaders.vertex.empty()) check.stage = DIVSCALE_STAGE_FRAGMENT;
    check.make_case = [material, v](Generator& generator, uint64_t index) {
      const Batch& batch = material->batch;
      const size_t which = index / neighbours % batch.programs.size();
      Operands x = draw_operands(generator, batch.format, batch.programs[which]);
      x[program_operands] = which;
      return Case{.operands = x,
                  .answer = v.fast ? std::nullopt : answer_of(batch.programs[which], x, v, batch.carriers),
                  .listing = material->listings[which]};
    };
    return check;
  }

  uint64_t count_;
  uint64_t seed_;
  Report report_;
  bool fast_;
  std::shared_ptr<LoneMarkers> lone_markers_ = std::make_shared<LoneMarkers>();
  std::vector<Check> rows_;
};

std::vector<Check> all_rows(uint64_t count, uint64_t seed, const Report& report, bool fast) {
  Rows rows(count, seed, report, fast);
  for (const Format& format : formats) {
    const bool is_single = format.width == 32;
    const std::vector<Spelling> pairs = all_pairs(format);
    rows.add_listed("pairs", {format}, pairs, is_single ? 3 : 1);
    if (is_single) rows.add_listed("pairs", {format, Carriers::floats, true}, pairs, 1);
    rows.add_listed("constants", {format}, all_constant_operands(format), is_single ? 2 : 0);
  }
  rows.add_random();
  if (!fast) rows.add_long();
  return rows.take();
}

}  // namespace
}  // namespace divscale::judge::programs

namespace divscale::judge {

std::vector<Check> program_checks(uint64_t count, uint64_t seed, const Report& report, bool fast) {
  return programs::all_rows(count, seed, report, fast);
}

}  // namespace divscale::judge
