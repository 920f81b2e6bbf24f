#include "command_line.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <array>
#include <filesystem>

#include "driver/files.h"
#include "driver/flag_files.h"
#include "driver/overwriting.h"
#include "listings.h"
#include "support/text.h"

namespace divscale::tool {
namespace {

using driver::UsageError;
using Arguments = std::vector<std::string>;

constexpr const char* help_footer = R"(Steps run in the order given, and --lower-div-scale first unless it is placed.
Any pass flag of spirv-opt (-O, --strip-debug, -Oconfig=FILE, ...) is a step too.
Exit status: 0 done, 1 the input was refused, 2 the command line was wrong.

Examples:
  spirv-divscale --guest-mode=1c0 --fast shader.spv -o lowered.spv
  spirv-divscale --guest-mode=1c0 --device=profile.txt --nans=any --explain shader.spv -o lowered.spv
  spirv-divscale --guest-mode=1c0 shader-cache --out-dir lowered)";

// spirv-opt lets these take their value from the next argument.
constexpr std::array<std::string_view, 6> passes_with_value = {
    "--set-spec-const-default-value", "--convert-to-sampled-image", "--loop-fission", "--loop-fusion",
    "--loop-unroll-partial",          "--loop-peeling-threshold"};

class HelpFormatter : public CLI::Formatter {
 public:
  HelpFormatter() { column_width(38); }

  std::string make_usage(const CLI::App* /*app*/, std::string /*name*/) const override {
    return "Usage: spirv-divscale [STEP|OPTION]... INPUT -o OUTPUT\n"
           "       spirv-divscale [STEP|OPTION]... INPUT|FOLDER... --out-dir FOLDER\n";
  }
  std::string make_option_opts(const CLI::Option* option) const override {
    if (option->get_expected_min() == 0 || option->get_positional()) return "";
    return (option->get_snames().empty() ? '=' : ' ') + option->get_type_name();
  }
};

void add_flags(CLI::App& app, const std::vector<divscale_flag>& flags, const char* group) {
  for (const divscale_flag& flag : flags) {
    const std::string name = std::string("--") + flag.name;
    CLI::Option* option = flag.values == nullptr ? app.add_flag(name) : app.add_option(name)->type_name(flag.values);
    option->description(flag.help)->group(group)->take_last();
  }
}

// Calls `use(name, value)` for each of the flags that was given.
template <typename Use>
void for_each_given(const CLI::App& app, const std::vector<divscale_flag>& flags, Use use) {
  for (const divscale_flag& flag : flags) {
    const CLI::results_t& values = app.get_option(std::string("--") + flag.name)->results();
    if (!values.empty()) use(flag.name, flag.values != nullptr ? std::optional(values.back()) : std::nullopt);
  }
}

// Replaces each -Oconfig=FILE with the flags in that file, and adds the file to `paths`.
Arguments with_flag_files(const Arguments& arguments, std::vector<std::string>& paths) {
  Arguments result;
  for (const std::string& argument : arguments) {
    if (const std::optional<std::string> path = driver::flag_file_of(argument)) {
      const Arguments flags = driver::read_flag_file(*path);
      result.insert(result.end(), flags.begin(), flags.end());
      paths.push_back(*path);
    } else {
      result.push_back(argument);
    }
  }
  return result;
}

void check_pass_flag(const CLI::App& app, const std::string& flag) {
  const std::string fault = opt::pass_flag_fault(flag);
  if (fault.empty()) return;
  if (flag.starts_with("--") && !fault.starts_with("Unknown flag")) throw UsageError(fault);

  const std::string name = flag.substr(0, flag.find('='));
  std::string hint = "see --help";
  size_t nearest = 1 + std::min<size_t>(3, name.size() / 4);
  for (const CLI::Option* option : app.get_options()) {
    if (const size_t distance = edit_distance(name, option->get_name()); distance < nearest) {
      nearest = distance;
      hint = "did you mean " + option->get_name() + '?';
    }
  }
  throw UsageError("unknown flag '" + printable(name) + "' (nor is it a pass of " + opt::spirv_tools_version() + "); " +
                   hint);
}

// CLI11 keeps no order among flags that it does not know, so the steps and passes are taken out before it parses.
struct SplitArguments {
  Arguments stages;
  Arguments others;
};

SplitArguments split_arguments(const CLI::App& app, const Arguments& arguments) {
  SplitArguments split;
  for (auto next = arguments.begin(); next != arguments.end();) {
    const std::string& argument = *next++;
    if (argument == "--") {
      split.others.insert(split.others.end(), next - 1, arguments.end());
      break;
    }
    if (argument.size() < 2 || argument[0] != '-') {
      split.others.push_back(argument);
      continue;
    }
    const std::string name = argument.substr(0, argument.starts_with("--") ? argument.find('=') : 2);
    const bool bare = name == argument;
    const CLI::Option* option = app.get_option_no_throw(name);
    if (option == nullptr || driver::step_of_flag(argument)) {
      const bool takes_next = std::count(passes_with_value.begin(), passes_with_value.end(), argument) != 0;
      split.stages.push_back(takes_next && next != arguments.end() ? argument + '=' + *next++ : argument);
      continue;
    }
    split.others.push_back(argument);
    if (option->get_expected_min() == 0) {
      if (!bare) throw UsageError(name + " takes no value");
    } else if (argument == name + '=' || (bare && (next == arguments.end() || next->empty()))) {
      throw UsageError(name + " needs a value: " + option->get_type_name());
    } else if (bare) {
      split.others.push_back(*next++);
    }
  }
  return split;
}

void check_files(const Command& command) {
  const auto& inputs = command.inputs;
  if (inputs.empty()) throw UsageError("no input; usage: spirv-divscale [STEP|OPTION]... INPUT -o OUTPUT, or --help");
  if (std::count(inputs.begin(), inputs.end(), "") != 0) throw UsageError("an input's name is empty");
  if (command.output.empty() == command.out_dir.empty()) {
    throw UsageError(command.output.empty() ? "no output: give -o FILE, -o - for standard output, or --out-dir FOLDER"
                                            : "give -o or --out-dir, not both");
  }
  if (std::error_code error; command.out_dir.empty()) {
    if (inputs.size() > 1) throw UsageError("-o takes one input; for several, give --out-dir FOLDER");
    if (inputs[0] != "-" && std::filesystem::is_directory(inputs[0], error)) {
      throw UsageError(inputs[0], "this is a folder; give --out-dir FOLDER in place of -o");
    }
  } else if (std::count(inputs.begin(), inputs.end(), "-") != 0) {
    throw UsageError("standard input has no name to give its output; use -o in place of --out-dir");
  }
  driver::forbid_overwriting({inputs, command.references, command.output, command.plan.stats_path()});
}

}  // namespace

