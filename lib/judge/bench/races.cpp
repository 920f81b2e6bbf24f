#include "judge/bench/races.h"

#include "judge/bench/scenes.h"

namespace divscale::judge {
namespace {

Program race_program(const Format& f, const std::string& shader, std::optional<Flags> flags = std::nullopt) {
  const bool trusts_fma = flags && std::find(flags->begin(), flags->end(), "trust-fma") != flags->end();
  return {.shader = built_in_shader(shader + "_" + f.name()),
          .flags = std::move(flags),
          .declared_width = trusts_fma ? f.width : 0};
}

// The loop changes only low fraction bits, so a numerator stays zero, or stays subnormal.
Race with_numerators(Race race, const std::string& suffix, uint32_t every, Encoding numerator) {
  race.name += "/" + suffix;
  race.operands = [every, numerator](Generator& generator, uint32_t lane) {
    return Operands{lane % every == 0 ? numerator : generator.everyday(), generator.everyday()};
  };
  return race;
}

// Each is an everyday one, whose bits are masked and then added to.
Race with_divisors(Race race, const std::string& suffix, Encoding kept, Encoding added) {
  race.name += "/" + suffix;
  race.operands = [kept, added](Generator& generator, uint32_t /*lane*/) {
    return Operands{generator.everyday(), (generator.everyday() & kept) + added};
  };
  return race;
}

Race flushing(Race race) {
  race.name += "/flush";
  race.program.flags->push_back(denorm_flag(race.format, Mode::flush));
  race.expect = [f = race.format](const Operands& x) { return Oracle(f, Mode::flush).div(x[0], x[1]); };
  return race;
}

Race by_constant(Race race) {
  const Encoding d = Oracle(race.format).round(255);
  race.name += "/constant-divisor";
  race.program.shader = built_in_shader("race_constant_" + race.format.name());
  race.program.constant = d;
  race.expect = [f = race.format, d](const Operands& x) { return Oracle(f).div(x[0], d); };
  return race;
}

Race toward_zero(const std::string& code, Flags flags) {
  flags.emplace_back("guest-mode=1c3");
  Race race = division_race(f32, code + "/toward-zero", race_program(f32, "race_marker", flags));
  race.expect = [](const Operands& x) { return Oracle(f32, Register{0x1c3}).div(x[0], x[1]); };
  return race;
}

void add_division_races(std::vector<Race>& races, const Format& f) {
  const auto race = [&](const std::string& name, const std::string& shader, const std::optional<Flags>& flags) {
    return division_race(f, name, race_program(f, shader, flags));
  };
  races.push_back(race("native", "race_native", std::nullopt));
  if (f.width == 32) {
    races.push_back(race("peer-without-pre-scale", "race_passthrough", std::nullopt));
    races.push_back(race("peer-from-the-manual", "race_manual", std::nullopt));
  }
  races.push_back(race("for-cross-compiler", "race_guest", Flags{"require-fused", "for-cross-compiler"}));
  for (const bool trusts_fma : {false, true}) {
    const std::string code = trusts_fma ? "trust-fma" : "portable";
    const auto with = [&](const char* flag) { return trusts_fma ? Flags{flag, "trust-fma"} : Flags{flag}; };
    const Race fused = race(code, "race_guest", with("require-fused"));
    const Encoding tiny = static_cast<Encoding>(f.bias - 45) << f.fraction_bits;
    const Encoding subnormal = f.quiet_bit() + 1;
    races.insert(races.end(), {fused, by_constant(fused), with_numerators(fused, "zero-numerators", 1, 0),
                               with_numerators(fused, "tiny-numerators", 1, tiny),
                               with_numerators(fused, "one-slow-lane-in-32", 32, subnormal),
                               with_numerators(fused, "all-lanes-slow", 1, subnormal),
                               with_numerators(flushing(fused), "subnormal-numerators", 1, subnormal),
                               with_divisors(fused, "zero-divisors", 0, 0),
                               with_divisors(fused, "huge-divisors", f.all_bits(), f.pack((f.bias + 1) * 70 / 128)),
                               race(code + "/no-fuse", "race_guest", with("no-fuse")),
                               race(code + "/exact-div", "race_native", with("exact-div"))});
    if (f.width == 32) races.push_back(toward_zero(code, trusts_fma ? Flags{"trust-fma"} : Flags{}));
  }
}

using Lowerings = std::vector<std::pair<std::string, Flags>>;

// Ten call sites, for compile time.
void add_ten_division_races(std::vector<Race>& races) {
  const auto add = [&](const std::string& name, const Program& program) {
    races.push_back({"ten-divisions/f32/" + name, "ten-divisions/f32/native", f32, program,
                     division_race(f32, name, program).operands, nullptr, 8});
  };
  add("native", race_program(f32, "ten_native"));
  for (const auto& [name, flags] : Lowerings{{"portable", {"require-fused"}},
                                             {"portable/no-fuse", {"no-fuse"}},
                                             {"trust-fma", {"require-fused", "trust-fma"}},
                                             {"trust-fma/no-fuse", {"no-fuse", "trust-fma"}}})
    add(name, race_program(f32, "ten_guest", flags));
}

// A race in loop.comp or game.comp, unlowered and then with each of the flags. Those that give the guest's mode get the
// shader's twin, which calls markers.
void add_loop_races(std::vector<Race>& races, const std::string& step, const Lowerings& lowerings,
                    const std::function<Encoding(const Operands&)>& expect) {
  const auto operands = [is_root = step == "sqrt"](Generator& generator, uint32_t /*lane*/) {
    const auto near_one = [&](int exponent) { return f32.pack(exponent, generator.any() & ~f32.infinity()); };
    return Operands{near_one(f32.bias + 2) & (is_root ? ~f32.sign_bit() : ~Encoding{0}), near_one(f32.bias - 1),
                    near_one(f32.bias + 1)};
  };
  const std::string group = step + "/f32/";
  const bool is_game = step.starts_with("game");
  const auto add = [&](const std::string& name, const std::optional<Flags>& flags) {
    const std::string twin = flags && flags->front().starts_with("guest-mode") ? "-markers" : "";
    races.push_back({group + name, group + "native", f32,
                     race_program(f32, (is_game ? step : "loop_" + step) + twin, flags), operands, expect,
                     is_game ? 64U : 1U});
  };
  add("native", std::nullopt);
  for (const auto& [name, flags] : lowerings) add(name, flags);
}

void add_scene_races(std::vector<Race>& races, const Scene& scene) {
  const auto operands = [](Generator& generator, uint32_t /*lane*/) {
    Operands x{};
    for (Encoding& each : x) each = f32.pack(f32.bias - 2, f32.fraction(generator.any()));
    return x;
  };
  const std::string group = "scene/" + scene.name + "/";
  const auto add = [&](const std::string& name, const Program& program) {
    races.push_back({group + name, group + "native", f32, program, operands, nullptr, 32});
  };
  add("native", {scene.native});
  for (auto [name, flags] :
       Lowerings{{"fast", {"fast"}}, {"device/any-nan", {"nans=any"}}, {"device", {}}, {"portable", {}}}) {
    flags.emplace_back("guest-mode=1c0");
    add(name, {.shader = scene.with_markers, .flags = flags});
  }
}

}  // namespace

Race division_race(const Format& format, const std::string& name, const Program& program) {
  const std::string group = "div/" + format.name() + "/";
  return {.name = group + name,
          .baseline = group + "native",
          .format = format,
          .program = program,
          .operands =
              [](Generator& g, uint32_t /*lane*/) {
                return Operands{g.everyday(), g.everyday()};
              },
          .expect = [format](const Operands& x) { return Oracle(format).div(x[0], x[1]); }};
}

std::vector<Race> all_races() {
  std::vector<Race> races;
  add_division_races(races, f32);
  add_division_races(races, f64);
  add_ten_division_races(races);

  const auto integer = [](Direction direction) {
    return [direction](const Operands& x) { return Oracle(f32).to_integer(x[0], direction); };
  };
  const Flags exact_round{"exact-round"};
  add_loop_races(races, "floor", {{"exact", exact_round}}, integer(Direction::down));
  add_loop_races(races, "ceil", {{"exact", exact_round}}, integer(Direction::up));
  add_loop_races(races, "trunc", {{"exact", exact_round}}, integer(Direction::toward_zero));
  add_loop_races(races, "round", {{"exact", exact_round}}, integer(Direction::nearest_even));
  add_loop_races(races, "round-even", {{"exact", exact_round}}, integer(Direction::nearest_even));
  add_loop_races(races, "fract", {{"exact", exact_round}}, [](const Operands& x) { return Oracle(f32).fract(x[0]); });
  add_loop_races(races, "fma", {{"exact", {"exact-fma"}}, {"exact/trust-fma", {"exact-fma", "trust-fma"}}},
                 [](const Operands& x) { return Oracle(f32).fma(x[0], x[1], x[2]); });
  const std::string in_game = "guest-mode=1c0";
  add_loop_races(races, "sqrt", {{"portable", {in_game}}, {"trust-fma", {in_game, "trust-fma"}}},
                 [](const Operands& x) { return Oracle(f32, Mode::flush).sqrt(x[0]); });
  Lowerings lowerings{{"flush", {"lower-float-controls", denorm_flag(f32, Mode::flush)}},
                      {"preserve", {"lower-float-controls", denorm_flag(f32, Mode::preserve)}}};
  add_loop_races(races, "shading", lowerings, nullptr);
  lowerings.insert(
      lowerings.end(),
      {{"flush/device", lowerings[0].second},
       {"preserve/device-features", {"lower-float-controls", denorm_flag(f32, Mode::preserve), "use-device-features"}},
       {"markers/trust-ieee/any-nan", {in_game, "trust-ieee", "nans=any"}},
       {"markers/trust-ieee", {in_game, "trust-ieee"}},
       {"markers/portable", {in_game}}});
  for (const char* shader : {"game", "game-branching"}) add_loop_races(races, shader, lowerings, nullptr);
  for (const Scene& scene : all_scenes()) add_scene_races(races, scene);
  return races;
}

}  // namespace divscale::judge
