// What a tree search asks of an evaluation in place of a playout.
#pragma once

#include <span>
#include <stop_token>
#include <vector>

#include "engine/core/position.hpp"

namespace plyscale::learning {

/// Calls `visit` with each seat that has a choice. If none has, seat 0 stands for them all.
void for_each_chooser(const Position& position, auto&& visit) {
  bool has_any = false;
  for (int seat = 0; seat < position.seats(); ++seat) {
    if (!position.has_choice(seat)) continue;
    has_any = true;
    visit(seat);
  }
  if (!has_any) visit(0);
}

struct Prediction {
  std::vector<float> scores;  ///< By seat: what it can expect, from 0 to 1.
  /// For the moves of one chooser after another, and summing to 1 for each. Empty if all are alike.
  std::vector<float> priors;
  std::vector<float> move_scores;  ///< Likewise: what the move is worth to its seat, if known.
};

/// One thread's use of an evaluation. Its answers depend on the position alone, which is
/// unfinished.
class Predictor {
 public:
  virtual ~Predictor() = default;

  /// `scores` has an entry for each seat.
  virtual void estimate(const Position& position, std::span<float> scores,
                        const std::stop_token& stop) = 0;

  virtual void predict(const Position& position, Prediction& prediction,
                       const std::stop_token& stop) {
    prediction.scores.resize(position.seats());
    estimate(position, prediction.scores, stop);
  }
};

/// An expected score as the estimate of a search in whole numbers, and back.
inline constexpr int estimate_of_a_sure_win = 499'000;

inline int estimate_of_score(float score) {
  return static_cast<int>((2 * static_cast<double>(score) - 1) * estimate_of_a_sure_win);
}

inline double score_of_estimate(int estimate) {
  return 0.5 + 0.5 * estimate / estimate_of_a_sure_win;
}

}  // namespace plyscale::learning
