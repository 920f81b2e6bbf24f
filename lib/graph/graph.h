#pragma once
#include "graph/common.h"

namespace divscale::graph {

using NodeIndex = uint32_t;  // 0 stands for none
using SiteIndex = uint32_t;  // 0 stands for none
using BlockIndex = uint32_t;

// A value is a run of words: one for each component, or two, low first, for a 64-bit one. Types play no part, so a
// bitcast is a copy.
enum class Kind : uint8_t {
  Opaque,          // whatever the analysis does not model; its operands are all that it mentions
  Overwritten,     // a variable, after something that may have written to it: (what it held, ...)
  Constant,        // data: the first of its words in Graph::constants
  Lane,            // SubgroupLocalInvocationId
  Address,         // of a variable that Memory follows: (base, indices...)
  Copy,            // (value)
  Load,            // (the Store or Phi that reaches it, address)
  Store,           // (value, address)
  Extract,         // (whole); data: the first word
  Insert,          // (whole, part); data: the first word
  ExtractDynamic,  // (whole, index)
  Select,          // (condition, if true, if false)
  Phi,             // (values...)
  Negate,          // (value); data: the float width
  Abs,             // (value); data: the float width
  Ballot,          // (predicate)
  Operator,        // any other function of this lane's operands alone, a helper too; data: see Node::opcode
  Operation,       // a marker, or a scalar operation with the Arithmetic trait; data: see Node::operation
  Branch,          // (condition or selector)
};

struct Node {
  enum Flag : uint8_t {
    Root = 1,          // has an effect, or may have
    Hazard = 2,        // needs the right operands whenever it runs, used or not
    Native = 4,        // left to the device: arithmetic, a sign change, or the packing of a double
    InMemory = 8,      // a Phi or Select that merges what a variable holds
    Gated = 16,        // a Select that stands for a phi, and whose condition is a branch's
    Repeatable = 32,   // equal operands give equal bits
    MeetsMarker = 64,  // a call that is not followed and may reach a marker, or a variable shared with it
    Outlives = 128,    // a Store to a variable that outlives its site
  };

  Kind kind = Kind::Opaque;
  uint8_t flags = 0;
  uint16_t words = 0;
  uint32_t data = 0;
  uint32_t first_operand = 0;
  uint32_t offset = 0;  // of its instruction in the module; 0 without one
  BlockIndex block = 0;
  SiteIndex site = 0;

  bool has(unsigned flag) const { return (flags & flag) != 0; }

  // Packs `data` for an Operator or an Operation. The width is that of the result's components, or the marker's.
  static uint32_t pack(Op opcode, unsigned width) { return width << 24 | spirv::word(opcode); }
  static uint32_t pack(Operation operation, unsigned width) { return width << 24 | operation.index; }
  unsigned width() const { return data >> 24; }
  Op opcode() const { return kind == Kind::Operator ? static_cast<Op>(data & 0xffff) : Op::OpNop; }
  Operation operation() const { return {static_cast<uint8_t>(data)}; }
  bool is(Operation wanted) const { return kind == Kind::Operation && operation() == wanted; }
  bool is_sum() const { return kind == Kind::Operator && has(Native); }
  bool is_arithmetic() const {
    if (kind != Kind::Operation) return is_sum();
    return operation()->has(ops::Arithmetic) || operation()->yields == ops::Yields::Sum;
  }
  bool changes_sign() const { return kind == Kind::Negate || kind == Kind::Abs; }
};

// A node, or the negation of a boolean one.
class Literal {
 public:
  Literal() = default;
  explicit Literal(NodeIndex node) : code_(node << 1) {}

  explicit operator bool() const { return node() != 0; }
  bool operator==(const Literal&) const = default;

  NodeIndex node() const { return code_ >> 1; }
  bool is_negated() const { return (code_ & 1) != 0; }
  Literal negated(bool negate = true) const {
    Literal other = *this;
    other.code_ ^= static_cast<uint32_t>(negate);
    return other;
  }
  uint32_t code() const { return code_; }

