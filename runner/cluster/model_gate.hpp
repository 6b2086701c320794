#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "runner/cluster/scheduler.hpp"
#include "runner/job/loaded_plan.hpp"
#include "runner/store/courses.hpp"

namespace plyscale {

/// Keeps each pairing from being scheduled until rank 0 has all of its models.
class ModelGate {
 public:
  /// The checkpoints of `courses` are yet to come. The first two must outlive it.
  ModelGate(const LoadedPlan& plan, Scheduler& scheduler, const std::vector<Course>& courses);

  /// Holds the pairing if it needs one of those that are still to come.
  void admit(int number, const PlanRow& pairing);

  /// Puts new models in the plan's library, and lets through what waited only for them.
  void take(const Learned& learned);

 private:
  const LoadedPlan& plan_;
  Scheduler& scheduler_;
  std::map<std::pair<std::string, std::string>, std::vector<int>> waiting_;  ///< By checkpoint.
  std::map<int, int> lacking_;                                               ///< By pairing.
};

}  // namespace plyscale
