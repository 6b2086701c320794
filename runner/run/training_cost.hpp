#pragma once

#include <vector>

#include "runner/job/loaded_plan.hpp"
#include "runner/store/courses.hpp"

namespace plyscale {

struct CourseEstimate {
  Course course;
  double core_seconds = 0;
  double model_bytes = 0;  ///< Of one checkpoint, in memory.
  double trainer_bytes = 0;
  bool is_scaled = false;  ///< From the first games alone.
};

/// Times the first games of each kind of training, for a few seconds in all. What those learn then
/// stands in for the checkpoints in the plan's library, so that their matches can be sampled.
std::vector<CourseEstimate> estimate_training(const LoadedPlan& plan, std::vector<Course> courses);

}  // namespace plyscale