 private:
  uint32_t code_ = 0;
};

// One instruction of the function itself: the unit that is kept, replaced or removed. The nodes of a call that was
// read in place all belong to the call's site.
struct Site {
  uint32_t offset = 0;
  NodeIndex first_node = 0;
};

struct Edge {
  BlockIndex from = 0;
  BlockIndex to = 0;
  Literal condition;  // none unless the branch has two targets
};

// A call read in place that may do nothing but forward to an operation.
struct InlinedCall {
  SiteIndex site = 0;
  NodeIndex first_argument = 0;  // one node for each argument's value follows
  NodeIndex result = 0;
};

// The values of one function and of the small functions that it calls, in SSA form with variables included.
class Graph {
 public:
  explicit Graph(const spirv::Module& module) : module_(module) {}

  // Empties the graph and keeps its storage.
  void reset(size_t expected_nodes) {
    nodes_.assign(1, Node{});
    nodes_.reserve(expected_nodes);
    operands_.clear();
    operands_.reserve(2 * expected_nodes);
    sites.assign(1, Site{});
    edges.clear();
    block_count = 1;
    constants.clear();
    phi_sources.clear();
    phis.clear();
    markers.clear();
    inlined_calls.clear();
  }

  NodeIndex size() const { return static_cast<NodeIndex>(nodes_.size()); }
  Node& operator[](NodeIndex index) { return nodes_[index]; }
  const Node& operator[](NodeIndex index) const { return nodes_[index]; }

  NodeIndex add(Node node, std::span<const NodeIndex> operands = {}) {
    node.first_operand = static_cast<uint32_t>(operands_.size());
    for (const NodeIndex operand : operands) operands_.push_back(operand);
    nodes_.push_back(node);
    return size() - 1;
  }

  std::span<const NodeIndex> operands(NodeIndex index) const {
    const size_t end = index + 1 < size() ? nodes_[index + 1].first_operand : operands_.size();
    return {operands_.data() + nodes_[index].first_operand, operands_.data() + end};
  }
  NodeIndex operand(NodeIndex index, size_t position) const {
    const std::span<const NodeIndex> all = operands(index);
    return position < all.size() ? all[position] : 0;
  }
  void set_operand(NodeIndex index, size_t position, NodeIndex operand) {
    operands_[nodes_[index].first_operand + position] = operand;
  }

  // Calls visit(node) for each node of a site.
  template <typename Visit>
  void for_each_in_site(SiteIndex site, Visit visit) const {
    const NodeIndex end = site + 1 < sites.size() ? sites[site + 1].first_node : sites_end;
    for (NodeIndex index = sites[site].first_node; index < end; ++index) {
      if (nodes_[index].site == site) visit(index);
    }
  }

  const spirv::Module& module() const { return module_; }
  Instruction instruction_at(uint32_t offset) const {
    return offset != 0 ? Instruction(&module_.words()[offset]) : Instruction();
  }
  Instruction instruction(NodeIndex index) const { return instruction_at(nodes_[index].offset); }
  Instruction site_instruction(NodeIndex index) const { return instruction_at(sites[nodes_[index].site].offset); }
  bool is_inlined(NodeIndex index) const { return instruction(index) != site_instruction(index); }

  // After number_values: the one node that stands for all with this value.
  Literal literal(NodeIndex index) const { return numbers[index]; }
  Literal literal(Literal raw) const { return numbers[raw.node()].negated(raw.is_negated()); }
  NodeIndex canonical(NodeIndex index) const { return numbers[index].is_negated() ? index : numbers[index].node(); }

  std::optional<Word> scalar_constant(NodeIndex index) const {
    const Node& node = nodes_[index];
    return node.kind == Kind::Constant && node.words == 1 ? std::optional(constants[node.data]) : std::nullopt;
  }

  std::vector<Site> sites;
  NodeIndex sites_end = 0;
  std::vector<Edge> edges;
  BlockIndex block_count = 0;
  std::vector<Word> constants;
  std::vector<NodeIndex> phis;          // those that are instructions, or the results of calls
  std::vector<BlockIndex> phi_sources;  // from such a phi's data on: where each operand comes from
  std::vector<NodeIndex> markers;
  std::vector<InlinedCall> inlined_calls;  // by site
  std::vector<Literal> numbers;

 private:
  const spirv::Module& module_;
  std::vector<Node> nodes_;
  std::vector<NodeIndex> operands_;
};

}  // namespace divscale::graph
