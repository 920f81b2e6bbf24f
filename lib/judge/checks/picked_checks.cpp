// `verify --device=REPORT.json`: the portable rows again, with what the report picks.
#include "judge/checks/marker_checks.h"

namespace divscale::judge {
namespace {

constexpr std::string_view portable_suffix = "/portable";

class PickedRows {
 public:
  explicit PickedRows(Report report) : report_(std::move(report)) {}

  void add(const std::vector<Check>& portable, bool is_plainest = false) {
    for (const Check& check : portable) {
      if (!check.name.ends_with(portable_suffix) || check.program.toward_zero_width != 0) continue;
      Check plain = renamed(check, "");
      if (pick_code(plain.program, check.operand_format, report_, false) || is_plainest) rows_.push_back(plain);
      Check featuring = renamed(check, "-features");
      // Where the device is left to follow the mode, none of our code runs.
      if (pick_code(featuring.program, check.operand_format, report_, true) &&
          !(check.name.starts_with("float-controls") && declares_denorm_mode(featuring.program.build())))
        rows_.push_back(featuring);
    }
  }

  void add_in_other_stages(const std::vector<Check>& portable) {
    for (const Check& check : portable) {
      if (!check.name.ends_with(portable_suffix) || check.program.toward_zero_width != 0) continue;
      for (Check& staged : in_other_stages(renamed(check, ""))) {
        if (pick_code(staged.program, check.operand_format, report_, false)) rows_.push_back(staged);
      }
    }
  }

  std::vector<Check> take() { return std::move(rows_); }

 private:
  static Check renamed(Check check, const std::string& suffix) {
    check.name.replace(check.name.size() - portable_suffix.size(), portable_suffix.size(), "/device" + suffix);
    return check;
  }

  Report report_;
  std::vector<Check> rows_;
};

}  // namespace

bool pick_code(Program& program, const Format& format, const Report& report, bool uses_features) {
  // It is for the features to add doubles, and nothing adds halves.
  if (!uses_features || format.width == 16) program.declared_width = format.width;
  if (uses_features) program.device = report;
  const Words before = program.build();
  program.device = report;
  if (uses_features) program.flags->emplace_back("use-device-features");
  return program.build() != before;
}

std::vector<Check> picked_checks(const Report& report, Modes breadth) {
  PickedRows rows(report);
  for (const Format& f : formats) {
    for (const Mode mode : modes) {
      const std::vector<Check> checks = single_marker_checks({f, mode});
      rows.add(checks, true);
      rows.add_in_other_stages(checks);
    }
    rows.add(single_marker_checks({.format = f, .guest_mode = Register{0x100}, .any_nan = true}));
    for (const Register mode : breadth == Modes::all ? all_guest_modes() : std::vector{Register{0x0f0}})
      rows.add(single_marker_checks({.format = f, .guest_mode = mode}));
  }
  for (uint32_t predicate = 0; predicate < 16; ++predicate)
    rows.add({constant_integer_check("amd_cmp_f32", predicate)});
  rows.add(division_checks());
  rows.add(vector_checks());
  for (const std::vector<Check>& checks : {exact_checks(), float_controls_checks()}) {
    rows.add(checks);
    rows.add_in_other_stages(checks);
  }
  return rows.take();
}

}  // namespace divscale::judge
