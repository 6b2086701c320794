#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "engine/agents/confidence.hpp"
#include "engine/agents/playout.hpp"

namespace plyscale {

/// One thread's UCT tree (Kocsis and Szepesvári 2006). Nodes live in one array that is reused from
/// move to move, with each node's children side by side.
template <Game G>
class alignas(64) UctTree {
 public:
  using State = typename G::State;

  /// Scores are for the seat that made `move`.
  struct Node {
    double total = 0;
    float mean = 0;
    float spread = 0;  ///< 1 / sqrt(visits).
    std::uint32_t visits = 0;
    std::uint32_t first_child = 0;
    std::uint32_t children = 0;  ///< 0 until the node is expanded.
    std::uint32_t tried = 0;     ///< The children that have been visited, which come first.
    typename G::Move move{};
  };

  UctTree(const G& game, float exploration, std::size_t bytes)
      : game_(game), exploration_(exploration), most_nodes_(bytes / sizeof(Node)) {}

  void restart(const State& root, std::uint64_t seed) {
    random_ = Random(seed);
    nodes_.assign(1, {});
    expand(0, game_.moves(root));
  }

  /// Descends to a new node, plays a random game from there, and credits the path.
  void simulate(State state) {
    path_.clear();
    for (std::uint32_t at = 0; !game_.over(state) && can_descend(at, state);) {
      at = select(nodes_[at]);
      path_.push_back({at, game_.mover(state)});
      state = game_.after(state, nodes_[at].move);
      if (nodes_[at].visits == 0) break;
    }
    const State end = playout(game_, std::move(state), random_);
    ++nodes_.front().visits;
    for (const auto [at, seat] : path_) {
      Node& node = nodes_[at];
      node.total += game_.score(end, seat);
      node.spread = confidence_.inverse_sqrt(++node.visits);
      node.mean = static_cast<float>(node.total) * node.spread * node.spread;
    }
  }

  /// The root's children that have been visited, in no particular order.
  std::span<const Node> tried_moves() const { return {&nodes_[1], nodes_.front().tried}; }

 private:
  struct Step {
    std::uint32_t node;
    int seat;
  };

  /// A full tree stops growing, and its leaves go on collecting playouts.
  bool can_descend(std::uint32_t at, const State& state) {
    if (nodes_[at].children > 0) return true;
    const auto moves = game_.moves(state);
    if (nodes_.size() + moves.size() > most_nodes_) return false;
    expand(at, moves);
    return true;
  }

  void expand(std::uint32_t at, const auto& moves) {
    nodes_[at].first_child = static_cast<std::uint32_t>(nodes_.size());
    nodes_[at].children = moves.size();
    for (int i = 0; i < moves.size(); ++i) nodes_.emplace_back().move = moves[i];
  }

  /// An untried child at random; once there is none, the highest upper confidence bound.
  std::uint32_t select(Node& parent) {
    Node* const child = &nodes_[parent.first_child];
    if (parent.tried < parent.children) {
      const int untried = static_cast<int>(parent.children - parent.tried);
      std::swap(child[parent.tried].move, child[parent.tried + random_.below(untried)].move);
      return parent.first_child + parent.tried++;
    }
    const float weight = exploration_ * confidence_.sqrt_log(parent.visits);
    std::uint32_t best = 0;
    float best_bound = -1;
    for (std::uint32_t i = 0; i < parent.children; ++i) {
      const float bound = child[i].mean + weight * child[i].spread;
      best = bound > best_bound ? i : best;
      best_bound = std::max(bound, best_bound);
    }
    return parent.first_child + best;
  }

  const G& game_;
  const Confidence& confidence_ = Confidence::table();
  float exploration_;
  std::size_t most_nodes_;
  Random random_{0};
  std::vector<Node> nodes_;
  std::vector<Step> path_;
};

}  // namespace plyscale
