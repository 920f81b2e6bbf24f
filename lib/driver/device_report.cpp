#include "driver/device_report.h"

#include <cmath>
#include <nlohmann/json.hpp>
#include <sstream>

#include "driver/files.h"
#include "driver/text_encoding.h"
#include "support/text.h"

namespace divscale::driver {
namespace {

using nlohmann::json;

constexpr uint64_t newest_report_version = 1;
constexpr const char* report_command = "'spirv-divscale-device report --json'";
constexpr std::string_view profile_heading = "divscale-profile";

// An object in a report, which knows its place for messages.
class ReportObject {
 public:
  ReportObject(const json& value, std::string file, std::string prefix)
      : value_(value), file_(std::move(file)), prefix_(std::move(prefix)) {}

  std::optional<ReportObject> object(const std::string& key) const {
    const json* found = find(key, &json::is_object, "an object");
    return found != nullptr ? std::optional(ReportObject(*found, file_, prefix_ + key + '.')) : std::nullopt;
  }
  std::optional<bool> flag(const std::string& key) const { return get<bool>(key, &json::is_boolean, "true or false"); }
  std::optional<uint64_t> count(const std::string& key) const {
    // Some programs write 1 back as 1.0.
    const std::optional<double> number = get<double>(key, &json::is_number, "a whole number");
    if (!number) return {};
    if (*number < 0 || *number >= 0x1p64 || *number != std::floor(*number))
      throw malformed(key, "is not a whole number");
    return static_cast<uint64_t>(*number);
  }
  std::optional<std::string> text(const std::string& key) const {
    return get<std::string>(key, &json::is_string, "a string");
  }
  // The strings of an array, as the lines of one text.
  std::optional<std::string> lines(const std::string& key) const {
    const json* found = find(key, &json::is_array, "an array");
    if (found == nullptr) return {};
    std::string text;
    for (const json& line : *found) text += (line.is_string() ? line.get<std::string>() : line.dump()) + '\n';
    return text;
  }

  Error malformed(const std::string& key, const std::string& fault) const {
    return {file_,
            "malformed device report: \"" + prefix_ + key + "\" " + fault + "; write one with " + report_command};
  }

 private:
  using TypeTest = bool (json::*)() const noexcept;

  const json* find(const std::string& key, TypeTest has_type, const char* type) const {
    const auto found = value_.find(key);
    if (found == value_.end() || found->is_null()) return nullptr;
    if (!((*found).*has_type)()) throw malformed(key, std::string("is not ") + type);
    return &*found;
  }

  template <typename T>
  std::optional<T> get(const std::string& key, TypeTest has_type, const char* type) const {
    const json* found = find(key, has_type, type);
    return found != nullptr ? std::optional(found->get<T>()) : std::nullopt;
  }