std::optional<Command> parse_command_line(const Arguments& arguments, driver::Log& log) {
  Command command;
  std::string emit = "binary";
  CLI::App app("Gives AMD's float instructions in a SPIR-V module the same exact bits on every Vulkan device.",
               "spirv-divscale");
  app.formatter(std::make_shared<HelpFormatter>());
  app.footer(help_footer);
  app.allow_windows_style_options(false);
  app.set_help_flag();
  add_flags(app, driver::step_flags(), "Steps");
  add_flags(app, driver::option_flags(), "Options");
  app.option_defaults()->group("Input and output");
  app.add_option("INPUT", command.inputs, "A binary module in either byte order, or assembly; - is standard input");
  app.add_option("-o,--output", command.output, "The output; - is standard output")->type_name("OUTPUT");
  app.add_option("--out-dir", command.out_dir, "Where the outputs of many inputs go")->type_name("FOLDER");
  app.add_option("-j,--jobs", command.jobs, "How many inputs at once; by default, one a core")->type_name("N");
  app.add_option("--emit", emit, "The output's form")->type_name("binary|text")->take_last();
  app.set_help_flag("-h,--help", "Print this help");
  app.set_version_flag("--version", "", "Print the version");
  const CLI::Option* lists_markers = app.add_flag("--list-markers")->description("Print each marker's signature");
  const CLI::Option* lists_opcodes =
      app.add_flag("--list-opcodes")->description("Print each float opcode of the guest, and its markers");
  add_flags(app, opt::setting_flags(), "As in SPIRV-Tools");

  SplitArguments split = split_arguments(app, with_flag_files(arguments, command.references));
  try {
    std::reverse(split.others.begin(), split.others.end());
    app.parse(split.others);
  } catch (const CLI::CallForHelp&) {
    driver::write_file("-", app.help());
    return {};
  } catch (const CLI::CallForVersion&) {
    driver::write_file("-",
                       std::string("spirv-divscale ") + divscale_version() + " (" + opt::spirv_tools_version() + ")\n");
    return {};
  } catch (const CLI::ParseError& error) {
    throw UsageError(printable(error.what()));
  }

  if (*lists_markers) {
    driver::write_file("-", marker_signatures());
    return {};
  }
  if (emit != "binary" && emit != "text") throw UsageError("--emit takes binary|text, not '" + printable(emit) + "'");
  command.emit_text = emit == "text";
  for (const std::string& flag : split.stages) {
    if (!driver::step_of_flag(flag)) check_pass_flag(app, flag);
    if (flag == "--legalize-hlsl") command.settings.set("before-hlsl-legalization", "");
  }
  for_each_given(app, opt::setting_flags(), [&](const char* name, const std::optional<std::string>& value) {
    command.settings.set(name, value.value_or(""));
  });
  std::string guest = "gfx10";
  for_each_given(app, driver::option_flags(), [&](const std::string& name, const std::optional<std::string>& value) {
    command.plan.set_option(name, value, log);
    if (name == "guest") guest = value.value_or(guest);
  });
  if (*lists_opcodes) {
    driver::write_file("-", opcode_implementations(guest));
    return {};
  }
  for (const std::string& flag : split.stages) command.plan.add_flag(flag, log);
  command.plan.finish();
  const std::vector<std::string>& reports = command.plan.report_paths();
  command.references.insert(command.references.end(), reports.begin(), reports.end());
  check_files(command);
  return command;
}

}  // namespace divscale::tool
