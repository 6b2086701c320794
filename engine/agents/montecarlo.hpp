#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

#include "engine/agents/deadline.hpp"
#include "engine/agents/playout.hpp"
#include "engine/agents/team.hpp"
#include "engine/agents/ties.hpp"

namespace plyscale {

/// Flat Monte Carlo. Each playout has a random stream of its own, so the threads change nothing.
template <Game G>
class MonteCarloSearch {
 public:
  using State = typename G::State;

  MonteCarloSearch(const G& game, const Spec& agent)
      : game_(game),
        ties_(agent),
        team_(width_of(agent)),
        deadline_(agent),
        simulations_(simulations_of(agent)),
        tallies_(team_.size()) {}

  Decision decide(const State& state, const Turn& turn) {
    deadline_.restart();
    const int count = length_of(game_.moves(state));
    // The playouts left over from an even share go to random moves.
    order_.resize(count);
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::sort(order_, [&](int a, int b) { return ties_.prefers(a, b, turn.seed + 1); });
    team_.for_each(team_.size(), [&](int thread) { sample(state, turn, thread); });

    std::vector<Tally>& total = tallies_.front();
    Decision decision;
    for (int move = 0; move < count; ++move) {
      for (int thread = 1; thread < team_.size(); ++thread) total[move].add(tallies_[thread][move]);
      decision.nodes += total[move].playouts;
    }
    decision.move = ties_.best(count, turn.seed, [&](int move) { return total[move].mean(); });
    decision.value = total[decision.move].mean();
    return decision;
  }

 private:
  struct Tally {
    double score = 0;
    std::int64_t playouts = 0;

    void add(const Tally& more) {
      score += more.score;
      playouts += more.playouts;
    }

    /// A move without a playout is never chosen.
    double mean() const { return playouts == 0 ? -1 : score / static_cast<double>(playouts); }
  };

  /// Plays one thread's share of each move's playouts, going round the moves so that a deadline
  /// finds them about even.
  void sample(const State& state, const Turn& turn, int thread) {
    const auto moves = game_.moves(state);
    std::vector<Tally>& tallies = tallies_[thread];
    tallies.assign(length_of(moves), {});
    const auto for_move = [&](int nth) { return share_of(simulations_, length_of(moves), nth); };
    const auto quota = [&](int nth) { return share_of(for_move(nth), team_.size(), thread); };
    for (std::int64_t done = 0, end = 0; done < quota(0); done = end) {
      end = done + (deadline_.is_set() ? stride_after(done) : Playouts::most);
      for (int nth = 0; nth < length_of(moves) && done < quota(nth); ++nth) {
        const int move = order_[nth];
        const Playouts batch{derive(turn.seed, move),
                             before_share(for_move(nth), team_.size(), thread) + done,
                             static_cast<int>(std::min(end, quota(nth)) - done)};
        const State next = game_.after(state, moves[move]);
        tallies[move].add({total_score(game_, next, turn.seat, batch, turn.stop), batch.count});
        if (deadline_.passed()) return;
      }
    }
  }

  const G& game_;
  Ties ties_;
  Team team_;
  Deadline deadline_;
  std::int64_t simulations_;
  std::vector<int> order_;
  std::vector<std::vector<Tally>> tallies_;  ///< By thread and move.
};

struct MonteCarlo {
  static AgentKind kind();
  template <Game G>
  using Search = MonteCarloSearch<G>;
};

}  // namespace plyscale
