// Ownership and ranges over divscale.h, which documents each call. Needs C++20, and no exceptions.
#pragma once

#if __cplusplus <= 201703L && !(defined(_MSVC_LANG) && _MSVC_LANG > 201703L)
#error "divscale.hpp needs C++20; in CMake, add target_compile_features(<your target> PRIVATE cxx_std_20)"
#endif

#include <charconv>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "divscale/divscale.h"

namespace divscale {

// Deletes a handle with one of the C API's functions.
template <auto destroy>
struct Destroy {
  template <typename Handle>
  void operator()(Handle* handle) const {
    destroy(handle);
  }
};

// Whatever its status, it may be given to options: where it does not tell, they give the portable code.
class Profile {
 public:
  Profile() = default;
  // Takes ownership.
  explicit Profile(divscale_profile* handle, divscale_status status = DIVSCALE_OK) : handle_(handle), status_(status) {}

  static Profile load(std::string_view text, const char* device = nullptr) {
    divscale_profile* handle = nullptr;
    const divscale_status status = divscale_profile_load(text.data(), text.size(), device, &handle);
    return Profile(handle, status);
  }

  divscale_status status() const { return status_; }
  std::string text() const { return divscale_profile_text(get()); }
  divscale_status forget(const char* prefix) { return divscale_profile_forget(handle_.get(), prefix); }

  // Adds what a later probe of the same device measured, and takes its status.
  divscale_status add(const Profile& later) {
    const divscale_status added = divscale_profile_add(handle_.get(), later.get());
    if (added == DIVSCALE_OK) status_ = divscale_profile_status(get());
    return added;
  }

  std::string describe() const {
    std::string words(divscale_profile_describe(get(), nullptr, 0), ' ');
    divscale_profile_describe(get(), words.data(), words.size() + 1);
    return words;
  }

  const divscale_profile* get() const { return handle_.get(); }

 private:
  std::unique_ptr<divscale_profile, Destroy<divscale_profile_destroy>> handle_;
  divscale_status status_ = DIVSCALE_OK;
};

// status() keeps the first wrong argument. Any other failure stands there until the call is repeated with success.
class Probe {
 public:
  explicit Probe(const char* device) : handle_(divscale_probe_create(device)) {}

  Probe& add_stage(divscale_stage stage) { return keep(divscale_probe_add_stage(get(), stage)); }
  Probe& add_width(unsigned width, unsigned controls = DIVSCALE_CONTROL_SIGNED_ZERO_INF_NAN_PRESERVE) {
    return keep(divscale_probe_add_width(get(), width, controls));
  }
  Probe& add_controls(unsigned width, unsigned controls) {
    return keep(divscale_probe_add_controls(get(), width, controls));
  }
  Probe& set_independence(divscale_independence denorm, divscale_independence rounding) {
    return keep(divscale_probe_set_independence(get(), denorm, rounding));
  }

  Probe& set_name(const char* name) { return keep(divscale_probe_set_name(get(), name)); }
  // A profile that is damaged or of another device is passed over, so that everything is measured.
  Probe& resume(const Profile& earlier) {
    const divscale_status resumed =
        earlier.get() != nullptr ? divscale_probe_resume(get(), earlier.get()) : DIVSCALE_OK;
    return resumed == DIVSCALE_STALE_PROFILE ? *this : keep(resumed);
  }

  divscale_progress progress() const { return divscale_probe_progress(handle_.get()); }
  const divscale_job* next() { return divscale_probe_next(get()); }
  // An empty output says that the device cannot run such a job.
  Probe& submit(const divscale_job& job, std::span<const uint32_t> output) {
    if (!output.empty() && output.size() < job.output_count) return keep(DIVSCALE_INVALID_ARGUMENT);
    const divscale_status submitted = divscale_probe_submit(get(), &job, output.empty() ? nullptr : output.data());
    return submitted == DIVSCALE_INVALID_ARGUMENT ? keep(submitted) : *this;
  }

  // Its status is the probe's, or else says whether it is complete.
  Profile profile() const {
    divscale_profile* found = divscale_probe_profile(handle_.get());
    return Profile(found, status() != DIVSCALE_OK ? status() : divscale_profile_status(found));
  }
  divscale_status status() const {
    return handle_ && status_ != DIVSCALE_OK ? status_ : divscale_probe_status(handle_.get());
  }

  divscale_probe* get() { return handle_.get(); }

