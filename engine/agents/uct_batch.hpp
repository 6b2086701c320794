#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <stop_token>
#include <vector>

#include "engine/agents/simulations.hpp"
#include "engine/agents/uct_tree.hpp"
#include "engine/base/spin_lock.hpp"

namespace plyscale::searches {

/// One thread's batches in plain UCT. Their simulations are picked at once, in groups as
/// `group_for` explains, and are then played out in the game's lanes, if it has any.
template <Game G>
class UctBatch {
 public:
  using State = typename G::State;

  /// `lock` is that of a shared tree.
  UctBatch(const G& game, UctTree<G>& tree, std::uint64_t seed, SpinLock* lock)
      : game_(game), tree_(tree), lock_(lock), playouts_{seed} {}

  void simulate(const State& root, int count, const std::stop_token& stop) {
    groups_.assign(1, {});
    totals_.assign(game_.seats(), 0);
    leaves_.clear();
    leaf_groups_.clear();
    {
      const OptionalGuard guard(lock_);
      descend(tree_.root(), root, count);
    }
    play_leaves(stop);
    const OptionalGuard guard(lock_);
    for (int nth = length_of(groups_) - 1; nth > 0; --nth) {
      const auto& [step, parent] = groups_[nth];
      tree_.credit(step, total(nth, step.seat));
      for (int seat = 0; seat < game_.seats(); ++seat) total(parent, seat) += total(nth, seat);
    }
  }

 private:
  using Node = typename UctTree<G>::Node;

  /// Simulations that have come the same way. It comes after the group that it has split from.
  struct Group {
    typename UctTree<G>::Step step;
    int parent;
  };

  float& total(int group, int seat) { return totals_[group * game_.seats() + seat]; }

  /// Takes the `waiting` simulations of the last group on from `node`, which is at `state`.
  void descend(Node& node, const State& state, int waiting) {
    const int group = length_of(groups_) - 1;
    if (node.child_count == 0 && !tree_.try_to_expand(node, state)) {
      node.visits += waiting;
      return stop_at(state, group, waiting);
    }
    while (waiting > 0) {
      const int place = node.has_tried_all() ? tree_.best_child(node) : tree_.untried_child(node);
      Node& child = node.children[place];
      const int size = group_for(child.visits, waiting);
      if (child.visits == 0) node.means()[place] = 0;
      node.spreads()[place] = confidence_.inverse_sqrt(child.visits + size);
      node.visits += size;
      waiting -= size;
      groups_.push_back({{&node, place, game_.mover(state)}, group});
      for (int seat = 0; seat < game_.seats(); ++seat) totals_.push_back(0);
      descend(child, game_.after(state, child.move), size);
    }
  }

  void stop_at(const State& state, int group, int size) {
    if (game_.over(state)) return add_scores(state, group, size);
    for (; size > 0; --size) {
      leaves_.push_back(state);
      leaf_groups_.push_back(group);
    }
  }

  void add_scores(const State& end, int group, int times) {
    for (int seat = 0; seat < game_.seats(); ++seat)
      total(group, seat) += static_cast<float>(times) * game_.score(end, seat);
  }

  void play_leaves(const std::stop_token& stop) {
    throw_if_stopped(stop);
    playouts_ = {playouts_.seed, playouts_.first + playouts_.count, length_of(leaves_)};
    if constexpr (HasLanes<G>) {
      std::array<std::int8_t, Playouts::most> results;
      if (!leaves_.empty()) game_.play_in_lanes(leaves_, playouts_, results);
      for (int nth = 0; nth < playouts_.count; ++nth) {
        const int mover = game_.mover(leaves_[nth]);
        total(leaf_groups_[nth], mover) += static_cast<float>(1 + results[nth]) / 2;
        total(leaf_groups_[nth], 1 - mover) += static_cast<float>(1 - results[nth]) / 2;
      }
    } else {
      for (int nth = 0; nth < playouts_.count; ++nth) {
        Dice dice = playouts_.dice(nth);
        add_scores(playout(game_, leaves_[nth], dice, stop), leaf_groups_[nth], 1);
      }
    }
  }

  const G& game_;
  const Confidence& confidence_ = Confidence::table();
  UctTree<G>& tree_;
  SpinLock* lock_;
  Playouts playouts_;  ///< Those of the last batch.
  std::vector<Group> groups_;
  std::vector<float> totals_;  ///< By group and seat.
  std::vector<State> leaves_;
  std::vector<int> leaf_groups_;
};

}  // namespace plyscale::searches
