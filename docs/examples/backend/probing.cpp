#include "probing.h"

#include <fstream>
#include <iostream>
#include <sstream>

divscale::Profile profile_of(const Gpu& gpu, const char* path) {
  const std::string device = gpu.identity();
  std::ostringstream stored;
  stored << std::ifstream(path).rdbuf();
  divscale::Profile profile = divscale::Profile::load(stored.str(), device.c_str());
  if (profile.status() == DIVSCALE_OK) return profile;

  // f32 in compute shaders. An emulator that draws adds the other stages, and runs their jobs too.
  std::cout << "probing\n";
  divscale::Probe probe(device.c_str());
  if (!gpu.keeps_zeros_and_nans()) probe.add_width(32, 0);
  while (const divscale_job* job = probe.next()) {
    probe.submit(*job, gpu.dispatch({job->compute.data, job->compute.count}, {job->input.data, job->input.count},
                                    job->output_count, job->work_count));
  }
  profile = probe.profile();
  if (profile.status() != DIVSCALE_OK) std::cerr << "the probe did not finish; it will run again next time\n";
  std::ofstream(path) << profile.text();
  return profile;
}
