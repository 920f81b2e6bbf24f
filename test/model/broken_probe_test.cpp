// A probe that did not run to its end must never pass for one that did.
#include <gtest/gtest.h>

#include <cstdlib>
#include <random>

#include "model_device.h"

namespace {
long allocations_left = -1;  // until one fails; never, if negative
}  // namespace

[[gnu::noinline]] void* operator new(size_t size) {
  void* memory = allocations_left >= 0 && allocations_left-- == 0 ? nullptr : std::malloc(size);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, size_t /*size*/) noexcept { std::free(memory); }

namespace divscale::model {
namespace {

using Buffer = std::vector<uint32_t>;

divscale_status status_once_stored(const Probe& probe) {
  return Profile::load(probe.profile().text(), "model").status();
}

const std::string& text_of_sound_run() {
  static const std::string text = [] {
    Probe probe("model");
    return profile_of(flushing, probe).text();
  }();
  return text;
}

TEST(BrokenProbe, TellsADamagedBufferFromAWrongDevice) {
  Probe probe("model");
  const divscale_job& earlier = *probe.next();
  Buffer of_earlier = run_job(flushing, earlier);
  probe.submit(earlier, of_earlier);

  const divscale_job& job = *probe.next();
  const Buffer sound = run_job(flushing, job);
  of_earlier.resize(sound.size());
  Buffer garbage(sound.size());
  std::generate(garbage.begin(), garbage.end(), std::mt19937());
  Buffer half_written = sound;
  std::fill(half_written.begin() + std::ssize(sound) / 2, half_written.end(), 0);
  Buffer one_word_off = sound;
  ++one_word_off[1];
  divscale_job without_input = job;
  const Buffer zeros(std::max(job.input.count, sound.size()));
  without_input.input.data = zeros.data();

  for (const Buffer& broken :
       {zeros, garbage, half_written, one_word_off, of_earlier, run_job(flushing, without_input)}) {
    EXPECT_EQ(divscale_probe_submit(probe.get(), &job, broken.data()), DIVSCALE_BROKEN_JOB);
    EXPECT_EQ(probe.status(), DIVSCALE_BROKEN_JOB);
  }
  while (const divscale_job* other = probe.next()) {
    ASSERT_NE(other, &job);
    probe.submit(*other, run_job(flushing, *other));
  }
  EXPECT_EQ(probe.profile().status(), DIVSCALE_BROKEN_JOB);
  EXPECT_EQ(status_once_stored(probe), DIVSCALE_INCOMPLETE_PROFILE);

  EXPECT_EQ(probe.submit(job, sound).status(), DIVSCALE_OK);
  EXPECT_EQ(profile_of(flushing, probe).text(), text_of_sound_run());

  Probe of_wrong_device("model");
  EXPECT_EQ(profile_of([](const Site&) { return 0; }, of_wrong_device).status(), DIVSCALE_OK);
}

TEST(BrokenProbe, IsIncompleteUntilItsLastJobIsBack) {
  Probe probe("model");
  EXPECT_EQ(status_once_stored(probe), DIVSCALE_INCOMPLETE_PROFILE);
  while (const divscale_job* job = probe.next()) {
    EXPECT_EQ(probe.profile().status(), DIVSCALE_INCOMPLETE_PROFILE);
    EXPECT_EQ(status_once_stored(probe), DIVSCALE_INCOMPLETE_PROFILE);
    probe.submit(*job, run_job(flushing, *job));
  }
  EXPECT_EQ(status_once_stored(probe), DIVSCALE_OK);

  Probe stopped("model");
  const divscale_job& only = *stopped.next();
  EXPECT_EQ(status_once_stored(stopped.submit(only, run_job(flushing, only))), DIVSCALE_INCOMPLETE_PROFILE);
}

TEST(BrokenProbe, TakesANullOutputForAVerdict) {
  Probe probe("model");
  while (const divscale_job* job = probe.next()) probe.submit(*job, {});
  EXPECT_EQ(status_once_stored(probe), DIVSCALE_OK);
  EXPECT_EQ(probe.profile().text().find("f32/"), std::string::npos);
}

// Each call fails at ever later allocations, until it has room.
TEST(BrokenProbe, GoesOnAfterMemoryRanOut) {
  Probe probe("model");
  size_t failures = 0;
  const auto persist = [&](auto call) {
    for (long room = 0;; room = 3 * room + 1) {
      allocations_left = room;
      call();
      if (std::exchange(allocations_left, -1) >= 0) return;
      ++failures;
      ASSERT_EQ(probe.status(), DIVSCALE_OUT_OF_MEMORY);
    }
  };
  for (const divscale_job* job = nullptr;;) {
    persist([&] { job = probe.next(); });
    if (job == nullptr) break;
    const Buffer output = run_job(flushing, *job);
    persist([&] { probe.submit(*job, output); });
  }
  EXPECT_GT(failures, 10U);
  EXPECT_EQ(probe.profile().status(), DIVSCALE_OK);
  EXPECT_EQ(probe.profile().text(), text_of_sound_run());
}

TEST(BrokenProbe, IsNotWhatAWidthGives) {
  for (const auto& [width, capability] : {std::pair{16U, 9U}, {64U, 10U}}) {
    Probe probe("model");
    probe.add_width(width);
    size_t jobs_of_width = 0;
    while (const divscale_job* job = probe.next()) {
      const std::array declaration = {2U << 16 | 17, capability};
      const uint32_t* const end = job->compute.data + 16;
      if (std::search(job->compute.data, end, declaration.begin(), declaration.end()) != end) ++jobs_of_width;
    }
    EXPECT_EQ(probe.status(), DIVSCALE_OK) << width;
    EXPECT_GT(jobs_of_width, 0U) << width;
  }
}

}  // namespace
}  // namespace divscale::model
