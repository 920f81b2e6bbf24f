// SwiftShader inlines every call and flattens every branch, so only a loop ends one of its blocks. Each value that it
// spills has a stack slot of its own within a block, and it crashes past 512 KiB. Blocks share their slots, so now and
// then a call goes through a loop of one turn, which other drivers remove:
//
//   %r = OpFunctionCall %float %f %x   now calls   float f.in_loop(float x) { do r = f(x); while (false); return r; }
//
// The loop must hold the call, and test its condition last. SwiftShader's optimizer removes any other.
#include <map>

#include "emit/function_writer.h"
#include "graph/purity.h"
#include "passes/passes.h"
#include "spirv/types.h"

namespace divscale::passes {
namespace long_blocks {
namespace {

using spirv::Call;
using spirv::Function;
using spirv::Id;
using spirv::Instruction;
using spirv::Op;

// Lengths count the helpers' instructions once inlined, each of which takes up to about 16 bytes of the frame.
// A shader that leaves half of the frame to its own instructions stays as it is.
constexpr uint64_t longest_unsplit_shader = 16384;
// A driver removes a loop whose call is dead, which merges blocks. So several blocks together must still fit.
constexpr uint64_t block_length = 4096;
// SwiftShader's compile time can double with each branch within a loop.
constexpr uint64_t most_branches_in_loop = 16;

bool takes_a_slot(Instruction instruction) {
  const Op opcode = instruction.opcode();
  return instruction.type() != 0 && opcode != Op::OpFunction && opcode != Op::OpFunctionParameter &&
         opcode != Op::OpFunctionCall && opcode != Op::OpBitcast;
}

// False for derivatives, barriers, subgroup operations and anything else that a surrounding loop might affect.
bool is_plain(const spirv::Module& module, Instruction instruction) {
  using enum spv::Op;
  constexpr std::array opcodes = {OpFunction, OpFunctionParameter, OpFunctionEnd, OpFunctionCall,
                                  OpReturn,   OpReturnValue,       OpVariable,    OpLoad,
                                  OpStore,    OpAccessChain,       OpLabel,       OpPhi,
                                  OpBranch,   OpBranchConditional, OpLine,        OpSelectionMerge,
                                  OpNoLine};
  return std::count(opcodes.begin(), opcodes.end(), instruction.opcode()) != 0 ||
         graph::purity_of(module, instruction) != graph::Purity::None || module.is_debug_info(instruction);
}

// In an invalid module that recurses, some caller comes first.
std::vector<const Function*> callees_first(const spirv::Module& module) {
  std::vector<const Function*> order;
  std::vector<bool> is_met(module.functions().size());
  std::vector<std::pair<const Function*, size_t>> path;  // with the next call of each
  const auto meet = [&](const Function& function) {
    if (!is_met[module.index_of(function)]) path.emplace_back(&function, 0);
    is_met[module.index_of(function)] = true;
  };
  for (const Function& root : module.functions()) {
    for (meet(root); !path.empty();) {
      auto& [function, next] = path.back();
      if (next < function->calls.size()) {
        meet(*module.function(function->calls[next++].callee()));
      } else {
        order.push_back(function);
        path.pop_back();
      }
    }
  }
  return order;
}

class Splitter {
 public:
  explicit Splitter(Context& context)
      : context_(context), module_(context.module()), outlines_(module_.functions().size()) {}

  void run() {
    const std::vector<const Function*> order = callees_first(module_);
    bool is_long = false;
    for (const Function* function : order) is_long |= measure(*function) > longest_unsplit_shader;
    if (!is_long) return;
    for (const Function* function : order) {
      if (!is_helper(function->id)) choose_sites(*function);
    }
    for (const auto& [offset, site] : sites_) redirect(site);
  }

 private:
  // A function with all that it calls.
  struct Outline {
    uint64_t length = 0;
    uint64_t branches = 0;
    bool is_plain = true;
    bool is_called = false;
    bool is_forwardable = false;
    bool is_split = false;
    uint64_t last_block_length = 0;
    Call last_site{};  // the last call that could be wrapped in a loop
    Id in_loop = 0;    // the wrapper that calls this function in a loop
  };

  Outline& outline(Id function) { return outlines_[module_.index_of(*module_.function(function))]; }
  bool is_helper(Id function) const { return context_.callees().of(function).kind == Callee::Kind::Helper; }

