#pragma once

#include <memory>
#include <span>
#include <vector>

#include "engine/core/predictor.hpp"

namespace plyscale::learning {

/// Rates a seat's moves by the positions that they lead to. Where chance or other seats move in the
/// same ply, a move gets the mean over what they can do, or over a sample of that.
class Lookahead {
 public:
  explicit Lookahead(const Rules& rules) : next_(rules.start()), leaf_(rules.seats()) {}

  /// `seed` decides the sample.
  void rate(const Position& position, int seat, Predictor& values, std::uint64_t seed,
            const std::stop_token& stop);

  /// By seat, after the move at that place.
  std::span<const float> scores_after(int move) const {
    return std::span(scores_).subspan(move * leaf_.size(), leaf_.size());
  }

  /// Of equal moves it takes one at random.
  int best_move(int seat, Random& random) const;

 private:
  std::unique_ptr<Position> next_;
  std::vector<float> leaf_;
  std::vector<float> scores_;
  std::vector<int> moves_;
};

}  // namespace plyscale::learning
