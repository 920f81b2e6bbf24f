#pragma once

#include <deque>
#include <functional>
#include <unordered_set>

#include "facts/transfer.h"
#include "graph/lane_view.h"

namespace divscale::facts {

using graph::NodeIndex;

// What holds at an instruction: in every component, and at every call of its function.
struct Site {
  Operands operands;
  std::optional<uint64_t> result;  // if it is a constant
  bool shows_nan = true;           // a use may see the bits of a NaN that it gives
};

// By result id. Nothing is known at an instruction that was not analysed.
class Sites {
 public:
  const Site& operator[](spirv::Instruction instruction) const {
    return sites_[instruction.result() < indices_.size() ? indices_[instruction.result()] : 0];
  }
  void add(spirv::Instruction instruction, const Site& found);

 private:
  std::vector<uint32_t> indices_;
  std::deque<Site> sites_ = {Site()};
};

// Finds the facts at some nodes of a graph. It goes back from them to all the values that they depend on, makes a cell
// for each, and fills the cells in from their inputs. A loop starts from what enters it, and goes round until no cell
// changes.
class Analysis {
 public:
  // Returns the variant that will replace a marker's call or a shader's instruction, or none if it stays as it is.
  using Replacement = std::function<std::optional<ops::Variant>(NodeIndex node, ops::Variant decoded)>;

  Analysis(const graph::Graph& graph, const ops::Callees& callees, Replacement replacement);

  // `seen_nans` is from find_seen_nans, or empty for all.
  void run(std::span<const NodeIndex> nodes, Sites& sites, const std::vector<bool>& seen_nans = {});

 private:
  // Where a value lies in the graph. Only a double has a low word, which may be in another node.
  struct Place {
    NodeIndex node = 0;
    uint32_t word = 0;
    NodeIndex low_node = 0;
    uint32_t low_word = 0;
    uint8_t width = 0;  // 0 for the whole result of an operation, or one component of it
    uint8_t shift = 0;  // of a half in its word

    bool operator==(const Place&) const = default;
  };

  // Some bits of a cell: (cell >> shift & keep) ^ flip.
  struct Input {
    uint32_t cell = 0;
    uint8_t width = 32;
    uint8_t shift = 0;
    uint64_t keep = ~uint64_t{0};
    uint64_t flip = 0;
  };

  enum class Rule : uint8_t {
    Fixed,
    Join,
    Or,        // a bitwise OR of two halves; known only if one is zero
    Marker,    // as Helper, but constant operands are folded
    Helper,    // the facts of the variant's result
    Replaced,  // as Own if no subnormal can occur, since it may then be kept; else as Helper
    Own,       // an instruction of the shader's that is kept
  };

  struct Cell {
    Place place;
    uint8_t width = 0;
    Rule rule = Rule::Join;
    enum class State : uint8_t { New, Open, Done } state = State::New;
    uint8_t changes = 0;
    uint32_t variant = 0;
    uint32_t first_input = 0;
    uint32_t input_count = 0;
    std::optional<Facts> facts = {};  // none until an input has some
  };

  // places.cpp: which cells there are, and what goes into each.
  Input locate(NodeIndex node, uint32_t word, unsigned width, unsigned shift = 0);
  Input locate_double(graph::Value words);
  Input input_at(const Place& place);
  Input fixed(const Facts& facts, unsigned width);
  uint32_t cell_at(const Place& place);
  bool is_from_host(NodeIndex node) const;
  bool mixes_in_host_data(NodeIndex node);
  bool are_parallel(NodeIndex high, NodeIndex low) const;
  std::optional<ops::Variant> decode(NodeIndex node) const;
  void add_inputs(uint32_t index);
  void add_alternatives(const Place& place);
  void add_parts_of_word(const Place& place);
  void add_operands(uint32_t index);

  // analysis.cpp: computing the cells' facts.
  std::optional<Facts> read(const Input& input) const;
  bool read_operands(const Cell& cell, Operands& operands) const;
  std::optional<Facts> compute(const Cell& cell) const;
  static bool raise(Cell& cell, const std::optional<Facts>& found);
  void visit(uint32_t root);
  void settle();

  const graph::Graph& graph_;
  const ops::Callees& callees_;
  Replacement replacement_;
  std::unordered_set<spirv::Id> read_only_;  // variables, and the types of blocks
  graph::LaneView lanes_{graph_};
  std::vector<Cell> cells_;  // the first is zero, and the second is unknown
  std::vector<Input> inputs_;
  std::vector<ops::Variant> variants_;
  std::array<uint32_t, ops::operations.size()> last_variants_{};
  std::vector<uint32_t> by_node_;  // the cells of most operations, which are too many to hash
  graph::IndexSet by_place_;
  std::vector<uint32_t> changed_;  // cells whose users have yet to see their facts
  std::vector<std::pair<uint32_t, uint32_t>> path_;
};

}  // namespace divscale::facts