 private:
  Probe& keep(divscale_status status) {
    if (status_ == DIVSCALE_OK) status_ = status;
    return *this;
  }

  std::unique_ptr<divscale_probe, Destroy<divscale_probe_destroy>> handle_;
  divscale_status status_ = DIVSCALE_OK;
};

// Setters chain. The first one that fails is kept in status(), and a run with such options fails the same way.
class Options {
 public:
  Options() : Options(divscale_options_create(), DIVSCALE_OK) {}
  Options(const Options& other) : Options(divscale_options_clone(other.get()), other.status()) {}
  Options(Options&&) noexcept = default;
  Options& operator=(const Options& other) { return *this = Options(other); }
  Options& operator=(Options&&) noexcept = default;

  Options& add_step(divscale_step step) { return keep(divscale_options_add_step(get(), step)); }
  Options& set_guest_mode(uint32_t mode) { return keep(divscale_options_set_guest_mode(get(), mode)); }
  Options& set_denorm(unsigned width, divscale_denorm mode) {
    return keep(divscale_options_set_denorm(get(), width, mode));
  }
  Options& set_scale_rules(divscale_scale_rules rules) { return keep(divscale_options_set_scale_rules(get(), rules)); }
  Options& set_round_ties(divscale_round_ties ties) { return keep(divscale_options_set_round_ties(get(), ties)); }
  Options& set_fuse(bool fuse) { return keep(divscale_options_set_fuse(get(), fuse)); }
  Options& set_require_fused(bool require) { return keep(divscale_options_set_require_fused(get(), require)); }
  Options& set_trust_fma(unsigned width, bool trust) {
    return keep(divscale_options_set_trust_fma(get(), width, trust));
  }
  Options& set_trust_ieee(bool trust) { return keep(divscale_options_set_trust_ieee(get(), trust)); }
  Options& set_fast(bool fast) { return keep(divscale_options_set_fast(get(), fast)); }
  Options& set_exact_sites(uint32_t first, uint32_t last) {
    return keep(divscale_options_set_exact_sites(get(), first, last));
  }
  Options& set_any_nan(bool any) { return keep(divscale_options_set_any_nan(get(), any)); }
  Options& set_for_cross_compiler(bool cross) { return keep(divscale_options_set_for_cross_compiler(get(), cross)); }
  Options& set_device_denorm(unsigned width, divscale_denorm mode, bool offered) {
    return keep(divscale_options_set_device_denorm(get(), width, mode, offered));
  }
  Options& set_device_denorm_independence(divscale_independence independence) {
    return keep(divscale_options_set_device_denorm_independence(get(), independence));
  }
  Options& set_device_controls(unsigned width, unsigned controls) {
    return keep(divscale_options_set_device_controls(get(), width, controls));
  }
  Options& set_device_rounding_independence(divscale_independence independence) {
    return keep(divscale_options_set_device_rounding_independence(get(), independence));
  }
  Options& set_profile(const Profile& profile) { return keep(divscale_options_set_profile(get(), profile.get())); }
  Options& set_use_device_features(bool use) { return keep(divscale_options_set_use_device_features(get(), use)); }
  Options& remember_modes(std::span<const uint32_t> words) {
    return keep(divscale_options_remember_modes(get(), words.data(), words.size()));
  }
  Options& set_flag(const char* name, const char* value = nullptr) {
    return keep(divscale_options_set_flag(get(), name, value));
  }

  divscale_status status() const { return handle_ ? status_ : DIVSCALE_OUT_OF_MEMORY; }
  uint64_t cache_key() const { return divscale_cache_key(get()); }

  divscale_options* get() { return handle_.get(); }
  const divscale_options* get() const { return handle_.get(); }

 private:
  Options(divscale_options* handle, divscale_status status) : handle_(handle), status_(status) {}

  Options& keep(divscale_status status) {
    if (status_ == DIVSCALE_OK) status_ = status;
    return *this;
  }

  std::unique_ptr<divscale_options, Destroy<divscale_options_destroy>> handle_;
  divscale_status status_;
};

// Words and texts live as long as the result.
class [[nodiscard]] Result {
 public:
  // Takes ownership.
  explicit Result(divscale_result* handle) : handle_(handle) {}
  // A run that never started.
  explicit Result(divscale_status failure) : failure_(failure) {}

  divscale_status status() const { return handle_ ? divscale_result_status(get()) : failure_; }
  explicit operator bool() const { return status() == DIVSCALE_OK; }

