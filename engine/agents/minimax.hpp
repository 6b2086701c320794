#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <vector>

#include "engine/agents/evaluation.hpp"
#include "engine/agents/team.hpp"
#include "engine/agents/ties.hpp"
#include "engine/core/catalog.hpp"

namespace plyscale {

/// The full tree, with no pruning and no table. Without a `depth` it looks one ply ahead.
template <Game G>
class MinimaxSearch {
 public:
  using State = typename G::State;

  MinimaxSearch(const G& game, const Spec& agent)
      : game_(game),
        evaluation_(game, agent),
        ties_(agent),
        team_(width_of(agent)),
        depth_(agent.has("depth") ? agent.integer("depth") : 1) {}

  Decision decide(const State& state, const Turn& turn) {
    evaluation_.begin(turn);
    const int tasks = team_.size() == 1 ? 0 : tasks_per_thread * team_.size();
    const auto moves = game_.moves(state);
    root_.resize(length_of(moves));
    team_.for_each(length_of(moves), [&](int i) {
      root_[i] = share(game_.after(state, moves[i]), depth_ - 1, tasks / length_of(moves), turn);
    });
    const int best = ties_.best(length_of(moves), turn.seed, [&](int i) { return root_[i].value; });
    return {best, evaluation_.reported(root_[best].value, depth_), depth_, join(root_, true).nodes};
  }

 private:
  /// Subtrees differ much in size, so there must be many more than threads.
  static constexpr int tasks_per_thread = 64;

  /// Values are for the searching seat.
  struct Subtree {
    int value = 0;
    std::int64_t nodes = 0;
  };

  static Subtree join(const std::vector<Subtree>& children, bool maximises) {
    Subtree parent{children.front().value};
    for (const Subtree& child : children) {
      if (maximises == (child.value > parent.value)) parent.value = child.value;
      parent.nodes += child.nodes;
    }
    return parent;
  }

  /// Searches `state` as about `tasks` parallel tasks.
  Subtree share(const State& state, int depth, int tasks, const Turn& turn) const {
    if (tasks <= 1 || depth <= 2 || game_.over(state)) {
      Subtree tree;
      tree.value = search(state, depth, turn, tree.nodes);
      return tree;
    }
    const auto moves = game_.moves(state);
    std::vector<Subtree> children(searches::count_or_refuse(moves));
    team_.for_each(length_of(moves), [&](int i) {
      children[i] = share(game_.after(state, moves[i]), depth - 1, tasks / length_of(moves), turn);
    });
    Subtree tree = join(children, game_.mover(state) == turn.seat);
    ++tree.nodes;
    return tree;
  }

  int search(const State& state, int depth, const Turn& turn, std::int64_t& nodes) const {
    ++nodes;
    if (game_.over(state)) return evaluation_.result(state, turn.seat, depth);
    if (depth == 0) return evaluation_.estimate(state, turn.seat);
    throw_if_stopped(turn.stop);
    const int sign = game_.mover(state) == turn.seat ? 1 : -1;
    const auto moves = game_.moves(state);
    int best = std::numeric_limits<int>::min();
    for (int i = 0, count = searches::count_or_refuse(moves); i < count; ++i) {
      best = std::max(best, sign * search(game_.after(state, moves[i]), depth - 1, turn, nodes));
    }
    return sign * best;
  }

  const G& game_;
  Evaluation<G> evaluation_;
  Ties ties_;
  Team team_;
  int depth_;
  std::vector<Subtree> root_;
};

struct Minimax {
  static AgentKind kind();
  template <Game G>
  using Search = MinimaxSearch<G>;
};

struct Greedy {
  static AgentKind kind();
  template <Game G>
  using Search = MinimaxSearch<G>;
};

}  // namespace plyscale
