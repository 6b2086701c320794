#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "engine/agents/deadline.hpp"
#include "engine/agents/mcts/game_walker.hpp"
#include "engine/agents/mcts/search.hpp"
#include "engine/agents/team.hpp"
#include "engine/agents/ties.hpp"
#include "engine/agents/uct_tree.hpp"

namespace plyscale {

/// UCT with root parallelism: each thread grows a tree of its own, and their visits are summed.
/// Unlike a shared tree, that gives the same move however the threads are scheduled.
template <Game G>
class PlainUct {
 public:
  using State = typename G::State;

  PlainUct(const G& game, const Spec& agent)
      : game_(game),
        ties_(agent),
        team_(width_of(agent)),
        deadline_(agent),
        simulations_(simulations_of(agent)) {
    trees_.reserve(team_.size());
    for (int thread = 0; thread < team_.size(); ++thread) {
      trees_.emplace_back(game, static_cast<float>(agent.real("c")), agent.count("tree_mb") << 20);
    }
  }

  Decision decide(const State& state, const Turn& turn) {
    deadline_.restart();
    team_.for_each(team_.size(), [&](int thread) { grow(state, turn, thread); });

    const int count = length_of(game_.moves(state));
    Decision decision;
    votes_.assign(count, {});
    for (const UctTree<G>& tree : trees_) {
      tree.for_each_root_move([&](int move, std::int64_t visits, double total) {
        votes_[move].first += visits;
        votes_[move].second += total;
        decision.nodes += visits;
      });
    }
    decision.move = ties_.best(count, turn.seed, [&](int move) { return votes_[move]; });
    const auto [visits, total] = votes_[decision.move];
    decision.value = total / static_cast<double>(visits);
    return decision;
  }

 private:
  void grow(const State& state, const Turn& turn, int thread) {
    UctTree<G>& tree = trees_[thread];
    tree.restart(state, derive(turn.seed, thread));
    const std::int64_t quota = share_of(simulations_, team_.size(), thread);
    for (std::int64_t done = 0; done < quota;) {
      for (const auto end = std::min(quota, done + stride_after(done)); done < end; ++done) {
        tree.simulate(state, turn.stop);
      }
      if (deadline_.passed()) return;
    }
  }

  const G& game_;
  Ties ties_;
  Team team_;
  Deadline deadline_;
  std::int64_t simulations_;
  std::vector<UctTree<G>> trees_;
  /// Each move's visits, and its total score, which settles a tie in visits.
  std::vector<std::pair<std::int64_t, double>> votes_;
};

/// Whether the agent asks for none of UCT's variants.
bool is_plain_uct(const Spec& agent);

/// Plain UCT is compiled for each game, for speed. The variants, and the best line in a game of one
/// seat, are left to the general search, which is compiled once.
template <Game G>
class UctSearch {
 public:
  using State = typename G::State;

  UctSearch(const G& game, const Spec& agent) : root_(game.start()) {
    if (is_plain_uct(agent) && game.seats() > 1) {
      plain_.emplace(game, agent);
    } else {
      general_ = mcts::make_search(
          agent, [&] { return std::make_unique<mcts::GameWalker<G>>(game, agent, root_); });
    }
  }

  void begin_match() {
    if (general_) general_->begin_match();
  }

  Decision decide(const State& state, const Turn& turn) {
    if (plain_) return plain_->decide(state, turn);
    root_ = state;
    return general_->decide(turn);
  }

 private:
  State root_;
  std::optional<PlainUct<G>> plain_;
  std::unique_ptr<mcts::Search> general_;
};

struct Uct {
  static AgentKind kind();
  template <Game G>
  using Search = UctSearch<G>;
};

}  // namespace plyscale
