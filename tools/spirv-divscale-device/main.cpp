// spirv-divscale-device: reports on a Vulkan device, verifies the library's code on it, and times that code.
#include <divscale/divscale.h>

#include <CLI/CLI.hpp>
#include <filesystem>
#include <iostream>

#include "driver/device_report.h"
#include "judge/bench/bench.h"
#include "judge/bench/compile_cost.h"
#include "judge/checks/exhaustive.h"
#include "judge/checks/verify.h"
#include "judge/console.h"
#include "judge/programs/program_checks.h"
#include "judge/report/report.h"
#include "judge/run.h"

namespace {

namespace device = divscale::device;
namespace judge = divscale::judge;

constexpr const char* program_name = "spirv-divscale-device";
constexpr int exit_failure = 1;
constexpr int exit_usage = 2;
constexpr int exit_unfinished = 3;

struct Request {
  std::string command;
  device::Settings device;
  std::vector<std::string> devices;  // selectors and reports
  judge::Report report;
  std::string shown;
  std::vector<std::string> stages;
  std::vector<unsigned> widths;
  judge::Modes breadth = judge::Modes::some;
  uint64_t programs = judge::usual_programs;
  std::vector<std::string> filters;
  bool list = false;
  bool json = false;
  bool exhaustive = false;
  bool fast = false;
  judge::VerifyOptions verify;
  judge::SweepOptions sweep;
  judge::BenchOptions bench;
  judge::RunOptions run;
};

// CLI11 on its own reads "-1" as the largest unsigned number.
const CLI::Validator digits(
    [](const std::string& text) {
      const bool valid = !text.empty() && text.size() < 20 && text.find_first_not_of("0123456789") == std::string::npos;
      return valid ? "" : "expected a whole number, not '" + text + "'";
    },
    "");

void add_filters(CLI::App& command, Request& request) {
  command.add_option("filter,--filter", request.filters, "Only the rows whose names match a regular expression");
  command.add_flag("--list", request.list, "Print the names of the rows, and run nothing");
}

void declare_commands(CLI::App& app, Request& request) {
  app.set_version_flag("--version", std::string(program_name) + " " + divscale_version());
  app.require_subcommand(1);
  app.fallthrough();
  app.add_option("-d,--device", request.devices,
                 "A device's index, or part of its name. For verify, also a report or a profile whose code to check")
      ->allow_extra_args(false);
  app.add_flag("--validate", request.device.validate, "Run under the validation layer, and fail if it objects");

  app.add_subcommand("list", "List the Vulkan devices");
  CLI::App& report =
      *app.add_subcommand("report", "Say what the device declares and what it does, and which flags suit it");
  report.add_flag("--json", request.json, "As JSON, for spirv-divscale --device");
  report.add_option("--stages", request.stages, "Probe only these stages, beside compute shaders")
      ->delimiter(',')
      ->check(CLI::IsMember(std::vector<std::string>(judge::stage_names.begin(), judge::stage_names.end())));
  report.add_option("--widths", request.widths, "Probe only these widths, beside 32")
      ->delimiter(',')
      ->check(CLI::IsMember({16, 32, 64}));
  app.add_subcommand("show", "Say in words what a stored profile holds; needs no device")
      ->add_option("file", request.shown, "A profile, or a report")
      ->required();

  CLI::App& verify = *app.add_subcommand("verify", "Check every operation that the library emits against an oracle");
  add_filters(verify, request);
  verify.add_option("--cases", request.verify.sample.cases, "Cases a row")
      ->check(digits & CLI::Range(uint64_t{1}, uint64_t{1} << 62).description(""))
      ->capture_default_str();
  verify.add_option("--seed", request.verify.sample.seed, "Of the operands and the programs")
      ->check(digits)
      ->capture_default_str();
  verify.add_flag("--trust-fma", request.verify.trust_fma,
                  "Run the trusting code even where the device does not deserve it");
  CLI::Option* exhaustive = verify.add_flag("--exhaustive", request.exhaustive, "Sweep whole ranges on the device")
                                ->excludes("--cases", "--seed");
  verify
      .add_flag_callback(
          "--all-modes", [&] { request.breadth = judge::Modes::all; },
          "Try each marker under 64 of the guest's modes, not 5")
      ->excludes(exhaustive);
  verify.add_flag("--fast", request.fast, "Hold the code of --fast to its table")->excludes(exhaustive);
  verify.add_option("--programs", request.programs, "Random programs of markers; from 2000 on, also every listed one")
      ->check(digits & CLI::Range(0, 100000).description(""))
      ->capture_default_str()
      ->excludes(exhaustive);
  verify.add_option("--state", request.sweep.state_file, "Keep progress in this file, and resume from it")
      ->needs(exhaustive);
  verify.add_option("--time-limit", request.sweep.time_limit, "Stop after so many seconds, with status 3")
      ->check(CLI::Range(0.0, 1e9).description(""))
      ->needs(exhaustive);
  verify.add_option("--stride", request.sweep.stride, "Run only one case in so many; an odd number samples best")
      ->check(CLI::Range(1, 1 << 30).description(""))
      ->needs(exhaustive);

  CLI::App& bench = *app.add_subcommand("bench", "Time the lowered code beside the native instructions");
  add_filters(bench, request);
  bench.add_flag("--compile-only", request.bench.compile_only, "Measure compilation, and run nothing");
  bench.add_option("--samples", request.bench.samples, "Samples a row")
      ->check(CLI::Range(1, 999))
      ->capture_default_str();
  bench.add_option("--milliseconds", request.bench.milliseconds, "The least that a native sample takes")
      ->check(CLI::Range(0.01, 1000.0))
      ->capture_default_str();
  bench.add_option("--shader", request.bench.shader_files, "Time a lowered division loop; constant 0 is its rounds")
      ->allow_extra_args(false);
  bench.add_option("--shader-width", request.bench.shader_width, "The width at which those divide")
      ->check(CLI::IsMember({32, 64}))
      ->capture_default_str();

  CLI::App& run = *app.add_subcommand("run", "Run compute shaders of your own, and print their results");
  run.add_option("operands", request.run.operand_file, "A file with four 64-bit numbers a lane")->required();
  run.add_option("modules", request.run.module_files, "SPIR-V binaries")->required();
}

void print_devices(std::ostream& out, const std::vector<device::Info>& devices) {
  for (size_t i = 0; i < devices.size(); ++i)
    out << i << ": " << devices[i].name << " (" << devices[i].type << ", " << devices[i].driver << ")\n";
}

device::Device open_device(const device::Settings& settings) {
  device::Device opened(settings);
  if (!settings.selector.empty()) return opened;
  if (const auto devices = device::list_devices(); devices.size() > 1) {
    print_devices(std::cerr, devices);
    std::cerr << "Using " << opened.info().name << "; --device picks another.\n";
  }
  return opened;
}

void read_devices(Request& request) {
  for (const std::string& given : request.devices) {
    if (!given.ends_with(".json") && (given.size() == 1 || !std::filesystem::is_regular_file(given))) {
      request.device.selector = given;
      continue;
    }
    if (request.command != "verify")
      throw judge::UsageError("only verify takes a report or a profile; --device picks a device here");
    auto options = std::make_shared<divscale::Options>();
    divscale::driver::Log log(program_name);
    divscale::driver::apply_device_report(given, *options, log);
    log.flush();
    request.report = options;
  }
}

std::vector<judge::Check> checks_for(const Request& request) {
  const auto single_checks = [&] {
    if (request.fast) return judge::fast_checks(request.report, request.breadth);
    return request.report ? judge::picked_checks(request.report, request.breadth) : judge::all_checks(request.breadth);
  };
  std::vector<judge::Check> checks = single_checks();
  const auto programs =
      judge::program_checks(request.programs, request.verify.sample.seed, request.report, request.fast);
  checks.insert(checks.end(), programs.begin(), programs.end());
  return checks;
}

std::vector<judge::Sweep> sweeps_for(const Request& request) {
  return request.report ? judge::picked_sweeps(request.report) : judge::all_sweeps();
}

template <class Row>
void print_names(const std::vector<Row>& rows, const Request& request) {
  for (const Row& row : judge::filter_rows(rows, request.filters)) std::cout << row.name << '\n';
}

void print_list(const Request& request) {
  if (request.command == "list") return print_devices(std::cout, device::list_devices());
  if (request.command == "bench") return print_names(judge::all_races(), request);
  if (request.exhaustive) return print_names(sweeps_for(request), request);
  print_names(checks_for(request), request);
}

int run_verify(device::Device& opened, Request& request) {
  if (!request.exhaustive)
    return judge::verify(opened, checks_for(request), request.verify, std::cout) ? 0 : exit_failure;
  request.sweep.trust_fma = request.verify.trust_fma;
  const judge::Verdict verdict = judge::run_sweeps(opened, sweeps_for(request), request.sweep, std::cout);
  if (verdict == judge::Verdict::unfinished) return exit_unfinished;
  return verdict == judge::Verdict::passed ? 0 : exit_failure;
}

device::ProbeScope scope_of(const Request& request) {
  device::ProbeScope scope;
  for (size_t stage = 0; stage < judge::stage_names.size(); ++stage) {
    if (std::count(request.stages.begin(), request.stages.end(), judge::stage_names[stage]) != 0)
      scope.stages |= 1U << stage;
  }
  for (const unsigned width : request.widths) scope.widths |= width;
  return scope;
}

int show(const std::string& path) {
  divscale::driver::Log log(program_name);
  const divscale::Profile profile = divscale::driver::read_profile(path, log);
  log.flush();
  std::cout << profile.describe();
  return profile.get() != nullptr ? 0 : exit_failure;
}

int run(Request& request) {
  read_devices(request);
  if (request.command == "show") return show(request.shown);
  if (request.list || request.command == "list") {
    print_list(request);
    return 0;
  }
  request.verify.filters = request.sweep.filters = request.bench.filters = request.filters;
  request.device.any_spirv = request.command == "run" || !request.bench.shader_files.empty();
  if (request.command == "bench") judge::turn_shader_caches_off();
  device::Device opened = open_device(request.device);
  request.bench.compile_only |= opened.info().name.starts_with("Null hardware");  // RADV without a GPU
  if (request.command == "verify") return run_verify(opened, request);
  if (request.command == "bench") return judge::bench(opened, request.bench, std::cout) ? 0 : exit_failure;
  if (request.command == "run") {
    judge::run_modules(opened, request.run, std::cout);
  } else {
    judge::report(opened, scope_of(request), request.json ? judge::ReportStyle::json : judge::ReportStyle::table,
                  std::cout);
  }
  return 0;
}

int complain(const std::string& message, int status) {
  std::cerr << program_name << ": error: " << message << '\n';
  return status;
}

int after_flushing(int status) {
  return std::cout.flush() ? status : complain("cannot write to standard output", exit_failure);
}

}  // namespace

int main(int argc, char** argv) try {
  CLI::App app("Reports on a Vulkan device, verifies divscale's code on it, and times that code.", program_name);
  Request request;
  declare_commands(app, request);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() == 0) return after_flushing(app.exit(error));
    return complain(error.what() + std::string("; see --help"), exit_usage);
  }
  request.command = app.get_subcommands().front()->get_name();
  return after_flushing(run(request));
} catch (const judge::UsageError& error) {
  return complain(error.what(), exit_usage);
} catch (const divscale::driver::Error& error) {
  return complain(error.subject() + ": " + error.what(), exit_failure);
} catch (const std::exception& error) {
  return complain(error.what(), exit_failure);
}
