// A driver's time grows with what it gets once every call is inlined, so that must not grow unnoticed.
#include <gtest/gtest.h>

#include <map>

#include "judge/bench/compile_cost.h"
#include "judge/bench/races.h"

namespace divscale::judge {
namespace {

struct Ceiling {
  const char* race;
  uint64_t call_sites;
  InlinedSize added;   // for each, to the native shader
  uint64_t loops = 0;  // of one turn, which split a long shader
};
constexpr uint64_t blocks_of_a_loop = 4;

constexpr auto ceilings = std::to_array<Ceiling>({
    {"div/f32/portable", 1, {164, 13}},
    {"div/f32/portable/no-fuse", 1, {1424, 19}},
    {"div/f32/trust-fma", 1, {144, 13}},
    {"div/f32/trust-fma/no-fuse", 1, {1635, 43}},
    {"div/f64/portable", 1, {433, 9}},
    {"div/f64/portable/no-fuse", 1, {3028, 15}},
    {"div/f64/trust-fma", 1, {317, 9}},
    {"div/f64/trust-fma/no-fuse", 1, {3230, 39}},
    {"ten-divisions/f32/portable", 10, {164, 13}},
    {"floor/f32/exact", 1, {13, 0}},
    {"fract/f32/exact", 1, {22, 0}},
    {"fma/f32/exact", 1, {166, 0}},
    {"fma/f32/exact/trust-fma", 1, {207, 4}},
    {"game/f32/flush", 600, {13, 0}},
    {"game/f32/preserve", 600, {41, 0}, 6},
    {"game-branching/f32/flush", 600, {20, 0}},
    {"game-branching/f32/preserve", 600, {43, 0}, 6},
    {"div/f32/trust-fma/toward-zero", 1, {147, 13}},
    {"sqrt/f32/portable", 1, {61, 0}},
    {"sqrt/f32/trust-fma", 1, {31, 0}},
    {"game/f32/markers/trust-ieee/any-nan", 600, {13, 0}},
    {"game/f32/markers/trust-ieee", 600, {22, 0}},
    {"game/f32/markers/portable", 600, {79, 0}, 11},
});

TEST(InlinedSize, StaysWithinItsCeilingAtEachCallSite) {
  std::map<std::string, Race> races;
  for (const Race& race : all_races()) races.emplace(race.name, race);
  for (const auto& [name, sites, added, loops] : ceilings) {
    const Race& race = races.at(name);
    const InlinedSize native = inlined_size(races.at(race.baseline).program.build());
    const InlinedSize lowered = inlined_size(race.program.build());
    EXPECT_LE(lowered.instructions, native.instructions + sites * added.instructions) << name;
    EXPECT_LE(lowered.blocks, native.blocks + sites * added.blocks + loops * blocks_of_a_loop) << name;
    // A ceiling comes down with the code, and the count sees into the helpers.
    EXPECT_GT(lowered.instructions, native.instructions + sites * added.instructions * 9 / 10) << name;
  }
}

}  // namespace
}  // namespace divscale::judge
