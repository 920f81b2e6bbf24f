// The C API's probes and profiles.
#include "api/boundary.h"
#include "probe/job_queue.h"

using divscale::guarded;
using divscale::api::change;
using divscale::probe::JobQueue;

struct divscale_probe {
  divscale::probe::Setup setup;
  std::optional<JobQueue> started = {};
  divscale_status of_last_next = DIVSCALE_OK;
};

namespace {

uint64_t hash_of_device(const char* device) { return divscale::Hash().add(device != nullptr ? device : "").value(); }

template <typename Change>
divscale_status set_up(divscale_probe* probe, bool arguments_are_valid, Change apply) {
  return change(probe, arguments_are_valid && probe != nullptr && !probe->started, [&] { apply(probe->setup); });
}

}  // namespace

const char* divscale_profile_text(const divscale_profile* profile) {
  return profile != nullptr ? profile->text.c_str() : "";
}

divscale_status divscale_profile_load(const char* text, size_t length, const char* device, divscale_profile** profile) {
  if (profile == nullptr) return DIVSCALE_INVALID_ARGUMENT;
  *profile = nullptr;
  if (text == nullptr && length != 0) return DIVSCALE_INVALID_ARGUMENT;
  return guarded(DIVSCALE_OUT_OF_MEMORY, [&] {
    std::string_view given(text, length);
    if (given.ends_with('\0')) given.remove_suffix(1);
    std::optional<divscale::profile::Loaded> loaded = divscale::profile::from_text(given);
    if (!loaded) return DIVSCALE_BAD_PROFILE;
    if (device != nullptr && loaded->profile.device != hash_of_device(device)) loaded = {{}, true};
    *profile = new divscale_profile(std::move(loaded->profile));
    return loaded->is_stale ? DIVSCALE_STALE_PROFILE : divscale_profile_status(*profile);
  });
}

divscale_status divscale_profile_status(const divscale_profile* profile) {
  if (profile == nullptr) return DIVSCALE_OUT_OF_MEMORY;
  return profile->profile->is_complete ? DIVSCALE_OK : DIVSCALE_INCOMPLETE_PROFILE;
}

divscale_status divscale_profile_forget(divscale_profile* profile, const char* prefix) {
  return change(profile, prefix != nullptr, [&] {
    divscale::profile::Profile rest = *profile->profile;
    std::erase_if(rest.entries, [&](const auto& entry) { return entry.first.starts_with(prefix); });
    for (const unsigned width : divscale::softfloat::float_widths) {
      if (('f' + std::to_string(width) + '/').starts_with(prefix)) rest.measured[width].reset();
    }
    *profile = divscale_profile(std::move(rest));
  });
}

divscale_status divscale_profile_add(divscale_profile* profile, const divscale_profile* later) {
  if (profile != nullptr && later != nullptr && profile->profile->device != later->profile->device)
    return DIVSCALE_STALE_PROFILE;
  return change(profile, later != nullptr, [&] {
    divscale::profile::Profile both = *profile->profile;
    add(both, *later->profile);
    *profile = divscale_profile(std::move(both));
  });
}

size_t divscale_profile_describe(const divscale_profile* profile, char* buffer, size_t size) {
  return guarded(size_t{0}, [&] {
    const std::string text = profile != nullptr ? describe(*profile->profile) : "";
    if (buffer != nullptr && size != 0) buffer[text.copy(buffer, size - 1)] = '\0';
    return text.size();
  });
}

void divscale_profile_destroy(divscale_profile* profile) { delete profile; }

divscale_probe* divscale_probe_create(const char* device) {
  return new (std::nothrow) divscale_probe{{hash_of_device(device)}};
}

void divscale_probe_destroy(divscale_probe* probe) { delete probe; }

divscale_status divscale_probe_add_stage(divscale_probe* probe, divscale_stage stage) {
  return set_up(probe, stage >= DIVSCALE_STAGE_COMPUTE && stage <= DIVSCALE_STAGE_MESH,
                [&](auto& setup) { setup.has_stage[static_cast<size_t>(stage)] = true; });
}

divscale_status divscale_probe_add_controls(divscale_probe* probe, unsigned width, unsigned controls) {
  return set_up(probe, divscale::softfloat::is_float_width(width) && controls <= divscale::profile::all_controls,
                [&](auto& setup) {
                  setup.described_widths |= width;
                  setup.offers.controls[width] |= controls;
                });
}

divscale_status divscale_probe_add_width(divscale_probe* probe, unsigned width, unsigned controls) {
  const divscale_status described = divscale_probe_add_controls(probe, width, controls);
  return described != DIVSCALE_OK ? described : set_up(probe, true, [&](auto& setup) { setup.widths |= width; });
}

divscale_status divscale_probe_set_independence(divscale_probe* probe, divscale_independence denorm,
                                                divscale_independence rounding) {
  return set_up(probe, divscale::api::is_independence(denorm) && divscale::api::is_independence(rounding),
                [&](auto& setup) {
                  setup.offers.denorm_independence = denorm;
                  setup.offers.rounding_independence = rounding;
                });
}

divscale_status divscale_probe_set_name(divscale_probe* probe, const char* name) {
  return set_up(probe, name != nullptr, [&](auto& setup) { setup.name = name; });
}

divscale_status divscale_probe_resume(divscale_probe* probe, const divscale_profile* earlier) {
  if (probe != nullptr && earlier != nullptr && earlier->profile->device != probe->setup.device)
    return DIVSCALE_STALE_PROFILE;
  return set_up(probe, earlier != nullptr, [&](auto& setup) { setup.earlier = *earlier->profile; });
}

const divscale_job* divscale_probe_next(divscale_probe* probe) {
  if (probe == nullptr) return nullptr;
  const divscale_job* job = nullptr;
  probe->of_last_next = guarded(DIVSCALE_OUT_OF_MEMORY, [&] {
    if (!probe->started) probe->started.emplace(probe->setup);
    return probe->started->next(job);
  });
  return job;
}

divscale_status divscale_probe_submit(divscale_probe* probe, const divscale_job* job, const uint32_t* output) {
  if (probe == nullptr || !probe->started) return DIVSCALE_INVALID_ARGUMENT;
  return guarded(DIVSCALE_OUT_OF_MEMORY, [&] { return probe->started->submit(job, output); });
}

divscale_status divscale_probe_status(const divscale_probe* probe) {
  if (probe == nullptr) return DIVSCALE_OUT_OF_MEMORY;
  return probe->of_last_next == DIVSCALE_OK && probe->started ? probe->started->failed_submit() : probe->of_last_next;
}

divscale_profile* divscale_probe_profile(const divscale_probe* probe) {
  if (probe == nullptr) return nullptr;
  return guarded<divscale_profile*>(nullptr, [&] {
    return new divscale_profile(probe->started ? probe->started->profile() : JobQueue(probe->setup).profile());
  });
}

divscale_progress divscale_probe_progress(const divscale_probe* probe) {
  if (probe == nullptr) return {0, 0};
  return guarded(divscale_progress{0, 0},
                 [&] { return probe->started ? probe->started->progress() : JobQueue(probe->setup).progress(); });
}

const divscale_measurement* divscale_probe_measurement(const divscale_probe* probe, size_t index) {
  return probe != nullptr && probe->started ? divscale::api::element(probe->started->measurements(), index) : nullptr;
}
