#include "driver/interrupts.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <condition_variable>
#include <csignal>
#include <mutex>

namespace divscale::driver {
namespace {

struct Interrupt {
  int number;
  void (*usual_handler)(int) = nullptr;
  std::atomic<bool> arrived = false;
};

// A mask would not do: it holds for one thread, and the signal would end the process through another.
#ifdef _WIN32
std::array<Interrupt, 2> interrupts = {{{SIGINT}, {SIGTERM}}};
#else
std::array<Interrupt, 6> interrupts = {{{SIGINT}, {SIGTERM}, {SIGHUP}, {SIGQUIT}, {SIGPIPE}, {SIGXFSZ}}};
#endif

std::mutex deferral_mutex;
std::condition_variable deferral_ended;
unsigned deferrals = 0;

void note_arrival(int number) {
  for (Interrupt& interrupt : interrupts) {
    if (interrupt.number == number) interrupt.arrived = true;
  }
}

}  // namespace

DeferredInterrupts::DeferredInterrupts() {
  std::unique_lock lock(deferral_mutex);
  // Threads that overlap could otherwise put the signal off for ever.
  deferral_ended.wait(lock, [] { return deferrals == 0 || !any_waits(); });
  if (deferrals++ != 0) return;
  for (Interrupt& interrupt : interrupts) interrupt.usual_handler = std::signal(interrupt.number, note_arrival);
}

DeferredInterrupts::~DeferredInterrupts() {
  const std::lock_guard lock(deferral_mutex);
  if (--deferrals != 0) return;
  for (Interrupt& interrupt : interrupts) {
    std::signal(interrupt.number, interrupt.usual_handler);
    if (interrupt.arrived.exchange(false)) std::raise(interrupt.number);
  }
  deferral_ended.notify_all();
}

bool DeferredInterrupts::any_waits() {
  return std::any_of(interrupts.begin(), interrupts.end(), [](const Interrupt& interrupt) {
    return interrupt.arrived && interrupt.usual_handler == SIG_DFL;
  });
}

}  // namespace divscale::driver
