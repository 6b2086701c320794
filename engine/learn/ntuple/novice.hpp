#pragma once

#include <cmath>

#include "engine/learn/draws.hpp"
#include "engine/learn/lookahead.hpp"

namespace plyscale::learning::ntuple {

/// A sparring partner that mostly grabs points, and plays at random where there are none. It leads
/// to positions that good play never reaches, such as a wipe-out in Othello.
class Novice final : private Predictor {
 public:
  explicit Novice(const Rules& rules) : lookahead_(rules) {}

  int move(const Position& position, int seat, Random& random, const std::stop_token& stop) {
    constexpr float grabs = 0.8F;
    if (!position.game_traits().has_points || uniform(random) >= grabs)
      return random.below(position.move_count(seat));
    lookahead_.rate(position, seat, *this, random.next(), stop);
    return lookahead_.best_move(seat, random);
  }

 private:
  /// A seat's score rises with its lead over the mean of the seats' points.
  void estimate(const Position& position, std::span<float> scores,
                const std::stop_token& /*stop*/) override {
    float mean = 0;
    for (int seat = 0; seat < position.seats(); ++seat) {
      scores[seat] = position.points(seat);
      mean += scores[seat] / static_cast<float>(position.seats());
    }
    for (float& score : scores) {
      const float lead = std::isnan(mean) ? 0 : score - mean;
      score = 0.5F + 0.5F * lead / (std::abs(lead) + 1);
    }
  }

  Lookahead lookahead_;
};

}  // namespace plyscale::learning::ntuple
