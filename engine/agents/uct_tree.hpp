#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <stop_token>
#include <utility>
#include <vector>

#include "engine/agents/confidence.hpp"
#include "engine/agents/evaluation.hpp"
#include "engine/agents/uct_node.hpp"
#include "engine/base/arena.hpp"

namespace plyscale {

/// One thread's means of growing a UCT tree (Kocsis and Szepesvári 2006), and the nodes that it has
/// made. A node's children are made on its second visit, so that a leaf costs only its own place.
template <Game G>
class alignas(64) UctTree {
 public:
  using State = typename G::State;
  using Node = searches::UctNode<typename G::Move>;

  /// From a node to one of its children.
  struct Step {
    Node* parent;
    int place;
    int seat;
    float weight;  ///< Of exploration, in the parent's next choice.

    Node& child() const { return parent->children[place]; }
  };

  UctTree(const G& game, float exploration, std::size_t bytes)
      : game_(game), exploration_(exploration), most_nodes_(bytes / node_bytes()) {}

  void restart(const State& root, std::uint64_t seed) {
    join(*this, seed);
    root_ = {.visits = 1};
    expand(root_, game_.moves(root));
    root_moves_.resize(root_.child_count);
    std::iota(root_moves_.begin(), root_moves_.end(), 0);
  }

  /// From now on it grows the tree of `owner`, which has been restarted.
  void join(UctTree& owner, std::uint64_t seed) {
    owner_ = &owner;
    dice_ = Dice(seed);
    arena_.clear();
    nodes_.clear();
  }

  Node& root() { return owner_->root_; }

  void simulate(State state, const std::stop_token& stop) {
    simulate_from(root(), std::move(state), stop);
  }

  /// Descends from `top`, which is at `state`, to a new node, plays a random game from there, and
  /// credits the path below `top`. Gives the end of that game.
  ///
  /// Each node's next choice is made as soon as it is credited. The choices along a path then do
  /// not wait for each other, and the next descent only follows them.
  State simulate_from(Node& top, State state, const std::stop_token& stop) {
    Dice dice = dice_;
    path_.clear();
    descend(top, state, dice);
    dice_ = dice;
    state = playout(game_, std::move(state), dice_, stop);
    for (const Step& step : path_) credit(step, game_.score(state, step.seat));
    for (const Step& step : path_) {
      if (step.parent->has_tried_all()) choose_next(*step.parent, step.weight);
    }
    return state;
  }

  // The parts of a simulation, for a batch and for the top of a shared tree.

  int best_child(const Node& node) const {
    return searches::highest_bound(node.means(), static_cast<int>(node.child_count),
                                   weight_at(node));
  }

  int untried_child(Node& parent) { return untried_child(parent, dice_); }

  /// A full tree stops growing, and its leaves go on collecting playouts.
  bool try_to_expand(Node& node, const State& state) {
    if (node.visits != 1 || game_.over(state)) return false;
    const auto moves = game_.moves(state);
    if (nodes_.used() + searches::count_or_refuse(moves) > most_nodes_) return false;
    expand(node, moves);
    return true;
  }

  /// Adds to the child's total, and brings its mean and spread up to date with that and its visits.
  void credit(const Step& step, double score) const {
    Node& child = step.child();
    const float spread = confidence_.inverse_sqrt(child.visits);
    child.total += score;
    step.parent->spreads()[step.place] = spread;
    step.parent->means()[step.place] = static_cast<float>(child.total) * spread * spread;
  }

  /// Calls `visit(move, visits, total score)`, where `move` is a place among the root's moves.
  template <class Visit>
  void for_each_root_move(Visit&& visit) const {
    for (std::uint32_t i = 0; i < root_.child_count; ++i) {
      visit(root_moves_[i], root_.children[i].visits, root_.children[i].total);
    }
  }

 private:
  static constexpr std::size_t bytes_per_child = sizeof(Node) + Node::bytes_per_child;

  /// Through Position a node counts as it would in the game's own tree, so that both fill up alike.
  std::size_t node_bytes() const {
    std::size_t move = sizeof(typename G::Move);
    if constexpr (evaluations::ViewsPositions<G>) move = game_.viewed_traits().move_bytes;
    return 32 + (move == 1 ? 0 : (move + 7) / 8 * 8);
  }

  float weight_at(const Node& node) const {
    return exploration_ * confidence_.sqrt_log(node.visits);
  }

  static void choose_next(Node& node, float weight) {
    node.best = static_cast<decltype(node.best)>(
        searches::highest_bound(node.means(), static_cast<int>(node.child_count), weight));
  }

  /// Adds the steps to `path_`, and counts the visits at once.
  [[gnu::always_inline]] void descend(Node& top, State& state, Dice& dice) {
    Node* node = &top;
    const auto step_to = [&](int place) {
      ++node->visits;
      path_.push_back({node, place, game_.mover(state), weight_at(*node)});
      node = &node->children[place];
      state = game_.after(state, node->move);
    };
    while (node->has_tried_all()) {
      __builtin_prefetch(node->means());
      step_to(node->best);
    }
    if (node->child_count > 0 || try_to_expand(*node, state)) step_to(untried_child(*node, dice));
    ++node->visits;
  }

  void expand(Node& node, const auto& moves) {
    const std::size_t count = length_of(moves);
    nodes_.add(count);
    node.children = reinterpret_cast<Node*>(arena_.take(count * bytes_per_child) +
                                            count * Node::bytes_per_child);
    node.child_count = static_cast<decltype(node.child_count)>(count);
    Node* next = node.children;
    visit_moves(moves, [&](const auto& move) { new (next++) Node{.move = move}; });
  }

  int untried_child(Node& parent, Dice& dice) {
    const int next = static_cast<int>(parent.visits) - 1;
    const int drawn = next + dice.below(static_cast<int>(parent.child_count) - next);
    std::swap(parent.children[next].move, parent.children[drawn].move);
    if (&parent == &root()) std::swap(owner_->root_moves_[next], owner_->root_moves_[drawn]);
    return next;
  }

  const G& game_;
  const Confidence& confidence_ = Confidence::table();
  float exploration_;
  Dice dice_{0};
  UctTree* owner_ = nullptr;
  Node root_;
  std::size_t most_nodes_;
  searches::NodeCount nodes_;
  memory::Arena arena_;
  std::vector<int> root_moves_;  ///< By child.
  std::vector<Step> path_;
};

}  // namespace plyscale
