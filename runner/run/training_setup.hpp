// What a run does about models before it plays.
#pragma once

#include <map>
#include <vector>

#include "runner/cluster/training_scheduler.hpp"
#include "runner/job/loaded_plan.hpp"
#include "runner/store/shard.hpp"

namespace plyscale {

/// The courses of the job. A shard that only trains has its share of them, and one that plays needs
/// them all.
std::vector<Course> courses_of(const Tables& job, const Results& stored, Shard shard,
                               bool only_trains);

/// Reads the states that they go on from.
TrainingScheduler schedule_training(const std::vector<Course>& courses, const Tables& job,
                                    const Results& stored, const Pulse& pulse);

/// Puts the stored models of these pairings in the plan's library. Gives those that the job took
/// from other files, and that are not stored yet.
Learned gather_models(const LoadedPlan& plan, const std::map<int, std::uint64_t>& pairings,
                      const Results& stored, const Pulse& pulse);

}  // namespace plyscale
