// Writes a scene in one stream, as an emulator's back end would: with a marker for each float instruction, or else with
// the SPIR-V that an emulator uses without this project.
#pragma once

#include "judge/programs/stage.h"

namespace divscale::judge {

class SceneWriter;

// One of the guest's registers: an f32, a flag, or two halves.
struct Register32 {
  SceneWriter* writer;
  programs::Id id;
  programs::Id type;
};

enum class Instruction : uint8_t {
  add,
  sub,
  mul,
  fma,
  min,
  max,
  clamp,
  floor,
  fract,
  rcp,
  rsq,
  sqrt,
  exp,
  log,
  sin,
  cos
};

class SceneWriter {
 public:
  using Value = Register32;
  using Scene = void (*)(SceneWriter&);

  // A loop whose rounds are specialization constant 0. Each round runs the scene on other inputs.
  static Words write(Scene scene, bool has_markers);

  // Uniforms and inputs, such as attributes and texels, lie between 0.25 and 1.
  Value uniform(unsigned index) { return {this, uniforms_.at(index % uniforms_.size()), m_.single_type}; }
  Value input();
  Value uniform_halves(unsigned index) { return halves_of(uniform(index), uniform(index + 1)); }
  Value input_halves();
  Value constant(double number, Value like);

  Value apply(Instruction instruction, std::initializer_list<Value> operands);
  Value negated(Value x) { return {this, m_.value(programs::Op::OpFNegate, x.type, {x.id}), x.type}; }
  Value doubled(Value x);
  Value if_less(Value a, Value b, Value chosen, Value otherwise);

  void export_whole(Value x);
  void export_packed(Value low, Value high);

 private:
  using Id = programs::Id;

  explicit SceneWriter(bool has_markers) : has_markers_(has_markers) {}

  Id word_operation(programs::Op opcode, Id a, Id b) { return m_.value(opcode, m_.word_type, {a, b}); }
  Id near_half(Id word);
  Value halves_of(Value low, Value high);
  Id half_type();
  Id marker(const std::string& name, Id result_type, const Words& types, Words arguments);
  Id native(Instruction instruction, Value first, const Words& operands);
  Id precise(Id result);

  bool has_markers_;
  programs::ModuleBuilder m_;
  std::map<std::string, Id> markers_;
  std::array<Id, 16> uniforms_{};
  unsigned inputs_ = 0;
  Id along_ = 0;  // from which the inputs are interpolated
  Id exported_ = 0;
};

}  // namespace divscale::judge
