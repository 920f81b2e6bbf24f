// Preloaded into spirv-opt, this stands between the program and spvtools::Optimizer. It notes each optimizer's flags
// and settings. If none of the flags is ours, the optimizer runs as ever; otherwise each run of SPIRV-Tools' passes
// between two steps gets an optimizer of its own.
#include <fstream>
#include <map>
#include <mutex>

#include "driver/hosted.h"
#include "opt/plugin/stock_optimizer.h"

#define DIVSCALE_INTERPOSE(name) __asm__(name) __attribute__((visibility("default")))

namespace divscale::opt {

using driver::Words;
using spvtools::Optimizer;
using stock::Flags;

void construct(Optimizer* self, spv_target_env env) DIVSCALE_INTERPOSE(DIVSCALE_CONSTRUCTOR);
void destruct(Optimizer* self) DIVSCALE_INTERPOSE(DIVSCALE_DESTRUCTOR);
void set_target_env(Optimizer* self, spv_target_env env) DIVSCALE_INTERPOSE(DIVSCALE_SET_TARGET_ENV);
Optimizer* set_print_all(Optimizer* self, std::ostream* out) DIVSCALE_INTERPOSE(DIVSCALE_SET_PRINT_ALL);
Optimizer* set_time_report(Optimizer* self, std::ostream* out) DIVSCALE_INTERPOSE(DIVSCALE_SET_TIME_REPORT);
Optimizer* set_validate_after_all(Optimizer* self, bool validate) DIVSCALE_INTERPOSE(DIVSCALE_SET_VALIDATE_AFTER_ALL);
bool register_flags(Optimizer* self, const Flags& flags) DIVSCALE_INTERPOSE(DIVSCALE_REGISTER);
bool register_flags(Optimizer* self, const Flags& flags, bool preserve_interface)
    DIVSCALE_INTERPOSE(DIVSCALE_REGISTER_PRESERVING);
bool run_optimizer(const Optimizer* self, const uint32_t* input, size_t size, Words* output,
                   spv_optimizer_options options) DIVSCALE_INTERPOSE(DIVSCALE_RUN);

namespace {

struct Notes {
  driver::HostedPlan plan;
  spv_target_env env = SPV_ENV_UNIVERSAL_1_6;
  std::ostream* print_all = nullptr;
  std::ostream* time_report = nullptr;
  bool validate_after_all = false;
  bool preserve_interface = false;
};

class Notebook {
 public:
  // Never destroyed, since an optimizer may outlive any static object.
  static Notebook& instance() {
    static auto* const notebook = new Notebook;
    return *notebook;
  }

  Notes& on(const Optimizer* optimizer) {
    const std::lock_guard lock(mutex_);
    return notes_[optimizer];
  }
  void forget(const Optimizer* optimizer) {
    const std::lock_guard lock(mutex_);
    notes_.erase(optimizer);
  }

 private:
  std::mutex mutex_;
  std::map<const Optimizer*, Notes> notes_;
};

Notes& notes_on(const Optimizer* optimizer) { return Notebook::instance().on(optimizer); }

Flags program_arguments() {
  std::ifstream command_line("/proc/self/cmdline");
  std::string argument;
  std::getline(command_line, argument, '\0');  // the program's name
  Flags arguments;
  while (std::getline(command_line, argument, '\0')) arguments.push_back(argument);
  return arguments;
}

// Settings are applied here, not as the flags come: -Oconfig may register passes ahead of --target-env.
Words run_passes(const Optimizer* model, const Flags& flags, const Words& words, spv_optimizer_options options) {
  const Notes& notes = notes_on(model);
  stock::PrivateOptimizer optimizer(notes.env);
  Optimizer* self = optimizer.get();
  stock::call<void>(DIVSCALE_SET_CONSUMER, self,
                    *stock::call<const spvtools::MessageConsumer*>(DIVSCALE_CONSUMER, model));
  stock::call<Optimizer*>(DIVSCALE_SET_PRINT_ALL, self, notes.print_all);
  stock::call<Optimizer*>(DIVSCALE_SET_TIME_REPORT, self, flags.empty() ? nullptr : notes.time_report);
  stock::call<Optimizer*>(DIVSCALE_SET_VALIDATE_AFTER_ALL, self, notes.validate_after_all);
  Words output;
  if (!stock::register_flags(self, flags, notes.preserve_interface) ||
      !stock::call<bool>(DIVSCALE_RUN, self, words.data(), words.size(), &output, options)) {
    throw driver::AlreadyReported();
  }
  return output;
}

}  // namespace

void construct(Optimizer* self, spv_target_env env) {
  stock::call<void>(DIVSCALE_CONSTRUCTOR, self, env);
  notes_on(self).env = env;
}

void destruct(Optimizer* self) {
  Notebook::instance().forget(self);
  stock::call<void>(DIVSCALE_DESTRUCTOR, self);
}

void set_target_env(Optimizer* self, spv_target_env env) {
  notes_on(self).env = env;
  stock::call<void>(DIVSCALE_SET_TARGET_ENV, self, env);
}

Optimizer* set_print_all(Optimizer* self, std::ostream* out) {
  notes_on(self).print_all = out;
  return stock::call<Optimizer*>(DIVSCALE_SET_PRINT_ALL, self, out);
}

Optimizer* set_time_report(Optimizer* self, std::ostream* out) {
  notes_on(self).time_report = out;
  return stock::call<Optimizer*>(DIVSCALE_SET_TIME_REPORT, self, out);
}

Optimizer* set_validate_after_all(Optimizer* self, bool validate) {
  notes_on(self).validate_after_all = validate;
  return stock::call<Optimizer*>(DIVSCALE_SET_VALIDATE_AFTER_ALL, self, validate);
}

bool register_flags(Optimizer* self, const Flags& flags) { return register_flags(self, flags, false); }

bool register_flags(Optimizer* self, const Flags& flags, bool preserve_interface) {
  Notes& notes = notes_on(self);
  notes.preserve_interface |= preserve_interface;
  return notes.plan.add_flags(flags, program_arguments()) &&
         stock::register_flags(self, driver::without_steps(flags), preserve_interface);
}

bool run_optimizer(const Optimizer* self, const uint32_t* input, size_t size, Words* output,
                   spv_optimizer_options options) {
  driver::HostedPlan& hosted = notes_on(self).plan;
  if (!hosted.has_steps()) return stock::call<bool>(DIVSCALE_RUN, self, input, size, output, options);

  return hosted.run([&](const driver::Plan& plan, driver::Pipeline& pipeline) {
    Words words(input, input + size);
    pipeline.run(words, [&](const Flags& flags, Words& now) { now = run_passes(self, flags, now, options); });
    // An optimizer validates what it is given, so one with no passes checks a last step's output.
    if (std::holds_alternative<driver::Step>(plan.stages().back())) run_passes(self, {}, words, options);
    *output = std::move(words);
  });
}

}  // namespace divscale::opt
