#pragma once

#include <functional>
#include <memory>

#include "engine/core/predictor.hpp"

namespace plyscale::puct {

using PredictorMaker = std::function<std::unique_ptr<learning::Predictor>()>;

/// Makes predictors for the agent's evaluation, whichever that is. One that was not learned gives
/// no priors. Throws BadInput if it does not suit the game. `rules` must outlive them.
PredictorMaker predictor_maker(const Spec& agent, const Rules& rules);

}  // namespace plyscale::puct
