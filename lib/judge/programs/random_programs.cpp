// Programs that are drawn from a seed. No call has two arguments that draw, since compilers differ in their order.
#include <algorithm>

#include "judge/programs/draws.h"
#include "judge/programs/generators.h"

namespace divscale::judge::programs {
namespace {

// Most of a driver's rules are about these, so half the steps are one of them.
bool is_everyday(const Marker& marker) {
  constexpr auto stems = std::to_array<std::string_view>(
      {"add", "sub", "mul", "fma", "mad", "mul_legacy", "min", "max", "med3", "clamp", "floor", "fract", "cmp"});
  return std::find(stems.begin(), stems.end(), marker.oracle->stem) != stems.end();
}

class Composer {
 public:
  // One step in `own_mode_odds` has a mode of its own.
  Composer(Generator& random, const Format& format, size_t own_mode_odds)
      : random_(random), real_(type_of(format)), own_mode_odds_(own_mode_odds) {
    results_.push_back(program_.add({Action::operand, real_}));
  }

  // It reads the last result, so that no step is dead.
  void add_step() {
    const Type last = last_type();
    if (last == flag_type ? !one_in(8) : last == real_ && results_.size() > 1 && one_in(8))
      results_.push_back(choice());
    else if (last == integer_type && real_.width == 32 && one_in(6))
      results_.push_back(program_.add({Action::recast, real_, {results_.back()}}));
    else
      results_.push_back(marker_call());
  }

  // Leaves an integer or a flag behind, which would say little of the floats after it.
  void start_afresh() {
    if (!last_type().is_float() || one_in(4)) results_.push_back(variable(real_));
  }

  bool can_end() const { return last_type() == real_ || !last_type().is_float(); }

  MarkerProgram last_result() const { return program_; }

  MarkerProgram hash_of_results() {
    size_t hash = program_.add({Action::constant, integer_type});
    for (const size_t result : results_) {
      const Type type = program_.steps[result].type;
      size_t word = result;
      if (type.is_float()) word = program_.add({Action::recast, integer_type, {result}});
      if (type == flag_type) word = program_.add({Action::select, integer_type, {result, word_of(1), word_of(0)}});
      hash = program_.add({Action::combine, integer_type, {hash, word}});
    }
    return program_;
  }

 private:
  bool one_in(size_t count) { return programs::one_in(random_, count); }
  Type last_type() const { return program_.steps[results_.back()].type; }
  size_t word_of(Encoding bits) { return program_.add({Action::constant, integer_type, {}, bits}); }

  // A value of another width is converted back, so that the program stays at its own.
  const Marker* reader_of(Type type) {
    const bool wants_everyday = type == real_ && one_in(2);
    std::vector<const Marker*> readers;
    for (const Marker* marker : usable_markers()) {
      const std::vector<Type> types = operand_types(*marker);
      const bool stays = type.is_float() && type != real_ ? type_of(marker->signature.result) == real_
                                                          : marker->format.width == real_.width;
      if (stays && std::find(types.begin(), types.end(), type) != types.end() &&
          (!wants_everyday || is_everyday(*marker)))
        readers.push_back(marker);
    }
    return readers.empty() ? nullptr : one_of(random_, readers);
  }

  size_t marker_call() {
    const Marker* marker = reader_of(last_type());
    if (marker == nullptr) return choice();
    const std::vector<Type> types = operand_types(*marker);
    Step step{.action = Action::marker, .type = type_of(marker->signature.result), .marker = marker};
    do step.kept = below(random_, types.size());
    while (types[step.kept] != last_type());
    const bool has_only_constants_beside = one_in(6);
    for (size_t i = 0; i < types.size(); ++i) {
      if (i == step.kept)
        step.inputs.push_back(modified(results_.back()));
      else
        step.inputs.push_back(has_only_constants_beside && types[i] != flag_type ? constant(types[i]) : any(types[i]));
    }
    if (one_in(own_mode_odds_)) step.own_mode = one_of(random_, all_guest_modes());
    // A loop may also start from another value, such as a constant, and meet the last result in every round.
    if (const size_t other = below(random_, types.size()); types[other] == step.type) step.kept = other;
    return add_routed(step, types[step.kept] == step.type);
  }

