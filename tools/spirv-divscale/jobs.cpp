#include "jobs.h"

#include <algorithm>
#include <map>

#include "driver/files.h"
#include "driver/input_format.h"
#include "driver/overwriting.h"
#include "support/text.h"

namespace divscale::tool {
namespace {

namespace fs = std::filesystem;

// Caches name their files as they please, so the content counts as well as the extension.
bool is_meant_as_module(const fs::path& path) {
  if (driver::is_temporary_name(path.filename().string())) return false;
  if (path.extension() == ".spv" || path.extension() == ".spvasm") return true;
  try {
    return driver::starts_like_module(driver::read_file_start(path.string(), 16384));
  } catch (const driver::Error&) {
    return true;  // its job will say why it cannot be read
  }
}

class JobFinder {
 public:
  explicit JobFinder(const Command& command) : command_(command) {}

  Jobs find() {
    for (const std::string& input : command_.inputs) {
      if (std::error_code error; fs::is_directory(input, error)) {
        add_folder(input, {});
      } else {
        add_file(input, fs::path(input).filename());
      }
    }
    protect_modules();
    protect_references_and_statistics();
    return std::move(jobs_);
  }

 private:
  void add_file(const fs::path& input, fs::path name) {
    if (name.extension() == (command_.emit_text ? ".spv" : ".spvasm")) {
      name.replace_extension(command_.emit_text ? ".spvasm" : ".spv");
    }
    jobs_.list.push_back({input.string(), command_.out_dir / name, {}});
  }

  void add_folder(const fs::path& folder, const fs::path& prefix) {
    std::vector<fs::directory_entry> entries;
    try {
      entries.assign(fs::directory_iterator(folder), fs::directory_iterator());
    } catch (const fs::filesystem_error& error) {
      jobs_.list.push_back({folder.string(), {}, "cannot read the folder: " + error.code().message()});
    }
    std::sort(entries.begin(), entries.end());

    for (const fs::directory_entry& entry : entries) {
      const fs::path name = prefix / entry.path().filename();
      std::error_code error;
      if (entry.is_directory(error) && !entry.is_symlink(error)) {
        if (!fs::equivalent(entry, command_.out_dir, error)) add_folder(entry, name);
      } else if ((entry.is_regular_file(error) || error) && is_meant_as_module(entry)) {
        add_file(entry, name);
      } else {
        ++jobs_.other_files;
      }
    }
  }

  // A file may be replaced by its own output, but by no other.
  void protect_modules() {
    std::map<fs::path, const Job*> owners;
    for (const Job& job : jobs_.list) owners.emplace(driver::destination_of(job.input), &job);
    for (Job& job : jobs_.list) {
      if (!job.obstacle.empty()) continue;
      const Job* owner = owners.emplace(driver::destination_of(job.output.string()), &job).first->second;
      if (owner == &job) continue;
      job.obstacle = "its output, " + printable(job.output.string()) + ", is already taken by the input " +
                     printable(owner->input);
    }
  }

  // The command line did not show which files the folders hold.
  void protect_references_and_statistics() {
    for (Job& job : jobs_.list) {
      const std::string output = job.output.string();
      driver::forbid_overwriting({{job.input}, {}, output, command_.plan.stats_path()});
      for (const std::string& reference : command_.references) {
        if (!driver::would_overwrite(output, reference)) continue;
        job.obstacle = "its output would overwrite " + printable(driver::input_name(reference));
      }
    }
  }

  const Command& command_;
  Jobs jobs_;
};

}  // namespace

Jobs find_jobs(const Command& command) { return JobFinder(command).find(); }

}  // namespace divscale::tool
