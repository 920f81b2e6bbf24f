#pragma once

#include <memory>

#include "ops/callees.h"
#include "ops/decode.h"
#include "passes/options.h"
#include "passes/report.h"
#include "spirv/editor.h"
#include "spirv/locations.h"

namespace divscale::passes {

class Choices;
class Helpers;
class Modes;

using ops::Argument;
using ops::Callee;
using ops::Callees;
using ops::Method;
using ops::Variant;

// What one pass over one module works with. Each part is built when first asked for, so that a module with nothing to
// change costs little more than its parsing.
class Context {
 public:
  Context(const spirv::Module& module, const Callees& callees, const Options& options, Report& report);
  ~Context();
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;

  const spirv::Module& module() const { return editor_.module(); }
  const Callees& callees() const { return callees_; }
  const Options& options() const { return options_; }
  Report& report() { return report_; }
  spirv::Editor& editor() { return editor_; }
  Modes& modes();
  Choices& choices();
  Helpers& helpers();

  // The modes that a function's own instructions run under, from the options or else the entry points that reach it.
  ModeSet modes_in(const spirv::Function& function, unsigned width);

  // The modes of a marker that `caller` calls. Warns if the marker ignores the module's RoundingModeRTZ.
  ModeSet modes_of(const Callee& marker, const spirv::Function& caller);

  // Whether the module has the capability for floats of this width. Without it, recipes compute on words.
  bool has_floats(unsigned width) const;

  // Records a finding, with the instruction's id and source line.
  void add_finding(divscale_finding_kind kind, spirv::Instruction instruction, std::string reason, std::string remedy);

  // Completes the report, after the pass.
  void close_account();

 private:
  const Callees& callees_;
  const Options& options_;
  Report& report_;
  spirv::Editor editor_;
  std::unique_ptr<Modes> modes_;
  std::unique_ptr<Choices> choices_;
  std::unique_ptr<Helpers> helpers_;
  std::optional<spirv::Locations> locations_;
};

}  // namespace divscale::passes
