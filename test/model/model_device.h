// A device of f32 alone that runs a probe's jobs on the host. It is right but for the fault that a test gives it.
#pragma once

#include <array>
#include <functional>
#include <optional>

#include "divscale/divscale.hpp"

namespace divscale::model {

// clang-format off
enum class Arithmetic : uint8_t {
  Add, Subtract, Multiply, Fma, Divide, InverseSqrt, Min, Max, Less, Equal, Floor, Ceil, Trunc, RoundEven,
  ToSigned, ToUnsigned, FromSigned, FromUnsigned, Sqrt, Exp2, Log2, Sin, Cos, Pack, Unpack,
};
// clang-format on

// A value, with what a driver's compiler knows of it.
struct Value {
  std::array<uint32_t, 2> words{};
  uint32_t id = 0;  // of the instruction that made the bits
  bool is_constant = false;
  std::optional<std::array<float, 2>> factors{};  // of a product

  float number() const;
};

struct Site {
  Arithmetic arithmetic;
  std::array<const Value*, 3> operands;
  divscale_stage stage;
  bool declares_rte;

  float operator[](size_t i) const { return operands.at(i)->number(); }
  bool is(std::initializer_list<Arithmetic> any) const;
};

// Where a result that rounds up to the smallest normal is judged to be too small.
enum class Boundary : uint8_t { AsAmd, AfterRounding, BeforeRounding };

struct Hardware {
  bool flushes_operands = false;
  bool flushes_results = false;
  Boundary boundary = Boundary::AsAmd;

  uint32_t operator()(const Site& site) const;
};

inline constexpr Hardware keeping;
inline constexpr Hardware flushing{true, true};

using Device = std::function<uint32_t(const Site&)>;

// Whether the device's compiler proves that the opaque zero is one, and so sees every operand as it is.
enum class Compiler : uint8_t { Usual, SeesThroughZero };

// Binding 1 afterwards.
std::vector<uint32_t> run_job(const Device& device, const divscale_job& job, Compiler compiler = Compiler::Usual);

// Runs the probe to its end.
Profile profile_of(const Device& device, Probe& probe, Compiler compiler = Compiler::Usual);

}  // namespace divscale::model
