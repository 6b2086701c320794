#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace plyscale::analysis {

/// The natural logarithm by plain arithmetic, so that every machine plans the same matches.
double portable_log(double x);

/// Rough ratings of one setting, which are quick enough to plan each round by. Agents count from 0.
class Standings {
 public:
  explicit Standings(std::size_t agents) : agents_(agents) {}

  /// `scores` has seat 0's in hundredths, for each of the two agents in that seat, by opening.
  void add(std::array<int, 2> agents, const std::array<std::vector<std::uint8_t>, 2>& scores);

  /// Takes in what was added, from where the last fit left off.
  void refit();

  double rating(int agent) const { return agents_[agent].rating; }  ///< In logits.
  double variance(int agent) const { return agents_[agent].variance; }
  double pairs(int agent) const { return agents_[agent].pairs; }

  /// The variance of a match between them, if there are no draws. It is 1/4 between equals.
  double closeness(int a, int b) const;

  /// The unequal pairings whose few results are far from what the ratings say.
  std::vector<std::array<int, 2>> upsets() const;

 private:
  /// An agent's pair scores against one opponent.
  struct Link {
    int opponent = 0;
    double pairs = 0;
    double sum = 0;
    double squares = 0;
  };

  struct Agent {
    std::vector<Link> links;
    double pairs = 0;
    double strength = 1;  ///< e to the power of its rating.
    double rating = 0;
    double variance = 1;
  };

  void improve(Agent& agent);
  double noise() const;

  std::vector<Agent> agents_;
  double first_seat_score_ = 1;  ///< A total, which starts with a win and a loss.
  double matches_ = 2;
};

}  // namespace plyscale::analysis
