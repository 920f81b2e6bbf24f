#include "api/table.h"

namespace divscale::api {
namespace {

using passes::Denorm;
using passes::Options;

constexpr std::array lower_div_scale = {Stage{passes::count_markers}, Stage{passes::lower_markers, true}};
constexpr std::array exact_round = {Stage{passes::make_rounding_exact}};
constexpr std::array exact_div = {Stage{passes::make_division_exact}};
constexpr std::array exact_fma = {Stage{passes::make_fma_exact}};
constexpr std::array lower_float_controls = {Stage{passes::lower_float_controls}};

constexpr auto step_table = std::to_array<StepRow>({
    {{"lower-div-scale", nullptr, "Fuse division sequences, and give every remaining marker its body"},
     lower_div_scale},
    {{"exact-round", nullptr, "Make Floor, Ceil, Trunc, Round, RoundEven and Fract give the same bits everywhere"},
     exact_round},
    {{"exact-div", nullptr, "Make OpFDiv correctly rounded"}, exact_div},
    {{"exact-fma", nullptr, "Make Fma round once"}, exact_fma},
    {{"lower-float-controls", nullptr, "Replace the Denorm execution modes with tests on bits"}, lower_float_controls},
});

template <unsigned Width>
void set_denorm(Options& options, uint64_t choice) {
  options.guest.denorm[Width] = choice == 0 ? Denorm::Preserve : Denorm::Flush;
}

constexpr auto option_table = std::to_array<OptionRow>({
    {{"denorm16", "preserve|flush", "The guest's subnormal mode for f16"}, set_denorm<16>},
    {{"denorm32", "preserve|flush", "The guest's subnormal mode for f32"}, set_denorm<32>},
    {{"denorm64", "preserve|flush", "The guest's subnormal mode for f64"}, set_denorm<64>},
    {{"scale-rules", "hardware|manual", "Which pre-scale to follow (default: hardware); manual implies --no-fuse"},
     [](Options& options, uint64_t choice) { options.scale_rules = static_cast<recipes::ScaleRules>(choice); }},
    {{"no-fuse", nullptr, "Lower instruction by instruction"},
     [](Options& options, uint64_t) { options.fuse = false; }},
    {{"require-fused", nullptr, "Fail if an f32 or f64 fixup is left unfused"},
     [](Options& options, uint64_t) { options.require_fused = true; }},
    {{"trust-fma", nullptr, "The device's Fma is fused and rounds to nearest even: use the faster code"},
     [](Options& options, uint64_t) { options.claims.trust_fma[32] = options.claims.trust_fma[64] = true; }},
    {{"round-ties", "even|away", "Where Round takes halfway cases (default: even)"},
     [](Options& options, uint64_t choice) { options.round_ties_away = choice == 1; }},
    {{"guest-mode", mode_in_hexadecimal, "The guest's MODE register, such as 1c0"},
     [](Options& options, uint64_t bits) { options.guest.mode.emplace(static_cast<uint32_t>(bits)); }},
    {{"fast", nullptr, "Use the device's own instructions, with AMD's zeros, infinities and NaNs; needs no probe"},
     [](Options& options, uint64_t) { options.fast = true; }},
    {{"exact-sites", range_of_sites, "With --fast: give the marker calls numbered A to B the portable code"},
     [](Options& options, uint64_t ends) {
       options.exact_sites = {static_cast<uint32_t>(ends >> 32), static_cast<uint32_t>(ends)};
     }},
    {{"guest", "gfx10|gfx7", "The guest's generation: gfx10 is the PS5's (default), and gfx7 the PS4's"},
     [](Options& options, uint64_t choice) { options.guest.generation = static_cast<ops::Generation>(choice); }},
    {{"nans", "exact|any", "Whether a NaN result must have AMD's bits (default: exact)"},
     [](Options& options, uint64_t choice) { options.any_nan = choice == 1; }},
    {{"trust-ieee", nullptr, "The device's add, multiply and Fma are IEEE 754's, bar subnormals; implies --trust-fma"},
     [](Options& options, uint64_t) { options.claims.trust_ieee = true; }},
    {{"use-device-features", nullptr,
      "With --device: declare float controls and Float64 where they make the code cheaper"},
     [](Options& options, uint64_t) { options.use_device_features = true; }},
    {{"for-cross-compiler", nullptr, "The output will go through SPIRV-Cross or naga: keep to what they carry over"},
     [](Options& options, uint64_t) { options.for_cross_compiler = true; }},
    {{"no-float-controls", nullptr,
      "The device offers no float controls: declare none, and use no code that needs one"},
     [](Options& options, uint64_t) { options.lacks_float_controls = true; }},
});

}  // namespace

std::span<const StepRow> steps() { return step_table; }
std::span<const OptionRow> options() { return option_table; }

}  // namespace divscale::api