  uint64_t measure(const Function& function) {
    Outline& own = outline(function.id);
    own.is_forwardable = is_forwardable(function);
    const bool counts = is_helper(function.id);
    for (const Instruction instruction : function.instructions) {
      if (counts && takes_a_slot(instruction)) ++own.length;
      if (instruction.opcode() == Op::OpBranchConditional) ++own.branches;
      if (counts && instruction.opcode() == Op::OpLoopMerge) own.is_split = true;  // by an earlier step
    }
    // Nested calls can double the counts at each level.
    for (const Call call : function.calls) {
      Outline& callee = outline(call.callee());
      callee.is_called = true;
      own.length = std::min(own.length + callee.length, longest_unsplit_shader + 1);
      own.branches = std::min(own.branches + callee.branches, most_branches_in_loop + 1);
    }
    return own.length;
  }

  void choose_sites(const Function& function) {
    Outline& own = outline(function.id);
    own.is_plain = own.is_called && function.has_body && own.branches <= most_branches_in_loop;
    for (const Instruction instruction : function.instructions) {
      own.is_plain = own.is_plain && is_plain(module_, instruction);
      if (const auto call = instruction.as<Call>()) follow(call, own);
      if (never_repeats(module_, instruction.as<spirv::Branch>())) end_block(own, 0);
    }
  }

  void follow(Call call, Outline& caller) {
    Outline& callee = outline(call.callee());
    caller.is_plain &= callee.is_plain;
    if (callee.is_split) return end_block(caller, callee.last_block_length);
    caller.last_block_length += callee.length;
    // Prefer wrapping this call to wrapping one inside the callee, which would add a loop to every call of the callee.
    const Call site = callee.length != 0 && callee.is_plain && callee.is_forwardable ? call : callee.last_site;
    if (!site) return;
    caller.last_site = site;
    if (caller.last_block_length < block_length) return;
    sites_.emplace(module_.offset(site), site);
    if (site != call) end_block(callee, 0);
    end_block(caller, 0);
  }

  static void end_block(Outline& function, uint64_t next_length) {
    function.is_split = true;
    function.last_block_length = next_length;
  }

  // Parameters of other types may need decorations.
  bool is_forwardable(const Function& function) const {
    const std::span<const Id> types = module_.type_of(function).parameters();
    return std::all_of(types.begin(), types.end(),
                       [&](Id type) { return shape_of(module_, type).kind != spirv::Shape::Kind::Other; });
  }

  void redirect(Call site) {
    Id& in_loop = outline(site.callee()).in_loop;
    if (in_loop == 0) in_loop = write_in_loop(*module_.function(site.callee()));
    spirv::Words call;
    spirv::append(call, Op::OpFunctionCall, {site.type(), site.result(), in_loop}, site.arguments());
    context_.editor().replace(site, call);
  }

  Id write_in_loop(const Function& callee) {
    spirv::Editor& editor = context_.editor();
    const spirv::FunctionType type = module_.type_of(callee);
    const Id id = editor.new_id();
    const Id header = editor.new_id();
    const Id body = editor.new_id();
    const Id latch = editor.new_id();
    const Id merge = editor.new_id();
    const Id never = editor.declare_constant(Op::OpConstantFalse, editor.bool_type(), {});

    emit::FunctionWriter out(editor, id, type.return_type(), type.parameters());
    const auto go_on_in = [&](Id label) {
      out.statement(Op::OpBranch, {label});
      out.statement(Op::OpLabel, {label});
    };
    go_on_in(header);
    out.statement(Op::OpLoopMerge, {merge, latch, spirv::word(spv::LoopControlMask::MaskNone)});
    go_on_in(body);
    const Id result = out.value(Op::OpFunctionCall, type.return_type(), {callee.id}, out.parameters());
    go_on_in(latch);
    out.statement(Op::OpBranchConditional, {never, header, merge});
    out.statement(Op::OpLabel, {merge});
    out.finish(module_.definition(type.return_type()).opcode() == Op::OpTypeVoid ? 0 : result);
    if (is_helper(callee.id)) name_after(id, callee.id);
    return id;
  }

  // A later step reads from the start of a helper's name what it computes.
  void name_after(Id id, Id helper) {
    for (const spirv::Name named : module_.section(spirv::Section::Names).only<spirv::Name>()) {
      if (named.target() == helper && named.name().starts_with(ops::helper_prefix))
        return context_.editor().set_name(id, named.name().string().substr(0, longest_name) + ".in_loop");
    }
  }

  static constexpr size_t longest_name = 1024;  // so that the instruction's length cannot overflow

  Context& context_;
  const spirv::Module& module_;
  std::vector<Outline> outlines_;   // by function
  std::map<uint32_t, Call> sites_;  // by offset
};

}  // namespace
}  // namespace long_blocks

MaybeFailure split_long_blocks(Context& context) {
  // A loop would hide a division's steps from fusion, and the step that lowers the markers ends with this pass too.
  if (context.callees().markers().empty()) long_blocks::Splitter(context).run();
  return {};
}

}  // namespace divscale::passes
