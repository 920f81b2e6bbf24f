#pragma once

namespace divscale::driver {

// While one of these lives in any thread, a signal that would end the process waits, so that the thread can clean up.
// The last one to go raises it.
class DeferredInterrupts {
 public:
  DeferredInterrupts();
  DeferredInterrupts(const DeferredInterrupts&) = delete;
  DeferredInterrupts& operator=(const DeferredInterrupts&) = delete;
  ~DeferredInterrupts();

  // Whether such a signal is waiting.
  static bool any_waits();
};

}  // namespace divscale::driver
