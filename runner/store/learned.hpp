// What training leaves in a results file: models, and the states from which trainings can go on.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "engine/learn/model.hpp"
#include "runner/store/tables.hpp"

namespace plyscale {

/// A row of /trainings.
struct TrainingRow {
  std::string game;  ///< Its spec.
  std::string goal;  ///< The learner of the last checkpoint that it was training for.
  std::int64_t games = 0;
  double seconds = 0;  ///< Core-seconds, from its first game.
  std::string state;   ///< The hash of the trainer's state.

  static void fields(auto&& visit) {
    visit("game", &TrainingRow::game);
    visit("goal", &TrainingRow::goal);
    visit("games", &TrainingRow::games);
    visit("seconds", &TrainingRow::seconds);
    visit("state", &TrainingRow::state);
  }
};

std::string hash_of_state(const std::string& state);

struct SavedTraining {
  TrainingRow row;
  std::string state;
};

/// What is new since the last commit.
struct Learned {
  std::vector<CheckpointRow> checkpoints;
  std::map<std::string, std::shared_ptr<const learning::Model>> models;  ///< By hash.
  std::vector<SavedTraining> trainings;

  bool empty() const { return models.empty() && trainings.empty(); }
  std::size_t bytes() const;
  void add(Learned more);
};

// These read a learner's canonical spec without knowing the learner, so that any file opens.

std::int64_t games_of(const std::string& learner);

/// What the checkpoints of one training share: the spec without its `games`.
std::string training_of(const std::string& learner);

}  // namespace plyscale
