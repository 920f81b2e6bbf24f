#pragma once

#include "spirv/module.h"

namespace divscale::spirv {

// The strictest FPFastMathMode that asks no more of the device than the module does. Without NotNaN, NotInf or NSZ, a
// mask needs the device's SignedZeroInfNanPreserve at each width that its instruction has.
class StrictMath {
 public:
  explicit StrictMath(const Module& module);

  Word mask(unsigned result_width, unsigned operand_width) const;

 private:
  void note(Word mask, Id type);

  const Module& module_;
  Word offered_widths_ = 0;  // 16, 32 and 64, as bits
};

}  // namespace divscale::spirv
