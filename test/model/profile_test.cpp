// Probes and profiles, as a caller of the library meets them.
#include <gtest/gtest.h>

#include <bit>
#include <fstream>
#include <regex>
#include <sstream>

#include "model_device.h"
#include "support/hash.h"
#include "support/text.h"

namespace divscale::model {
namespace {

const std::string& stored_text() {
  static const std::string text = [] {
    Probe probe("model");
    return profile_of(flushing, probe).text();
  }();
  return text;
}

uint64_t key_with(const Profile& profile) { return Options().set_profile(profile).cache_key(); }

// As another version would have written it.
std::string rewritten(const std::string& from, const std::string& to) {
  std::string text = std::regex_replace(stored_text(), std::regex(from), to);
  text.erase(text.rfind(' '));
  Hash checksum;
  std::istringstream words(text);
  for (std::string word; words >> word;) checksum.add(word);
  return text + ' ' + hexadecimal(checksum.value());
}

TEST(Profile, LoadsAsItWasStored) {
  for (const std::string& text :
       {stored_text(), stored_text() + '\0', std::regex_replace(stored_text(), std::regex("\n"), " \r\n")}) {
    const Profile loaded = Profile::load(text, "model");
    EXPECT_EQ(loaded.status(), DIVSCALE_OK);
    EXPECT_EQ(loaded.text(), stored_text());
  }
}

TEST(Profile, JoinsTheCacheKey) {
  Profile profile = Profile::load(stored_text());
  const uint64_t whole = key_with(profile);
  EXPECT_NE(whole, Options().cache_key());
  EXPECT_EQ(whole, key_with(Profile::load(stored_text())));
  EXPECT_EQ(Options().set_profile(profile).set_profile(Profile()).cache_key(), Options().cache_key());
  EXPECT_EQ(profile.forget("f32/fma_"), DIVSCALE_OK);
  EXPECT_NE(key_with(profile), whole);
}

TEST(Profile, ThatIsDamagedAnywhereIsNone) {
  for (size_t at = 0; at + 1 < stored_text().size(); at += 7) {
    std::string changed = stored_text();
    changed[at] = changed[at] == '0' ? '1' : '0';
    for (const std::string& text : {changed, stored_text().substr(0, at)}) {
      const Profile loaded = Profile::load(text);
      ASSERT_EQ(loaded.status(), DIVSCALE_BAD_PROFILE) << at;
      ASSERT_EQ(key_with(loaded), Options().cache_key());
    }
  }
}

TEST(Profile, LosesJustTheEntriesForOtherCode) {
  Profile rest = Profile::load(stored_text());
  rest.forget("f32/add_flush/native");
  for (const std::string& text :
       {rewritten(R"((f32/add_flush/native) \w+)", "$1 123"), rewritten("add_flush/native", "later")}) {
    const Profile loaded = Profile::load(text);
    EXPECT_EQ(loaded.status(), DIVSCALE_STALE_PROFILE);
    EXPECT_EQ(key_with(loaded), key_with(rest));
    EXPECT_EQ(Profile::load(loaded.text()).status(), DIVSCALE_INCOMPLETE_PROFILE);
  }
}

TEST(Profile, OfAnotherDeviceOrFormatIsStaleAndEmpty) {
  for (const Profile& loaded :
       {Profile::load(stored_text(), "other"), Profile::load(rewritten("profile 2", "profile 3"))}) {
    EXPECT_EQ(loaded.status(), DIVSCALE_STALE_PROFILE);
    EXPECT_EQ(loaded.text().find("f32/"), std::string::npos);
  }
}

// As release 1.0 wrote it on lavapipe, which offers SignedZeroInfNanPreserve and RoundingModeRTE at every width.
TEST(Profile, OfVersion1OpensAndIsStale) {
  std::ostringstream stored;
  stored << std::ifstream(DIVSCALE_PROFILE_V1).rdbuf();
  const Profile loaded = Profile::load(stored.str());
  EXPECT_EQ(loaded.status(), DIVSCALE_STALE_PROFILE);
  EXPECT_NE(loaded.text().find(" c c c 1 1\n"), std::string::npos) << loaded.text();
}

TEST(Profile, GivesTheSameCacheKeyOnEveryDeviceWithItsVerdicts) {
  Probe twin("another of the model");
  const Profile profile = profile_of(flushing, twin);
  EXPECT_NE(profile.text(), stored_text());
  EXPECT_EQ(key_with(profile), key_with(Profile::load(stored_text())));
}

TEST(Profile, RefutesTrust) {
  Probe probe("model");
  const Profile unfused = profile_of(
      [](const Site& s) { return s.is({Arithmetic::Fma}) ? std::bit_cast<uint32_t>(s[0] * s[1] + s[2]) : keeping(s); },
      probe);
  const std::array<uint32_t, 5> empty_module = {0x07230203, 0x10000, 0, 1, 0};
  for (const char* flag : {"trust-fma", "trust-ieee"}) {
    const Result refused = run(empty_module, Options().set_profile(unfused).set_flag(flag));
    EXPECT_EQ(refused.status(), DIVSCALE_INVALID_ARGUMENT);
    EXPECT_TRUE(refused.error().starts_with(std::string("--") + flag + " would give wrong code")) << refused.error();
    EXPECT_NE(run(empty_module, Options().set_profile(Profile::load(stored_text())).set_flag(flag)).status(),
              DIVSCALE_INVALID_ARGUMENT);
  }
}

const Profile& with_vertex_shaders() {
  static const Profile both = [] {
    Probe probe("model");
    return profile_of(flushing, probe.add_stage(DIVSCALE_STAGE_VERTEX).set_name("A model, by \"us\""));
  }();
  return both;
}

TEST(Profile, GainsWhatALaterProbeMeasured) {
  Profile profile = Profile::load(stored_text());
  EXPECT_EQ(profile.add(with_vertex_shaders()), DIVSCALE_OK);
  EXPECT_EQ(profile.text(), with_vertex_shaders().text());

  // A probe of less takes nothing away.
  EXPECT_EQ(profile.add(Profile::load(stored_text())), DIVSCALE_OK);
  EXPECT_EQ(profile.text(), with_vertex_shaders().text());
  EXPECT_EQ(profile.add(Probe("other").profile()), DIVSCALE_STALE_PROFILE);
  EXPECT_EQ(profile.add(Profile()), DIVSCALE_INVALID_ARGUMENT);
  EXPECT_EQ(profile.text(), with_vertex_shaders().text());
}

TEST(Profile, TakesTheLaterVerdictWhereBothMeasured) {
  Probe probe("model");
  const Profile later = profile_of(keeping, probe);
  Profile profile = Profile::load(stored_text());
  EXPECT_NE(key_with(profile), key_with(later));
  profile.add(later);
  EXPECT_EQ(key_with(profile), key_with(later));
}

TEST(Profile, IsDescribedInWords) {
  const std::string words = Profile::load(with_vertex_shaders().text()).describe();
  for (const char* part : {"Device: A model, by \"us\"\n", "The profile is complete", "and f32 in a vertex shader",
                           "\n  native: f32/add_flush ", "\n  trusting: f32/add_preserve "})
    EXPECT_NE(words.find(part), std::string::npos) << part << " is not in\n" << words;
  EXPECT_NE(Probe("model").profile().describe().find("incomplete"), std::string::npos);

  std::string few(8, 'x');
  EXPECT_EQ(divscale_profile_describe(with_vertex_shaders().get(), few.data(), 7), words.size());
  EXPECT_EQ(few, std::string("Device\0x", 8));
}

TEST(Probe, ResumesWithWhatIsMissing) {
  Probe probe("model");
  probe.add_stage(DIVSCALE_STAGE_VERTEX).set_name("A model, by \"us\"").resume(Profile::load(stored_text()));
  uint32_t done = probe.progress().done;
  const uint32_t total = probe.progress().total;
  EXPECT_TRUE(0 < done && done < total);
  while (const divscale_job* job = probe.next()) {
    EXPECT_EQ(job->compute.count, 0);
    EXPECT_LT(done, total);
    probe.submit(*job, run_job(flushing, *job));
    EXPECT_LE(std::exchange(done, probe.progress().done), probe.progress().done);
    EXPECT_EQ(probe.progress().total, total);
  }
  EXPECT_EQ(done, total);
  EXPECT_EQ(probe.profile().text(), with_vertex_shaders().text());
  EXPECT_EQ(divscale_probe_resume(Probe("other").get(), with_vertex_shaders().get()), DIVSCALE_STALE_PROFILE);
}

TEST(Probe, RefusesBadCalls) {
  EXPECT_EQ(Probe("model").add_width(8).status(), DIVSCALE_INVALID_ARGUMENT);
  EXPECT_EQ(Probe("model").add_width(32, 16).status(), DIVSCALE_INVALID_ARGUMENT);
  EXPECT_EQ(Probe("model").add_stage(static_cast<divscale_stage>(8)).status(), DIVSCALE_INVALID_ARGUMENT);
  EXPECT_EQ(divscale_probe_next(nullptr), nullptr);

  Probe probe("model");
  const divscale_job& job = *probe.next();
  const divscale_job copy = job;
  EXPECT_EQ(divscale_probe_add_width(probe.get(), 64, 0), DIVSCALE_INVALID_ARGUMENT);
  EXPECT_EQ(divscale_probe_submit(probe.get(), &copy, nullptr), DIVSCALE_INVALID_ARGUMENT);
  EXPECT_EQ(probe.submit(job, std::vector<uint32_t>(1)).status(), DIVSCALE_INVALID_ARGUMENT);
}

}  // namespace
}  // namespace divscale::model