  // Between the last result and another value, or by the last result between two.
  size_t choice() {
    const bool is_by_last = last_type() == flag_type;
    const Type type = is_by_last ? real_ : last_type();
    const size_t flag = is_by_last ? results_.back() : comparison();
    std::array<size_t, 2> arms{};
    if (is_by_last && one_in(2))
      arms = {constant(type), constant(type)};
    else
      arms = {is_by_last ? any(type) : results_.back(), any(type)};
    if (one_in(2)) std::swap(arms[0], arms[1]);
    if (!one_in(3)) return program_.add({Action::select, type, {flag, arms[0], arms[1]}});
    Step step{.action = Action::copy, .type = type, .inputs = {arms[0], arms[1]}, .guard = flag, .kept = 1};
    step.route = Route::branch;
    step.in_variable = one_in(2);
    return program_.add(step);
  }

  size_t add_routed(Step step, bool can_keep) {
    const size_t pick = below(random_, 16);
    if (pick == 0) step.route = Route::call;
    if (pick == 1 && can_keep) {
      step.route = Route::branch;
      step.guard = comparison();
    }
    if (pick == 2 && can_keep) {
      step.route = Route::loop;
      step.guard = one_in(3) ? word_of(2) : program_.trip_count();
    }
    step.in_variable = one_in(step.route == Route::direct ? 8 : 2);
    return program_.add(step);
  }

  size_t comparison() {
    const Marker& marker = marker_named("amd_cmp_" + real_.format().name());
    return program_.add({.action = Action::marker,
                         .type = flag_type,
                         .inputs = {variable(real_), any(real_), word_of(1 + below(random_, 14))},
                         .marker = &marker});
  }

  size_t any(Type type) {
    if (type == flag_type) return comparison();
    const bool is_constant = type == real_ ? one_in(3) : type.is_float() || !one_in(4);
    const size_t value = is_constant ? constant(type) : variable(type);
    return modified(one_in(8) ? detour(value) : value);
  }

  // An operand, or one of the latest results.
  size_t variable(Type type) {
    const size_t earlier = results_[results_.size() - 1 - below(random_, std::min<size_t>(results_.size(), 4))];
    if (program_.steps[earlier].type == type && one_in(2)) return earlier;
    const size_t operand = program_.add({Action::operand, type, {}, below(random_, slot_of_again + 1)});
    return type == integer_type && one_in(2) ? program_.masked(operand, 15) : operand;
  }

  size_t constant(Type type) {
    constexpr std::array sights{Action::constant, Action::constant, Action::constant,
                                Action::hidden,   Action::hidden,   Action::specialized};
    const Action sight = one_of(random_, sights);
    if (type.is_float()) return program_.add({sight, type, {}, draw_constant(random_, type.format())});
    const int number = one_in(4) ? random_.between(-300, 1023) : random_.between(0, 15);
    return program_.add({sight, type, {}, static_cast<uint32_t>(number)});
  }

  // The same value, by a way that the pass has to follow; or after a loop, perhaps another.
  size_t detour(size_t value) {
    const Type type = program_.steps[value].type;
    Step step{.action = Action::copy, .type = type, .inputs = {value}};
    step.route = one_of(random_, std::array{Route::direct, Route::call, Route::loop});
    step.in_variable = step.route == Route::direct || one_in(2);
    if (step.route == Route::loop) {
      step.inputs.push_back(constant(type));
      if (one_in(2)) std::swap(step.inputs[0], step.inputs[1]);
      step.kept = 1;
      step.guard = program_.trip_count();
    }
    return program_.add(step);
  }

  size_t modified(size_t value) {
    if (!program_.steps[value].type.is_float()) return value;
    if (one_in(8)) value = program_.absolute(value);
    return one_in(6) ? program_.negated(value) : value;
  }

  Generator& random_;
  Type real_;
  size_t own_mode_odds_;
  MarkerProgram program_;
  std::vector<size_t> results_;  // of the steps, without what only leads up to one
};

}  // namespace

MarkerProgram short_program(Generator& random, const Format& format) {
  for (;;) {
    Composer composer(random, format, 16);
    for (int steps = random.between(2, 6); steps > 0; --steps) composer.add_step();
    if (composer.can_end()) return composer.last_result();
  }
}

MarkerProgram long_program(Generator& random) {
  constexpr size_t length = 48;
  Composer composer(random, f32, 4);
  for (size_t i = 0; i < length; ++i) {
    composer.add_step();
    if (one_in(random, 2)) composer.start_afresh();
  }
  return composer.hash_of_results();
}

}  // namespace divscale::judge::programs
