#pragma once

#include "spirv/instruction.h"

// What a pass must know of extensions that are newer than the oldest SPIRV-Headers it builds with.
namespace divscale::spirv {

inline constexpr auto capability_float_controls2 = static_cast<spv::Capability>(6029);
inline constexpr auto capability_fma = static_cast<spv::Capability>(6030);
inline constexpr auto mode_fast_math_default = static_cast<spv::ExecutionMode>(6028);
inline constexpr auto op_cooperative_matrix_mul_add = static_cast<Op>(4459);
inline constexpr auto op_cooperative_vector_matrix_mul = static_cast<Op>(5289);
inline constexpr auto op_cooperative_vector_matrix_mul_add = static_cast<Op>(5292);
inline constexpr auto op_untyped_variable = static_cast<Op>(4418);

// Opcodes from here on belong to extensions, whose operands may be anything.
inline constexpr auto first_extension_opcode = static_cast<Op>(4096);

}  // namespace divscale::spirv
