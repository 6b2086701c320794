// The rounds of an adaptive experiment, on simulated ranks.
#pragma once

#include <map>
#include <numeric>

#include "analysis/adaptive/contest.hpp"
#include "analysis/math/estimate.hpp"
#include "tests/runner/simulation.hpp"

namespace plyscale {

/// Agents that span 1,500 Elo, whose matches take a second on average, and up to three.
inline Simulated simulate_contest(analysis::Goal goal, int agents, std::uint64_t budget,
                                  int ranks) {
  analysis::Field field{goal, budget, 0, {0}, {1}, std::vector<int>(agents), agents};
  std::iota(field.agents.begin(), field.agents.end(), 0);
  field.costs = {std::vector<double>(agents, 1)};
  analysis::Contest contest(field);
  Workload workload;
  std::map<std::array<int, 2>, int> numbers;
  Random random(1);
  workload.replan = [&](const Batch& batch, Scheduler& scheduler) {
    for (const Piece& piece : batch.pieces) {
      for (const int side : {0, 1}) {
        if ((piece.seatings >> side & 1) == 0) continue;
        const std::array seated{piece.agents[side], piece.agents[1 - side]};
        const double expected = analysis::score_of_elo(1500.0 * (seated[0] - seated[1]) / agents);
        std::vector<float> scores(2 * piece.indexes.size());
        for (float& score : scores) score = random.below(1000) < 1000 * expected ? 1 : 0;
        contest.add(0, seated, piece.indexes.begin, scores);
      }
    }
    for (const auto& [setting, pair, count, first] : contest.take_due()) {
      if (!numbers.contains(pair)) {
        numbers[pair] = scheduler.add_pairing({.guess = 1, .is_watched = true});
        workload.seconds.push_back({0.25, 0.5, 0.5, 0.75, 1, 3});
      }
      scheduler.add({numbers[pair], 3, {first, first + count}, 0, setting, pair});
    }
  };
  return simulate(workload, ranks);
}

}  // namespace plyscale
