#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <stop_token>

#include "runner/cluster/training_task.hpp"
#include "runner/job/loaded_plan.hpp"

namespace plyscale {

/// Does one rank's training tasks, and keeps its trainers from one lesson to the next. Threads may
/// share it, but a course has one lesson at a time.
class TrainingHost {
 public:
  /// A trainer's state is stored at least this often.
  static constexpr double most_seconds_between_saves = 20;

  explicit TrainingHost(const LoadedPlan& plan);
  ~TrainingHost();

  /// Throws Stopped if `stop` is requested.
  TrainingResult run(TrainingTask task, const std::stop_token& stop);

 private:
  class Pupil;

  TrainingResult teach(TrainingTask& task, const std::stop_token& stop);

  const LoadedPlan& plan_;
  std::mutex mutex_;
  std::map<int, std::unique_ptr<Pupil>> pupils_;  ///< By course.
};

}  // namespace plyscale