  const json& value_;
  std::string file_;
  std::string prefix_;
};

json parse_report(const std::string& text, const std::string& file) {
  if (text.empty()) throw Error(file, "the file is empty, so it is no report and no profile; probe again");
  try {
    return json::parse(text, nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true);
  } catch (const json::exception& error) {
    const std::string_view cause = error.what();  // starts with the library's code for it, in brackets
    throw Error(file, "malformed device report: not JSON (" + printable(cause.substr(cause.find(' ') + 1)) +
                          "), nor a profile, which starts with '" + std::string(profile_heading) +
                          "'; write one with " + report_command);
  }
}

divscale_independence independence_of(const ReportObject& report, const std::string& key) {
  const std::optional<std::string> text = report.text(key);
  if (text == "all") return DIVSCALE_INDEPENDENCE_ALL;
  return text == "32-bit only" ? DIVSCALE_INDEPENDENCE_32_BIT_ONLY : DIVSCALE_INDEPENDENCE_NONE;
}

unsigned controls_of(const ReportObject& section) {
  const auto offers = [&](const char* key, divscale_control control) {
    return section.flag(key) == true ? static_cast<unsigned>(control) : 0;
  };
  return offers("declares_denorm_preserve", DIVSCALE_CONTROL_DENORM_PRESERVE) |
         offers("declares_denorm_flush", DIVSCALE_CONTROL_DENORM_FLUSH) |
         offers("declares_signed_zero_inf_nan_preserve", DIVSCALE_CONTROL_SIGNED_ZERO_INF_NAN_PRESERVE) |
         offers("declares_rounding_rte", DIVSCALE_CONTROL_ROUNDING_RTE);
}

// These keys say what the device does, so they hold also where the profile is stale.
void note_refutations(const ReportObject& section, const std::string& key, Refutations& found) {
  const auto shows = [&](const char* name, const std::string& value) {
    return '"' + key + '.' + name + "\" is " + value;
  };
  std::istringstream losers(section.lines("signed_zero_lost_by").value_or(""));
  for (std::string loser; std::getline(losers, loser);) {
    if (loser == "add" || loser == "mul" || loser == "fma") found.of_ieee = shows("signed_zero", "lost by " + loser);
  }
  if (const auto rounding = section.text("rounding"); rounding && rounding != "nearest even")
    found.of_ieee = found.of_fma = shows("rounding", printable(*rounding));
  const std::optional<std::string> fma = section.text("fma");
  if (fma && fma != "fused" && fma != "unfused") throw section.malformed("fma", R"(is not "fused" or "unfused")");
  if (fma == "unfused") found.of_ieee = found.of_fma = shows("fma", "unfused");
}

// `subject` names the profile in a warning, and `until` says what brings the faster code back.
void report_status(const Profile& profile, const std::string& file, const std::string& subject,
                   const std::string& until, Log& log) {
  if (profile.status() == DIVSCALE_OUT_OF_MEMORY) throw std::bad_alloc();
  if (profile.status() == DIVSCALE_OK) return;
  const char* fault = "damaged; using the portable code";
  if (profile.status() == DIVSCALE_STALE_PROFILE)
    fault = "stale: some of it is for other code than this version emits; using the portable code there";
  if (profile.status() == DIVSCALE_INCOMPLETE_PROFILE)
    fault = "incomplete: its probe did not run to the end; using the portable code for the rest";
  log.say(file, DIVSCALE_SEVERITY_WARNING, subject + " is " + fault + " until " + until);
}

Profile profile_in(const ReportObject& report, const std::string& file, Log& log) {
  const std::string until = std::string(report_command) + " is run again";
  const std::optional<std::string> text = report.lines("profile");
  if (!text) {
    log.say(file, DIVSCALE_SEVERITY_WARNING,
            R"(the report is stale: it has no "profile"; using the portable code until )" + until);
    return {};
  }
  Profile profile = Profile::load(*text);
  report_status(profile, file, R"("profile")", until, log);
  // With such entries, --use-device-features would declare Float64. Those of f16 stay, since some need only f32.
  if (!report.object("f64") && profile.get() != nullptr) profile.forget("f64");
  return profile;
}

bool is_profile(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(" \t\n"), text.size())).starts_with(profile_heading);
}

// A damaged report still says what the device offers, but nothing is left of a damaged profile.
Profile stored_profile(const std::string& text, const std::string& file, Log& log) {
  Profile profile = Profile::load(text);
  if (profile.status() == DIVSCALE_BAD_PROFILE)
    throw Error(file, "the profile is damaged: it was cut short or changed; copy it again, or probe again");
  report_status(profile, file, "the profile", "the device is probed again", log);
  return profile;
}

void check_version(const ReportObject& report, const std::string& file) {
  const std::optional<uint64_t> version = report.count("version");
  if (!version || version == 0U) throw report.malformed("version", version ? "is 0" : "is missing");
  if (version > newest_report_version) {
    throw Error(file, "the device report has version " + std::to_string(*version) + ", which is newer than the " +
                          std::to_string(newest_report_version) + " that divscale " + divscale_version() +
                          " reads; update divscale, or write the report with this version's " + report_command);
  }
  if (!report.object("f32")) throw report.malformed("f32", "is missing");
}

}  // namespace

Profile read_profile(const std::string& path, Log& log) {
  const std::string file = input_name(path);
  const std::string text = decode_text(read_file(path));
  if (is_profile(text)) return stored_profile(text, file, log);
  const json root = parse_report(text, file);
  const ReportObject report(root, file, "");
  check_version(report, file);
  return profile_in(report, file, log);
}

Refutations apply_device_report(const std::string& path, Options& options, Log& log) {
  const std::string file = input_name(path);
  const std::string text = decode_text(read_file(path));
  if (is_profile(text)) {
    options.set_profile(stored_profile(text, file, log));
    return {};
  }
  const json root = parse_report(text, file);
  const ReportObject report(root, file, "");
  check_version(report, file);
  options.set_profile(profile_in(report, file, log))
      .set_device_denorm_independence(independence_of(report, "denorm_independence"))
      .set_device_rounding_independence(independence_of(report, "rounding_independence"));
  Refutations refutations;
  for (const unsigned width : {64U, 32U, 16U}) {
    const std::string key = 'f' + std::to_string(width);
    const std::optional<ReportObject> section = report.object(key);
    options.set_device_controls(width, section ? controls_of(*section) : 0);
    if (section && width != 16) note_refutations(*section, key, refutations);
  }
  return refutations;
}

}  // namespace divscale::driver
