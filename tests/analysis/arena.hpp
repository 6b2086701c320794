// Made-up studies of many agents, whose pairings are given or are chosen adaptively.
#pragma once

#include <functional>
#include <map>
#include <vector>

#include "analysis/adaptive/contest.hpp"
#include "tests/analysis/study.hpp"

namespace plyscale::analysis::testing {

class Arena {
 public:
  /// Each world is a game. The last `opponents` agents are no entrants.
  Arena(std::vector<World> worlds, Dice& dice, int opponents = 0);

  void play(const Bout& bout);
  void play_round_robin(std::uint64_t openings);

  /// Plays it to its end, and gives its bouts in their order.
  std::vector<Bout> play_contest(Goal goal, std::uint64_t budget, double precision = 0);

  void for_each_block(const std::function<void(const Block&)>& visit) const;
  Report report() const;

  /// The true mean over the games.
  double elo(int agent) const;

  std::uint64_t matches() const { return matches_; }
  std::optional<int> winner() const { return winner_; }

  /// By setting and agents, and by first index: the scores of both seats.
  std::map<std::array<int, 3>, std::map<std::uint64_t, std::vector<float>>> scores;
  Tables tables;
  Field field;
  std::vector<Cost> costs;  ///< By agent.

 private:
  std::vector<World> worlds_;
  Dice& dice_;
  std::vector<std::vector<double>> luck_;  ///< By setting and opening.
  std::uint64_t matches_ = 0;
  std::optional<int> winner_;
};

/// Evenly spaced over `span` Elo, in a random order.
World field_of(int agents, double span, Dice& dice);

}  // namespace plyscale::analysis::testing
