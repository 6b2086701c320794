#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/agents/mcts/node.hpp"
#include "engine/agents/mcts/policy.hpp"
#include "engine/base/arena.hpp"

namespace plyscale::mcts {

/// What the trees know of one move at the root.
struct RootMove {
  std::int64_t visits = 0;
  double total = 0;
  std::optional<float> proven;
};

/// A way to the end of a game of one seat.
struct Solution {
  float score = -1;
  std::vector<int> places;
};

/// One simulation, from its first choice until it is credited.
struct Simulation {
  /// One seat's choice on the way down.
  struct Step {
    Node* node;
    const Bandit* bandit;
    Arm* arm;
  };

  std::vector<Step> steps;
  Trajectory trajectory;
  std::size_t moves_in_tree = 0;  ///< Of the trajectory's.
  Node* leaf = nullptr;           ///< Null if the path leads out of a full tree.
  bool was_known = false;         ///< The leaf had a result, so it needs no playout.
  bool is_over = false;           ///< At the leaf, as its playout found.
  std::vector<float> scores;      ///< By seat.
};

/// Calls `visit` with each seat that has several moves, or else with the first that has one.
void for_each_decider(std::span<const std::uint64_t> move_counts, int seats, const auto& visit) {
  const auto counts = move_counts.first(seats);
  if (std::ranges::max(counts) == 1)
    return visit(static_cast<int>(std::ranges::find(counts, 1) - counts.begin()));
  for (int seat = 0; seat < seats; ++seat) {
    if (counts[seat] > 1) visit(seat);
  }
}

/// A UCT tree (Kocsis and Szepesvári 2006), for any number of seats, which may move at once. A
/// simulation adds one node, whose moves are listed on its second visit. It draws the moves of
/// chance afresh, and each leads to a node of its own.
///
/// Several simulations may be under way. Until one is backed up, its path counts as a loss,
/// or in a Batch only as visited.
class alignas(64) Tree {
 public:
  /// What a node is made from.
  struct Moves {
    std::span<const std::uint64_t> counts;  ///< By seat, and then for chance.
    std::span<const MoveKey> keys;          ///< Of all the moves that have an arm, if needed.
    Snapshot snapshot;
  };

  Tree(const Spec& agent, const Position& any, int threads);
  Tree(const Tree&) = delete;
  Tree& operator=(const Tree&) = delete;

  void restart(const Moves& root_moves);

  /// Begins a simulation, and descends to a node that has no moves yet or whose result is known.
  /// Tells whether that should be expanded. If not, the simulation has its leaf.
  bool descend(Simulation& simulation, Dice& dice);

  /// Expands the simulation's node, unless another has, and goes one ply further to its leaf.
  void expand_and_step(Simulation& simulation, const Moves& moves, Dice& dice);

  void back_up(const Simulation& simulation);

  // The parts of that, for a Batch.

  Node& root() { return root_; }
  float exploration() const { return selection_.exploration; }

  /// Where the arm of a first bandit leads, if the other moves hash to `others`. Null if that is
  /// outside a full tree.
  Node* child_of(Arm& arm, std::uint64_t others);

  /// Keeps a leaf's number of moves by seat, or its scores if it has none.
  void describe_leaf(Node& leaf, std::span<const std::uint64_t> counts,
                     std::span<const float> scores);

  /// Expands a leaf that has been described, if there is room. Tells whether the node has moves.
  bool expand_from_counts(Node& node) {
    if (node.bandits.empty() && !node.snapshot.empty() && has_room()) expand(node, {node.snapshot});
    return !node.bandits.empty();
  }

  /// Credits one ply of `count` simulations. A proof may change the `totals` that they pass
  /// upwards.
  void credit(std::span<const Simulation::Step> ply, std::span<float> totals, int count);
  void credit_root(std::span<const float> totals);

  /// Whether more simulations could not change the move.
  bool is_settled() const {
    return root_.result != nullptr || root_.all_proven || best_line_.score == 1;
  }

  std::int64_t simulations() const { return root_.visits - 1; }

  /// `moves` has an entry for each of the seat's moves.
  void add_root_moves(int seat, std::span<RootMove> moves) const;

  /// Only in a game of one seat, without chance.
  const Solution& best_line() const { return best_line_; }

 private:
  Node* step_from(Node& node, Simulation& simulation, Dice& dice);
  void expand(Node& node, const Moves& moves);
  void credit_as_first(const Simulation& simulation);
  const float* back_up_proof(const Simulation::Step& step, const float* scores) const;

  template <class T>
  std::span<T> take(std::size_t count);
  template <class T>
  std::span<const T> keep(std::span<const T> values);
  bool has_room() const { return bytes_ < most_bytes_; }

  int seats_;
  int ply_width_;
  Selection selection_;
  bool solves_;
  bool has_keys_;

  std::size_t most_bytes_;
  std::size_t bytes_ = 0;
  memory::Arena arena_;
  Node root_;
  std::vector<double> root_totals_;  ///< By seat.
  Solution best_line_;

  std::uint32_t backed_up_ = 0;
  std::vector<std::uint32_t> last_made_;  ///< By key: the last simulation that made the move.
};

}  // namespace plyscale::mcts
