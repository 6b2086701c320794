#pragma once

#include <string>

#include "runner/cluster/training_task.hpp"
#include "runner/store/tables.hpp"

namespace plyscale {

/// A line of progress for one point of a training's curve.
std::string describe_curve_point(const CurvePoint& point, const GameRow& game,
                                 const std::string& learner);

}  // namespace plyscale
