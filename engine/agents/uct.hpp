#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "engine/agents/mcts/search.hpp"
#include "engine/agents/team.hpp"
#include "engine/agents/ties.hpp"
#include "engine/agents/uct_batch.hpp"
#include "engine/agents/uct_shared_top.hpp"

namespace plyscale {

/// UCT with random playouts. By default each thread grows a tree of its own, and their visits are
/// summed. Unlike a shared tree, that gives the same move however the threads are scheduled.
template <Game G>
class PlainUct {
 public:
  using State = typename G::State;

  PlainUct(const G& game, const Spec& agent)
      : game_(game),
        ties_(agent),
        team_(width_of(agent)),
        deadline_(agent),
        simulations_(simulations_of(agent)),
        batch_(searches::batch_of(agent)),
        is_shared_(searches::shares_tree(agent)),
        top_(game, team_.size()) {
    trees_.reserve(team_.size());
    for (int thread = 0; thread < team_.size(); ++thread) {
      trees_.emplace_back(game, static_cast<float>(agent.real("c")), agent.count("tree_mb") << 20);
    }
  }

  Decision decide(const State& state, const Turn& turn) {
    deadline_.restart();
    if (is_shared_) trees_.front().restart(state, derive(turn.seed, 0));
    top_.restart(simulations_);
    team_.for_each(team_.size(), [&](int thread) { grow(state, turn, thread); });

    const int count = length_of(game_.moves(state));
    Decision decision;
    root_moves_.assign(count, {});
    for (const UctTree<G>& tree : std::span(trees_).first(is_shared_ ? 1 : trees_.size())) {
      tree.for_each_root_move([&](int move, std::int64_t visits, double total) {
        root_moves_[move].first += visits;
        root_moves_[move].second += total;
        decision.nodes += visits;
      });
    }
    decision.move = ties_.best(count, turn.seed, [&](int move) {
      return searches::rank_at_root(root_moves_[move].first, root_moves_[move].second, batch_);
    });
    const auto [visits, total] = root_moves_[decision.move];
    decision.value = total / static_cast<double>(visits);
    return decision;
  }

 private:
  void grow(const State& state, const Turn& turn, int thread) {
    UctTree<G>& tree = trees_[thread];
    if (!is_shared_) tree.restart(state, derive(turn.seed, thread));
    if (is_shared_ && thread > 0) tree.join(trees_.front(), derive(turn.seed, thread));
    const std::int64_t quota = share_of(simulations_, team_.size(), thread);
    if (batch_ > 1) {
      searches::UctBatch batch(game_, tree, derive(turn.seed, thread),
                               is_shared_ ? &lock_ : nullptr);
      searches::run_batches(quota, batch_, searches::HasLanes<G>, deadline_, [&](int count) {
        batch.simulate(state, count, turn.stop);
        return true;
      });
    } else if (is_shared_) {
      top_.grow(tree, state, deadline_, turn.stop);
    } else {
      searches::run_simulations(quota, deadline_, [&] {
        tree.simulate(state, turn.stop);
        return true;
      });
    }
  }

  const G& game_;
  Ties ties_;
  Team team_;
  Deadline deadline_;
  std::int64_t simulations_;
  int batch_;
  bool is_shared_;
  searches::SharedTop<G> top_;
  searches::SpinLock lock_;  ///< For batches in a shared tree.
  std::vector<UctTree<G>> trees_;
  /// Each move's visits, and its total score.
  std::vector<std::pair<std::int64_t, double>> root_moves_;
};

/// Whether the agent asks for none of UCT's variants.
bool is_plain_uct(const Spec& agent);

/// Only plain UCT gains by being compiled for a game. The variants, and the best line in a game of
/// one seat, are left to the search that plays through Position.
template <Game G>
class UctSearch {
 public:
  using State = typename G::State;

  UctSearch(const G& game, const Spec& agent) : root_(game) {
    if (is_plain_uct(agent) && game.seats() > 1) {
      plain_.emplace(game, agent);
    } else {
      general_ = mcts::make_player(agent, [&] { return std::make_unique<PositionOf<G>>(game); });
    }
  }

  void begin_match() {
    if (general_) general_->begin_match({});
  }

  Decision decide(const State& state, const Turn& turn) {
    if (plain_) return plain_->decide(state, turn);
    root_.set_state(state);
    return general_->decide(root_, turn);
  }

 private:
  PositionOf<G> root_;
  std::optional<PlainUct<G>> plain_;
  std::unique_ptr<Player> general_;
};

struct Uct {
  static AgentKind kind();
  template <Game G>
  using Search = UctSearch<G>;
};

}  // namespace plyscale
