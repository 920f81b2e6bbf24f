#include "passes/folding.h"

#include "spirv/types.h"

namespace divscale::passes {
namespace {

using spirv::Op;
using spirv::Shape;
using spirv::word;

// `result` is a call, whose type is any that a marker may return.
void define_constant(spirv::Editor& editor, spirv::Instruction result, uint64_t bits) {
  const Shape shape = shape_of(editor.module(), result.type());
  Op opcode = Op::OpConstant;
  spirv::Words operands = {word(bits)};
  if (shape.width * shape.components == 64) operands.push_back(word(bits >> 32));
  if (shape.kind == Shape::Kind::Bool) {
    opcode = bits != 0 ? Op::OpConstantTrue : Op::OpConstantFalse;
    operands.clear();
  } else if (shape.components == 2) {
    opcode = Op::OpConstantComposite;
    for (spirv::Word& part : operands) part = editor.declare_constant(Op::OpConstant, shape.component_type, {part});
  } else if (shape.width == 16 && editor.module().get<spirv::NumberType>(result.type()).is_signed()) {
    operands.front() = word(static_cast<int16_t>(bits));
  }
  spirv::append(editor.section(spirv::Section::Globals), opcode, {result.type(), result.result()}, operands);
}

// naga refuses a float constant that is infinite or a NaN, and a compiler of source text may flush a subnormal one.
bool survives_cross_compilers(const Shape& shape, uint64_t bits) {
  if (shape.kind != Shape::Kind::Float) return true;
  const softfloat::Format f(shape.width);
  const uint64_t magnitude = bits & ~f.sign_bit();
  return magnitude == 0 || (magnitude >= f.smallest_normal() && magnitude < f.infinity());
}

}  // namespace

bool fold(Context& context, spirv::Instruction call, uint64_t bits) {
  if (context.options().for_cross_compiler && !survives_cross_compilers(shape_of(context.module(), call.type()), bits))
    return false;
  context.editor().remove(call);
  define_constant(context.editor(), call, bits);
  return true;
}

}  // namespace divscale::passes
