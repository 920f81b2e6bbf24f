#include "recompiler.h"

#include <set>

#include "float_unit.h"

namespace {

constexpr uint32_t first_mode = 0x1c0;  // a game's: f32 subnormals are flushed

// One buffer stands for the uniforms, the vertices and the textures. This gives the index of a load's first word.
std::optional<Id> address_of(Shader& shader, const Instruction& in) {
  if (in.mnemonic.starts_with("s_buffer_load")) return shader.field(shader.source(1), 2, 10);
  if (in.mnemonic.starts_with("buffer_load")) {
    const Id vertex = shader.compute(spv::OpIMul, shader.source(0), shader.constant(16));
    return shader.compute(spv::OpIAdd, vertex, shader.constant(in.offset / 4));
  }
  if (in.mnemonic != "image_sample") return std::nullopt;
  const Register u = shader.operand(0).first;
  const Register v = shader.operand(1).first >= v0 ? shader.operand(1).first : u + 1;
  return shader.compute(spv::OpBitFieldInsert, shader.field(shader.word(u), 20, 5), shader.field(shader.word(v), 20, 5),
                        shader.constant(5), shader.constant(5));
}

std::optional<Id> integer_result(Shader& shader, const Instruction& in) {
  const std::string& name = in.mnemonic;
  if (name == "v_mov_b32" || name == "s_mov_b32") return shader.source(0);
  if (name == "s_movk_i32") return shader.field(shader.source(0), 0, 16, true);
  if (name == "v_bfrev_b32") return shader.compute(spv::OpBitReverse, shader.source(0));
  if (name == "v_xor_b32") return shader.compute(spv::OpBitwiseXor, shader.source(0), shader.source(1));
  if (name == "v_add_u32" || name == "v_add_nc_u32")
    return shader.compute(spv::OpIAdd, shader.source(0), shader.source(1));
  if (name == "v_cndmask_b32")
    return shader.compute(spv::OpSelect, shader.flag(shader.operand(2).first), shader.source(1), shader.source(0));
  if (name == "s_bfm_b32")
    return shader.compute(spv::OpBitFieldInsert, shader.constant(0), shader.constant(~0U), shader.source(1),
                          shader.source(0));
  return std::nullopt;
}

// The few other instructions that a shader without branches needs.
void translate_other(Shader& shader, const Instruction& in) {
  static const std::set<std::string> ignored = {"s_clause",  "s_endpgm",  "s_load_dwordx4", "s_load_dwordx8", "s_nop",
                                                "s_setprio", "s_waitcnt", "s_wqm_b32",      "s_wqm_b64"};
  if (in.mnemonic == "exp") {
    shader.export_sources();
  } else if (const std::optional<Id> result = integer_result(shader, in)) {
    shader.write(32, *result);
  } else if (const std::optional<Id> first = address_of(shader, in)) {
    for (uint32_t i = 0; i < in.destination_count; ++i)
      shader.write_word(in.destination + i, shader.memory(shader.compute(spv::OpIAdd, *first, shader.constant(i))));
  } else if (!ignored.contains(in.mnemonic)) {
    shader.refuse(in.mnemonic + " is no float instruction of " + in.guest + ", and this example has no code for it");
  }
}

}  // namespace

Words recompile(const std::string& path, spv::ExecutionModel stage, const char* guest, bool declares_float_controls) {
  const std::vector<Instruction> program = read_listing(path, guest, first_mode);
  Shader shader(stage, path);
  for (const Instruction& in : program) declare_markers(shader, in);
  shader.begin();
  for (const Instruction& in : program) {
    shader.enter(in);
    if (!translate_float(shader, in)) translate_other(shader, in);
  }
  return shader.finish(declares_float_controls);
}
