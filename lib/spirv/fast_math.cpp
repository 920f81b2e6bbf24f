#include "spirv/fast_math.h"

#include "spirv/decorations.h"
#include "spirv/newer.h"
#include "spirv/operands.h"
#include "spirv/types.h"

namespace divscale::spirv {
namespace {

constexpr Word ignores_specials =
    word(spv::FPFastMathModeMask::NotNaN) | word(spv::FPFastMathModeMask::NotInf) | word(spv::FPFastMathModeMask::NSZ);

}  // namespace

StrictMath::StrictMath(const Module& module) : module_(module) {
  for (const ExecutionMode mode : module.section(Section::ExecutionModes).only<ExecutionMode>()) {
    if (mode.is(spv::ExecutionMode::SignedZeroInfNanPreserve)) offered_widths_ |= mode.argument(0);
    if (mode.is(mode_fast_math_default))
      note(word(module.constant_bits(mode.argument(1)).value_or(ignores_specials)), mode.argument(0));
  }
  for (const auto& [id, decoration] : decorated_with(module, spv::Decoration::FPFastMathMode)) {
    const Instruction target = module.definition(id);
    note(decoration.argument(), target.type());
    note(decoration.argument(), module.type_of(id_operand(target, 0)));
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
