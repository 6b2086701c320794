#pragma once

#include <array>
#include <memory>

#include "engine/learn/learner.hpp"

namespace plyscale::learning {

/// Quick games between two models, which play the moves with the highest priors and search nothing.
class Duel {
 public:
  /// `rules` must outlive it.
  Duel(const Rules& rules, const LoadedModel& model, const LoadedModel& rival)
      : position_(rules.start()), sides_{model(rules), rival(rules)} {}

  /// The model's mean score from one random opening, in each seat in turn.
  float play(std::uint64_t opening, const std::stop_token& stop);

 private:
  float play_in(int seat, Random random, const std::stop_token& stop);

  std::unique_ptr<Position> position_;
  std::array<std::unique_ptr<Predictor>, 2> sides_;
  Prediction prediction_;
};

}  // namespace plyscale::learning
