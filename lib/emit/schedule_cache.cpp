#include "emit/schedule_cache.h"

#include <array>
#include <atomic>

namespace divscale::emit {
namespace {

struct KeptSchedule {
  std::string name;
  std::vector<Type> parameters;
  std::shared_ptr<const Schedule> schedule;
};

// A slot is filled once, so reading takes no lock. A function whose slots are all taken is scheduled each time.
std::array<std::atomic<const KeptSchedule*>, 512> kept_schedules;
constexpr size_t slots_for_each = 4;

}  // namespace

std::shared_ptr<const Schedule> shared_schedule(const Function& function) {
  if (function.scheduled) return function.scheduled;
  const auto first = static_cast<size_t>(Hash().add(function.name).value());
  for (size_t tried = 0; tried < slots_for_each && !function.is_one_off; ++tried) {
    std::atomic<const KeptSchedule*>& slot = kept_schedules[(first + tried) % kept_schedules.size()];
    const KeptSchedule* kept = slot.load();
    if (kept == nullptr) {
      auto fresh = std::make_unique<KeptSchedule>(
          KeptSchedule{function.name, function.parameters, std::make_shared<Schedule>(schedule(function))});
      return slot.compare_exchange_strong(kept, fresh.get()) ? fresh.release()->schedule : fresh->schedule;
    }
    if (kept->name == function.name && kept->parameters == function.parameters) return kept->schedule;
  }
  return std::make_shared<Schedule>(schedule(function));
}

}  // namespace divscale::emit
