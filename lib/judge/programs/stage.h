// What a shader of programs has of its stage: its lane's place in the buffers, and constants that only a driver sees.
#pragma once

#include "judge/programs/module_builder.h"

namespace divscale::judge::programs {

class Stage {
 public:
  Stage(ModuleBuilder& module, bool is_fragment);

  // The whole module. The body runs in each lane that has a case, and returns its result as a pair of words.
  Words module_around(const std::function<Id()>& body);

  // For the body. The first two give a pair of words, of which the second counts from the first lane.
  Id load_operand(uint32_t index);
  Id load_uniform(uint32_t index);
  Id hidden_word(uint32_t bits);
  Id hidden_single(uint32_t bits);

  // It covers the viewport, and writes the constants that the fragment shader has asked for.
  Words vertex_module() const;

 private:
  struct Varying {
    uint32_t bits;
    bool is_float;
    Id variable;
  };

  Id buffer(uint32_t binding, Id array_type);
  Id element(Id of_buffer, uint32_t per_lane, uint32_t index);
  Id load_component(Id variable, Id of_type, uint32_t index);
  Id find_lane();
  std::optional<Id> load_varying(uint32_t bits, bool is_float);

  ModuleBuilder& module_;
  bool is_fragment_;
  Id operands_ = 0;
  Id results_ = 0;
  Id lane_ = 0;
  Id hidden_zero_ = 0;
  std::vector<Varying> varyings_;  // by location
};

}  // namespace divscale::judge::programs
