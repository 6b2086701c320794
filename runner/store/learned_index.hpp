#pragma once

#include <map>
#include <string>
#include <vector>

#include "runner/store/learned.hpp"

namespace plyscale {

/// Which of some files holds each model, and each state of a training.
struct LearnedIndex {
  struct Training {
    TrainingRow row;
    int file = 0;
  };

  std::map<std::string, int> models;  ///< By hash.
  std::vector<Training> trainings;

  /// Those that a run may yet go on from: the furthest state of each training, and the furthest on
  /// the way to each checkpoint that has no model yet.
  std::vector<Training> useful_trainings(const std::vector<CheckpointRow>& checkpoints) const;
};

}  // namespace plyscale
