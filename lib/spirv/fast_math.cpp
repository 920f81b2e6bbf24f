#include "spirv/fast_math.h"

#include "spirv/decorations.h"
#include "spirv/newer.h"
#include "spirv/types.h"

namespace divscale::spirv {
namespace {

constexpr Word ignores_specials =
    word(spv::FPFastMathModeMask::NotNaN) | word(spv::FPFastMathModeMask::NotInf) | word(spv::FPFastMathModeMask::NSZ);

}  // namespace

StrictMath::StrictMath(const Module& module) : module_(module) {
  for (const Instruction mode : module.section(Section::ExecutionModes)) {
    if (mode[2] == word(spv::ExecutionMode::SignedZeroInfNanPreserve)) offered_widths_ |= mode[3];
    if (mode[2] == word(mode_fast_math_default))
      note(word(module.constant_bits(mode[4]).value_or(ignores_specials)), mode[3]);
  }
  for (const auto& [id, decoration] : decorated_with(module, spv::Decoration::FPFastMathMode)) {
    const Instruction target = module.definition(id);
    note(decoration[3], target.type());
    note(decoration[3], module.type_of(target[target.opcode() == Op::OpExtInst ? 5 : 3]));
  }
}

void StrictMath::note(Word mask, Id type) {
  const Shape shape = shape_of(module_, type);
  if ((mask & ignores_specials) != ignores_specials && shape.kind == Shape::Kind::Float) offered_widths_ |= shape.width;
}

Word StrictMath::mask(unsigned result_width, unsigned operand_width) const {
  return ((result_width | operand_width) & ~offered_widths_) == 0 ? 0 : ignores_specials;
}

}  // namespace divscale::spirv
