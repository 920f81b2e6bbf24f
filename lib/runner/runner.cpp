// The C API of divscale_vulkan.h: threads that each take a job from the probe, run it, and hand it back.
#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <thread>

#include "runner/job.h"
#include "runner/setup.h"
#include "support/guarded.h"

using divscale::Failure;
using divscale::guarded;
using divscale::MaybeFailure;

namespace {

bool is_of_later_stage(const divscale_job& job) {
  return job.tessellation_control.count != 0 || job.geometry.count != 0 || job.mesh.count != 0;
}

MaybeFailure check_arguments(const divscale_vulkan_device* device, const divscale_vulkan_scope& scope) {
  if (device == nullptr) return Failure{DIVSCALE_INVALID_ARGUMENT, "the device is null"};
  for (const auto& [is_given, name] : {std::pair{device->get_instance_proc_addr != nullptr, "get_instance_proc_addr"},
                                       {device->instance != nullptr, "instance"},
                                       {device->physical_device != nullptr, "physical_device"},
                                       {device->device != nullptr, "device"},
                                       {device->create_info != nullptr, "create_info"},
                                       {device->queue != nullptr, "queue"}}) {
    if (!is_given) return Failure{DIVSCALE_INVALID_ARGUMENT, std::string(name) + " is null"};
  }
  if ((scope.widths & ~(16U | 32U | 64U)) != 0 || scope.stages >> (DIVSCALE_STAGE_MESH + 1) != 0)
    return Failure{DIVSCALE_INVALID_ARGUMENT, "the scope names an unknown width or stage"};
  return {};
}

}  // namespace

struct divscale_vulkan_probe {
  divscale_vulkan_probe() = default;
  divscale_vulkan_probe(const divscale_vulkan_probe&) = delete;
  divscale_vulkan_probe& operator=(const divscale_vulkan_probe&) = delete;
  ~divscale_vulkan_probe() {
    is_stopping = true;
    for (std::thread& thread : threads) thread.join();
  }

  MaybeFailure set_up(const divscale_vulkan_device* device, std::string_view stored,
                      const divscale_vulkan_scope& scope) {
    if (MaybeFailure wrong = check_arguments(device, scope)) return wrong;
    divscale::runner::Functions vk;
    if (const char* missing = vk.load(*device))
      return Failure{DIVSCALE_INVALID_ARGUMENT,
                     std::string("the loader has no ") + missing + "; a probe needs Vulkan 1.1"};
    divscale::Expected<divscale::Probe> made = probe_for(*device, vk, scope, stored);
    if (!made) return made.failure();
    const divscale_progress progress = probe.emplace(std::move(*made)).progress();
    steps_done = progress.done;
    step_count = progress.total;
    jobs.emplace(*device, vk);
    return {};
  }

  void start(unsigned thread_count) {
    const std::lock_guard lock(mutex);
    // Fewer threads will do, if the system refuses one.
    guarded(false, [&] {
      while (threads.size() < thread_count) threads.emplace_back([this] { work(); });
      return true;
    });
    workers = threads.size();
    if (workers == 0) failure = Failure{DIVSCALE_OUT_OF_MEMORY, "no thread could be started"};
    is_done = workers == 0;
  }

  void work() {
    std::unique_lock lock(mutex);
    while (!is_stopping) {
      if (const divscale_job* job = probe->next()) {
        ++jobs_running;
        const divscale_status status = guarded(DIVSCALE_OUT_OF_MEMORY, [&] { return complete(*job, lock); });
        if (!lock.owns_lock()) lock.lock();
        if (status != DIVSCALE_OK) fail({status, {}});
        --jobs_running;
        steps_done = std::max(steps_done.load(), probe->progress().done);
        changed.notify_all();
      } else if (jobs_running != 0) {
        changed.wait(lock);  // what is running may make more jobs ready
      } else {
        if (probe->status() != DIVSCALE_OK) fail({probe->status(), {}});
        break;
      }
    }
    if (--workers == 0) is_done = true;
    changed.notify_all();
  }