  // Why the run failed; empty if it did not.
  std::string_view error() const {
    if (status() == DIVSCALE_OK) return {};
    if (const auto all = diagnostics(); !all.empty()) return all.back().message;
    return status() == DIVSCALE_OUT_OF_MEMORY ? "out of memory" : "an option was given an invalid argument";
  }

  std::span<const uint32_t> words() const& { return {divscale_result_words(get()), divscale_result_word_count(get())}; }
  std::span<const uint32_t> words() const&& = delete;  // would dangle
  bool changed() const { return divscale_result_changed(get()) != 0; }

  uint64_t counter(divscale_counter counter) const { return divscale_result_counter(get(), counter); }
  std::vector<divscale_diagnostic> diagnostics() const { return collect(divscale_result_diagnostic); }
  std::vector<divscale_finding> findings() const { return collect(divscale_result_finding); }
  std::vector<std::string> requirements() const {
    std::vector<std::string> all;
    while (const char* requirement = divscale_result_requirement(get(), all.size())) all.emplace_back(requirement);
    return all;
  }

  const divscale_result* get() const { return handle_.get(); }

 private:
  template <typename Item>
  std::vector<Item> collect(const Item* (*at)(const divscale_result*, size_t)) const {
    std::vector<Item> items;
    while (const Item* item = at(get(), items.size())) items.push_back(*item);
    return items;
  }

  std::unique_ptr<divscale_result, Destroy<divscale_result_destroy>> handle_;
  divscale_status failure_ = DIVSCALE_OUT_OF_MEMORY;
};

inline Result run(std::span<const uint32_t> words, const Options& options = {}) {
  if (options.status() != DIVSCALE_OK) return Result(options.status());
  return Result(divscale_run(words.data(), words.size(), options.get()));
}

inline Result run_step(std::span<const uint32_t> words, divscale_step step, const Options& options = {}) {
  if (options.status() != DIVSCALE_OK) return Result(options.status());
  return Result(divscale_run_step(words.data(), words.size(), step, options.get()));
}

inline Result inspect(std::span<const uint32_t> words) { return Result(divscale_inspect(words.data(), words.size())); }

inline Result inspect(std::span<const uint32_t> words, const Options& options) {
  if (options.status() != DIVSCALE_OK) return Result(options.status());
  return Result(divscale_inspect_with_options(words.data(), words.size(), options.get()));
}

inline std::vector<divscale_marker> markers() {
  std::vector<divscale_marker> all;
  while (const divscale_marker* marker = divscale_marker_at(all.size())) all.push_back(*marker);
  return all;
}

// Null where the guest, "gfx7" or "gfx10", has no such float opcode.
inline const divscale_opcode* find_opcode(const char* guest, std::string_view mnemonic) {
  return divscale_opcode_find(guest, std::string(mnemonic).c_str());
}

inline std::span<const divscale_opcode_step> steps_of(const divscale_opcode& opcode) {
  return {opcode.steps, opcode.step_count};
}
// Null has none.
inline std::span<const divscale_opcode_step> steps_of(const divscale_opcode* opcode) {
  return opcode != nullptr ? steps_of(*opcode) : std::span<const divscale_opcode_step>();
}
inline std::span<const divscale_operand> operands_of(const divscale_opcode_step& step) {
  return {step.operands, step.marker->operand_count};
}

inline std::span<const divscale_value> parameters_of(const divscale_marker& marker) {
  return {marker.operands, marker.operand_count};
}

// Whether a step calls its marker, for an instruction with these fields. Bit N of op_sel_hi belongs to source N.
inline bool applies(const divscale_opcode_step& step, uint32_t omod, bool clamp, uint32_t op_sel_hi) {
  switch (step.condition) {
    case DIVSCALE_CONDITION_OMOD: return omod != 0;
    case DIVSCALE_CONDITION_CLAMP: return clamp;
    case DIVSCALE_CONDITION_HALF: return (op_sel_hi >> step.operands[0].value & 1) != 0;
    default: return true;
  }
}

// The function that a step calls while the guest's MODE register is `mode`, as "amd_omod_f32_mode1c0".
inline std::string marker_name(const divscale_opcode_step& step, uint32_t mode) {
  std::string digits(8, '0');
  const char* end =
      std::to_chars(digits.data(), digits.data() + digits.size(), (mode & ~step.mode_cleared) | step.mode_set, 16).ptr;
  return step.marker->name + ("_mode" + digits.substr(0, static_cast<size_t>(end - digits.data())));
}

}  // namespace divscale
