#include "judge/report/profiling.h"

#include <cstring>
#include <deque>
#include <future>
#include <thread>

#include "judge/console.h"

namespace divscale::judge {
namespace {

divscale_independence independence_named(const std::string& name) {
  if (name == "all") return DIVSCALE_INDEPENDENCE_ALL;
  return name == "none" ? DIVSCALE_INDEPENDENCE_NONE : DIVSCALE_INDEPENDENCE_32_BIT_ONLY;
}

unsigned controls_of(const device::FloatControls& offered) {
  return (offered.denorm_preserve ? DIVSCALE_CONTROL_DENORM_PRESERVE : 0) |
         (offered.denorm_flush ? DIVSCALE_CONTROL_DENORM_FLUSH : 0) |
         (offered.signed_zero_inf_nan_preserve ? DIVSCALE_CONTROL_SIGNED_ZERO_INF_NAN_PRESERVE : 0) |
         (offered.rounding_rte ? DIVSCALE_CONTROL_ROUNDING_RTE : 0);
}

divscale::Probe least_probe(const device::Info& info) {
  divscale::Probe probe((info.name + ", " + info.driver).c_str());
  probe.add_width(32, controls_of(info.controls_at(32)))
      .set_independence(independence_named(info.denorm_independence), independence_named(info.rounding_independence));
  return probe;
}

std::span<const uint32_t> span_of(divscale_words words) { return {words.data, words.count}; }

device::Kernel compile_job(device::Device& device, const divscale_job& job) {
  if (job.compute.count != 0) return device.compile(span_of(job.compute));
  return device.compile(device::Drawing{span_of(job.vertex), span_of(job.fragment), job.width, job.height});
}

std::vector<uint32_t> run_job(device::Device& device, const divscale_job& job, const device::Kernel& kernel) {
  std::vector<uint64_t> input((job.input.count + 1) / 2);
  std::memcpy(input.data(), job.input.data, span_of(job.input).size_bytes());
  const device::Buffers buffers = device.upload(input, (job.output_count + 1) / 2);
  device.dispatch(kernel, buffers, job.work_count);
  std::vector<uint32_t> output(job.output_count);
  std::memcpy(output.data(), device.download(buffers).data(), std::span(output).size_bytes());
  return output;
}

}  // namespace

divscale::Probe whole_probe(const device::Info& info) {
  divscale::Probe probe = least_probe(info);
  if (info.vertex_stores) probe.add_stage(DIVSCALE_STAGE_VERTEX);
  if (info.fragment_stores) probe.add_stage(DIVSCALE_STAGE_FRAGMENT);
  for (const unsigned width : {16U, 64U})
    if (info.has_float(width)) probe.add_width(width, controls_of(info.controls_at(width)));
  return probe;
}

void run_probe(device::Device& device, divscale::Probe& probe) {
  const size_t most_at_once = 2 * size_t{std::max(1U, std::thread::hardware_concurrency())};
  std::deque<std::pair<const divscale_job*, std::future<device::Kernel>>> compiling;
  const Progress progress(0, "probing");
  for (double done = 0;; ++done) {
    while (const divscale_job* job = compiling.size() < most_at_once ? probe.next() : nullptr)
      compiling.emplace_back(job, std::async(std::launch::async, compile_job, std::ref(device), std::cref(*job)));
    if (compiling.empty()) break;
    // The number of jobs is not known ahead.
    Progress::show(done / (done + 50), "probing");
    auto& [job, kernel] = compiling.front();
    probe.submit(*job, run_job(device, *job, kernel.get()));
    compiling.pop_front();
  }
  if (probe.status() == DIVSCALE_OUT_OF_MEMORY) throw std::bad_alloc();
  if (probe.status() == DIVSCALE_BROKEN_JOB)
    throw std::runtime_error("the device did not run a probe's shader to its end, or returned a damaged buffer");
  if (probe.status() != DIVSCALE_OK) throw std::runtime_error("the probe failed, which is a bug; please report it");
}

std::shared_ptr<const Options> profile_compute(device::Device& device, bool wants_halves) {
  divscale::Probe probe = least_probe(device.info());
  if (wants_halves && device.info().has_float(16)) probe.add_width(16, controls_of(device.info().controls_at(16)));
  run_probe(device, probe);
  auto options = std::make_shared<Options>();
  options->set_profile(probe.profile());
  return options;
}

}  // namespace divscale::judge