  // Runs the job without the lock, and hands it back. A broken run gets one more try.
  divscale_status complete(const divscale_job& job, std::unique_lock<std::mutex>& lock) {
    for (int tries = 0; tries < 2; ++tries) {
      lock.unlock();
      divscale::Expected<std::vector<uint32_t>> output = jobs->run(job);
      lock.lock();
      if (!output) return fail(output.failure());
      const divscale_status status =
          divscale_probe_submit(probe->get(), &job, output->empty() ? nullptr : output->data());
      if (status != DIVSCALE_BROKEN_JOB) return status;
    }
    // These stages draw nothing in a probe, so a driver may well skip them. They then stay portable.
    if (is_of_later_stage(job)) return divscale_probe_submit(probe->get(), &job, nullptr);
    return fail(
        {DIVSCALE_BROKEN_JOB, "the device did not run a probe's shader to its end, or returned a damaged buffer"});
  }

  // Keeps the first failure, and stops every thread.
  divscale_status fail(Failure found) {
    const divscale_status status = found.status;
    if (!failure) failure = std::move(found);
    is_stopping = true;
    return status;
  }

  std::optional<divscale::runner::JobRunner> jobs;
  std::vector<std::thread> threads;
  uint32_t step_count = 0;
  std::atomic<uint32_t> steps_done = 0;
  std::atomic<bool> is_stopping = false;
  std::atomic<bool> is_done = false;

  mutable std::mutex mutex;  // guards the rest, until is_done
  mutable std::condition_variable changed;
  mutable std::optional<divscale::Probe> probe;
  size_t workers = 0;
  size_t jobs_running = 0;
  MaybeFailure failure;
};

divscale_vulkan_probe* divscale_vulkan_probe_start(const divscale_vulkan_device* device, const char* stored,
                                                   size_t length, const divscale_vulkan_scope* scope) {
  return guarded<divscale_vulkan_probe*>(nullptr, [&] {
    const divscale_vulkan_scope wanted = scope != nullptr ? *scope : divscale_vulkan_scope{};
    auto made = std::make_unique<divscale_vulkan_probe>();
    made->failure = made->set_up(device, {stored, stored != nullptr ? length : 0}, wanted);
    if (made->failure || made->steps_done == made->step_count) {
      made->is_done = true;
    } else {
      made->start(wanted.threads != 0 ? wanted.threads : std::max(1U, std::thread::hardware_concurrency() / 2));
    }
    return made.release();
  });
}

divscale_progress divscale_vulkan_probe_progress(const divscale_vulkan_probe* probe) {
  return probe != nullptr ? divscale_progress{probe->steps_done, probe->step_count} : divscale_progress{0, 0};
}

int divscale_vulkan_probe_is_done(const divscale_vulkan_probe* probe) {
  return probe == nullptr || probe->is_done ? 1 : 0;
}

void divscale_vulkan_probe_cancel(divscale_vulkan_probe* probe) {
  if (probe != nullptr) probe->is_stopping = true;
}

divscale_status divscale_vulkan_probe_wait(const divscale_vulkan_probe* probe) {
  if (probe == nullptr) return DIVSCALE_OUT_OF_MEMORY;
  std::unique_lock lock(probe->mutex);
  probe->changed.wait(lock, [&] { return probe->is_done.load(); });
  if (probe->failure) return probe->failure->status;
  return probe->steps_done == probe->step_count ? DIVSCALE_OK : DIVSCALE_INCOMPLETE_PROFILE;
}

const char* divscale_vulkan_probe_error(const divscale_vulkan_probe* probe) {
  if (probe != nullptr && !probe->is_done) return "";
  if (probe != nullptr && !probe->failure)
    return probe->steps_done == probe->step_count ? "" : "the probe was cancelled";
  if (probe != nullptr && !probe->failure->message.empty()) return probe->failure->message.c_str();
  const bool is_bug = probe != nullptr && probe->failure->status != DIVSCALE_OUT_OF_MEMORY;
  return is_bug ? "the probe failed, which is a bug; please report it" : "out of memory";
}

divscale_profile* divscale_vulkan_probe_profile(const divscale_vulkan_probe* probe) {
  if (probe == nullptr) return nullptr;
  const std::lock_guard lock(probe->mutex);
  return probe->probe ? divscale_probe_profile(probe->probe->get()) : nullptr;
}

const divscale_measurement* divscale_vulkan_probe_measurement(const divscale_vulkan_probe* probe, size_t index) {
  if (probe == nullptr || !probe->is_done || !probe->probe) return nullptr;
  return divscale_probe_measurement(probe->probe->get(), index);
}

void divscale_vulkan_probe_destroy(divscale_vulkan_probe* probe) { delete probe; }
