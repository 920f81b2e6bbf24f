#pragma once

#include "emit/host_program.h"
#include "ops/variant.h"

namespace divscale::ops {

// The same operation and mode, in code that the host can run.
Variant for_host(Variant variant);

// An exact operation under one mode, ready to run on the host.
class Evaluator {
 public:
  // Each evaluator is compiled once and shared by all threads until the program ends. The variant must have a single
  // mode; its method and operand facts are ignored. Returns null if the host cannot run it.
  static const Evaluator* of(Variant variant);

  size_t arity() const { return variant_.operation->arity(); }

  // Bits above an operand's width are ignored. A flag operand is true if it is nonzero.
  uint64_t operator()(const uint64_t* operands) const;

 private:
  Evaluator(const Variant& variant, emit::HostProgram program) : variant_(variant), program_(std::move(program)) {}

  Variant variant_;
  emit::HostProgram program_;
  const Evaluator* next_ = nullptr;  // of the same operation
};

// The result of an exact variant. None where entry points that share the code would get different ones.
std::optional<uint64_t> evaluate(Variant variant, const uint64_t* operands);

}  // namespace divscale::ops
