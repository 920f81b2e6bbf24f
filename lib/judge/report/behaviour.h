// What a device's own instructions do, measured on operands that come from a buffer, which no driver can fold.
#pragma once

#include "judge/checks/check.h"

namespace divscale::judge {

struct DivisionError {
  double worst_ulps = 0;
  double misrounded_share = 0;  // of everyday operands
};

class Behaviour {
 public:
  // Runs one of native.comp's functions on each case.
  using Runner = std::function<std::vector<Encoding>(const std::string& function, const std::vector<Operands>& cases)>;

  Behaviour(Runner runner, const Format& format) : run_all_(std::move(runner)), f_(format) {}

  // The device must have the format.
  Behaviour(device::Device& device, const Format& format);

  bool keeps_subnormal_operands();
  bool keeps_subnormal_results();
  bool keeps_result_that_rounds_to_normal();
  bool keeps_result_that_rounds_to_normal_at_full_precision();
  bool floor_sees_subnormals();
  bool ceil_sees_subnormals();
  bool fma_is_fused();

  // Of add and multiply.
  bool rounds_to_nearest_even();
  bool rounds_toward_zero();

  // What --trust-ieee assumes beyond a fused Fma.
  bool is_ieee();

  // The operations that turn a -0 into +0.
  std::vector<std::string> zero_sign_losers();

  DivisionError division_error();

 private:
  Encoding run(const std::string& function, const Operands& x) { return run_all_(function, {x}).front(); }
  Encoding constant(double x) const { return Oracle(f_).round(x); }
  bool rounds_as(const std::function<Encoding(Encoding nearest, double excess)>& expected);

  Runner run_all_;
  Format f_;
};

struct SubgroupWidth {
  uint32_t told;     // gl_SubgroupSize
  uint32_t counted;  // lanes for each one that is elected
};

SubgroupWidth measure_subgroups(device::Device& device);

}  // namespace divscale::judge
