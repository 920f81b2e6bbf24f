#include <csignal>

#include "batch.h"
#include "command_line.h"
#include "convert.h"
#include "driver/files.h"

namespace divscale::tool {
namespace {

constexpr int exit_refused = 1;
constexpr int exit_usage = 2;

bool run_single(const Command& command) {
  const std::string& input = command.inputs.front();
  driver::Log log(driver::input_name(input));
  driver::Pipeline pipeline(command.plan, log);
  bool done = false;
  try {
    const Converted converted = convert(command, input, pipeline, log);
    pipeline.write_statistics();  // first, so that no failure comes after the output has changed
    driver::write_file(command.output, converted.bytes);
    done = true;
  } catch (const std::exception& failure) {
    log.say(failure);
  }
  log.flush();
  if (pipeline.fusion_failed()) pipeline.write_statistics();
  return done;
}

int run_tool(const std::vector<std::string>& arguments, driver::Log& log) {
  try {
    const std::optional<Command> command = parse_command_line(arguments, log);
    if (!command) return 0;
    log.flush();
    return (command->out_dir.empty() ? run_single(*command) : run_batch(*command, log)) ? 0 : exit_refused;
  } catch (const driver::UsageError& error) {
    log.say(error);
    return exit_usage;
  } catch (const std::exception& failure) {
    log.say(failure);
    return exit_refused;
  }
}

}  // namespace
}  // namespace divscale::tool

int main(int argc, char** argv) {
#ifdef SIGXFSZ
  std::signal(SIGXFSZ, SIG_IGN);  // a limit on file size then fails the write, which cleans up
#endif
  divscale::driver::Log log("spirv-divscale");
  const int status = divscale::tool::run_tool({argv + 1, argv + argc}, log);
  log.flush();
  return status;
}
