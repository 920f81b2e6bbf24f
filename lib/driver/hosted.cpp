#include "driver/hosted.h"

namespace divscale::driver {
namespace {

template <typename Work>
bool attempt(Log& log, Work work) {
  bool done = false;
  try {
    work();
    done = true;
  } catch (const AlreadyReported&) {
  } catch (const std::exception& failure) {
    log.say(failure);
  }
  log.flush();
  return done;
}

}  // namespace

bool HostedPlan::add_flags(const std::vector<std::string>& flags) noexcept {
  Log log("divscale");
  return attempt(log, [&] {
    for (const std::string& flag : flags) plan_.add_flag(flag, log);
  });
}

bool HostedPlan::run(const std::function<void(const Plan&, Pipeline&)>& work) noexcept {
  Log log("divscale");
  Pipeline pipeline(plan_, log);
  const bool done = attempt(log, [&] {
    plan_.finish();
    work(plan_, pipeline);
  });
  if (!done && !pipeline.fusion_failed()) return false;
  const bool told = attempt(log, [&] {
    pipeline.explain();
    pipeline.write_statistics();
  });
  return done && told;
}

std::vector<std::string> without_steps(std::vector<std::string> flags) {
  std::erase_if(flags, [](const std::string& flag) { return step_of_flag(flag).has_value(); });
  return flags;
}

}  // namespace divscale::driver
