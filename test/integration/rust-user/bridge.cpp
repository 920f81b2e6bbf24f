// The example back end without its float_unit.cpp, behind C functions. src/main.rs does that file's job with the crate.
#include "float_unit.h"

// The fields of an instruction that the opcode table asks for.
struct Fields {
  const char* mnemonic;
  uint32_t mode, literal, omod, clamp, op_sel_hi, destination, scalar_destination;
};

using Hook = bool (*)(Shader*, const Fields*);

struct Handles {
  PFN_vkGetInstanceProcAddr get_instance_proc_addr;
  VkInstance instance;
  uint32_t api_version;
  VkPhysicalDevice physical_device;
  VkDevice device;
  const VkDeviceCreateInfo* create_info;
  VkQueue queue;
  uint32_t queue_family;
};

namespace {

Hook declare_hook;
Hook translate_hook;

bool run(Hook hook, Shader& shader, const Instruction& in) {
  const Fields fields{in.mnemonic.c_str(), in.mode,      in.literal,     in.omod,
                      in.clamp ? 1U : 0U,  in.op_sel_hi, in.destination, in.scalar_destination};
  return hook(&shader, &fields);
}

}  // namespace

void declare_markers(Shader& shader, const Instruction& in) { run(declare_hook, shader, in); }
bool translate_float(Shader& shader, const Instruction& in) { return run(translate_hook, shader, in); }

extern "C" {

Game* game_open(const char* vertex, const char* fragment, Hook declare, Hook translate, Handles* handles) {
  declare_hook = declare;
  translate_hook = translate;
  Gpu& gpu = *new Gpu;
  *handles = {vkGetInstanceProcAddr, gpu.instance, Gpu::api_version, gpu.physical, gpu.device,
              &gpu.create_info,      gpu.queue,    gpu.family};
  return new Game(gpu, "gfx7", vertex, fragment);
}

void game_draw(Game* game, const char* level, const uint32_t* vertex, size_t vertex_count, const uint32_t* fragment,
               size_t fragment_count) {
  game->draw(level, {vertex, vertex + vertex_count}, {fragment, fragment + fragment_count});
}

bool game_compare(const Game* game) { return game->compare(); }

void shader_import(Shader* shader, const char* name, unsigned result, const unsigned* widths, size_t count) {
  shader->import(name, result, {widths, widths + count});
}

Id shader_call(Shader* shader, const char* name, const Id* operands, size_t count) {
  return shader->call(name, {operands, operands + count});
}

Id shader_source(Shader* shader, size_t index, unsigned width) { return shader->source(index, width); }
Id shader_constant(Shader* shader, uint32_t bits) { return shader->constant(bits); }
Id shader_word(Shader* shader, Register number) { return shader->word(number); }
Id shader_bits(Shader* shader, Id word, uint32_t first, uint32_t count, bool is_signed, uint32_t flip) {
  return shader->flip(shader->field(word, first, count, is_signed), flip);
}
Id shader_vcc(Shader* shader) { return shader->flag(vcc); }
Id shader_attribute(Shader* shader, uint32_t parameter) { return shader->attribute(parameter); }
void shader_write(Shader* shader, unsigned width, Id bits) { shader->write(width, bits); }
void shader_write_flag(Shader* shader, Register number, Id flag) { shader->write_flag(number, flag); }
}
