#include "driver/hosted.h"

#include "driver/device_code.h"
#include "driver/flag_files.h"
#include "driver/overwriting.h"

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

// Reads arguments as spirv-opt does. Its input and output may be named in a file of flags too.
void add_files(const std::vector<std::string>& arguments, RunFiles& files) {
  for (auto next = arguments.begin(); next != arguments.end();) {
    const std::string& argument = *next++;
    if (const std::optional<std::string> path = flag_file_of(argument)) {
      files.references.push_back(*path);
      // A pipe gives its flags only once, and they are spirv-opt's.
      if (std::error_code error; std::filesystem::is_regular_file(*path, error))
        add_files(read_flag_file(*path), files);
    } else if (argument == "-o" && next != arguments.end()) {
      files.output = *next++;
    } else if (argument == "-" || !argument.starts_with('-')) {
      files.modules.push_back(argument);
    }
  }
}

}  // namespace

// Refusals come as early as they can, since spirv-opt writes its output even after a failed run.
bool HostedPlan::add_flags(const std::vector<std::string>& flags, const std::vector<std::string>& arguments) noexcept {
  Log log("divscale");
  return attempt(log, [&] {
    for (const std::string& flag : flags) plan_.add_flag(flag, log);
    if (!plan_.has_steps()) return;
    protect_device_code(plan_.stages());
    RunFiles files{{}, plan_.report_paths(), {}, plan_.stats_path()};
    add_files(arguments, files);
    if (files.modules.empty()) files.modules.emplace_back("-");
    forbid_overwriting(files);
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
