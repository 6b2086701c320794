#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "engine/gdl/ground/network.hpp"

namespace plyscale::gdl::ground {

/// A value for each fact, such that those which hold add up to the result that seat 0 can expect.
/// They are learned by TD(λ) (Sutton 1988).
class FactValues {
 public:
  explicit FactValues(std::size_t facts) : facts_(facts) {}

  double sum(const State& state) const {
    double sum = 0;
    for_each_bit(state, [&](Id fact) { sum += facts_[fact].value; });
    return sum;
  }

  /// `game` has the states from the start to the end.
  void learn(std::span<const State> game, double result) {
    constexpr double lambda = 0.7, first_rate = 0.5, cases_to_halve_rate = 1000;
    double target = result;
    for (std::size_t ply = game.size() - 1; ply-- > 0;) {
      double holding = 0;
      for_each_bit(game[ply], [&](Id /*fact*/) { holding += 1; });
      const double guess = sum(game[ply]);
      for_each_bit(game[ply], [&](Id id) {
        Fact& fact = facts_[id];
        const double rate = first_rate / (1 + fact.cases / cases_to_halve_rate);
        fact.value += rate * (target - guess) / holding;
        fact.cases += 1;
      });
      target = lambda * target + (1 - lambda) * guess;
    }
  }

 private:
  struct Fact {
    double value = 0;
    double cases = 0;
  };

  std::vector<Fact> facts_;
};

}  // namespace plyscale::gdl::ground
