#pragma once

#include <algorithm>
#include <cstdint>
#include <mutex>

#include "engine/agents/evaluation.hpp"
#include "engine/agents/quiescence.hpp"
#include "engine/agents/team.hpp"
#include "engine/agents/ties.hpp"

namespace plyscale {
namespace searches {

/// The depth of an agent with `plain=true`.
inline int plain_depth(const Spec& agent) {
  if (agent.has("depth")) return agent.integer("depth");
  throw BadInput("plain=true does not deepen, so it cannot use nodes or ms; give it a depth");
}

}  // namespace searches

/// Alpha-beta as in Knuth and Moore (1975): one pass, in move order, with no table. Threads share
/// the root's moves after the first.
template <Game G>
class PlainAlphaBetaSearch {
 public:
  using State = typename G::State;

  PlainAlphaBetaSearch(const G& game, const Spec& agent)
      : game_(game),
        evaluation_(game, agent),
        ties_(agent),
        team_(width_of(agent)),
        depth_(searches::plain_depth(agent)),
        capture_plies_(searches::capture_plies_of(agent, evaluations::traits_of(game))) {}

  Decision decide(const State& state, const Turn& turn) {
    evaluation_.begin(turn);
    const auto moves = game_.moves(state);
    Decision decision{.depth = depth_};
    int best = -infinity;
    std::mutex mutex;  // Guards `decision` and `best`.
    const auto to_beat = [&](int move) {
      return best - (ties_.prefers(move, decision.move, turn.seed) ? 1 : 0);
    };
    const auto try_move = [&](int move) {
      std::unique_lock lock(mutex);
      const int alpha = to_beat(move);
      lock.unlock();
      std::int64_t nodes = 0;
      const int value =
          search(game_.after(state, moves[move]), depth_ - 1, {alpha, infinity}, turn, nodes);
      lock.lock();
      decision.nodes += nodes;
      if (value <= to_beat(move)) return;
      best = value;
      decision.move = move;
    };
    try_move(0);
    team_.for_each(length_of(moves) - 1, [&](int i) { try_move(i + 1); });
    decision.value = evaluation_.reported(best, depth_);
    return decision;
  }

 private:
  static constexpr int infinity = 2 * win_value;

  struct Window {
    int alpha;
    int beta;
  };

  /// The value for the searching seat, or a bound on it outside the window.
  int search(const State& state, int depth, Window window, const Turn& turn,
             std::int64_t& nodes) const {
    ++nodes;
    if (game_.over(state)) return evaluation_.result(state, turn.seat, depth);
    if (depth == 0) {
      return searches::HasCaptures<G> && capture_plies_ > 0
                 ? past_horizon(state, window, turn, nodes)
                 : evaluation_.estimate(state, turn.seat);
    }
    throw_if_stopped(turn.stop);
    const bool maximises = game_.mover(state) == turn.seat;
    const auto moves = game_.moves(state);
    const int count = searches::count_or_refuse(moves);
    for (int i = 0; i < count && window.alpha < window.beta; ++i) {
      const int value = search(game_.after(state, moves[i]), depth - 1, window, turn, nodes);
      if (maximises) {
        window.alpha = std::max(window.alpha, value);
      } else {
        window.beta = std::min(window.beta, value);
      }
    }
    return maximises ? window.alpha : window.beta;
  }

  /// It takes a copy, so that a search without it can keep the state in registers.
  [[gnu::noinline]] int past_horizon(State state, Window window,  // NOLINT(*-value-param)
                                     const Turn& turn, std::int64_t& nodes) const {
    const auto visit = [&] {
      throw_if_stopped(turn.stop);
      ++nodes;
      return true;
    };
    return searches::Quiescence(game_, evaluation_, capture_plies_, visit)
        .value_for(turn.seat, state, window.alpha, window.beta);
  }

  const G& game_;
  Evaluation<G> evaluation_;
  Ties ties_;
  Team team_;
  int depth_;
  int capture_plies_;
};

}  // namespace plyscale
