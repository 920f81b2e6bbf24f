// `verify --fast`: each marker against the table, and the guest's divisions, which stay exact.
#include "judge/checks/marker_checks.h"

namespace divscale::judge {
namespace {

class FastRows {
 public:
  explicit FastRows(Report report) : report_(std::move(report)) {}

  void add(Check check, const std::string& suffix = "") {
    check.name += suffix;
    check.program.device = report_;
    rows_.push_back(std::move(check));
  }

  // A module has halves and doubles only if it declares them.
  void add_with_floats(Check check, const std::string& suffix = "") {
    check.program.declared_width = check.operand_format.width;
    add(std::move(check), suffix);
  }

  void add_in_other_stages(const Check& check) {
    for (Check& staged : in_other_stages(check)) add_with_floats(std::move(staged));
  }

  void add_division(Check check) {
    check.name.replace(check.name.rfind('/') + 1, std::string::npos, "fast");
    check.program.flags->emplace_back("fast");
    check.make_case = [make_case = check.make_case](Generator& generator, uint64_t index) {
      Case made = make_case(generator, index);
      made.answer->match = Match::any_nan;
      return made;
    };
    add_with_floats(std::move(check));
  }

  std::vector<Check> take() { return std::move(rows_); }

 private:
  Report report_;
  std::vector<Check> rows_;
};

void add_markers(FastRows& rows, const Format& f, Modes breadth) {
  const auto under = [&](Register mode) { return Lowering{.format = f, .guest_mode = mode, .fast = true}; };
  for (const Check& check : single_marker_checks(under({0x1c0}))) {
    rows.add_with_floats(check);
    if (f.width == 16) rows.add(check, "-in-f32");
    if (f.width != 64) rows.add_in_other_stages(check);
  }
  for (const Register mode : breadth == Modes::all ? all_guest_modes() : std::vector{Register{0x230}})
    for (const Check& check : single_marker_checks(under(mode))) rows.add_with_floats(check);
  for (const Marker& marker : known_markers()) {
    if (marker.format.width == f.width && marker.has_few_operands())
      rows.add_with_floats(every_operand_check(marker, under({0x1c0})));
  }
}

}  // namespace

std::vector<Check> fast_checks(const Report& report, Modes breadth) {
  FastRows rows(report);
  for (const Format& f : formats) add_markers(rows, f, breadth);
  for (const Check& check : division_checks()) {
    if (check.name.starts_with("sequence") && !check.trusts_fma) rows.add_division(check);
  }
  return rows.take();
}

}  // namespace divscale::judge
