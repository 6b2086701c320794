// Training as work for one core of a rank, and what comes back from it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

#include "engine/learn/learner.hpp"
#include "runner/store/tables.hpp"

namespace plyscale {

/// Takes a trainer further. It stays on the rank that had its course's first lesson.
struct Lesson {
  std::string state;  ///< What the first lesson goes on from, if anything.
  /// The next games, for a learner with shared self-play. Any other plays for a while by itself.
  std::vector<learning::Episode> episodes;
  std::int64_t rounds_end = 0;  ///< Where the rounds end that rank 0 already knows.
  bool is_for_last_checkpoint = false;

  static constexpr std::tuple sent{&Lesson::state, &Lesson::episodes, &Lesson::rounds_end,
                                   &Lesson::is_for_last_checkpoint};
};

struct TrainingTask {
  std::int32_t course = 0;
  std::int32_t setting = 0;                    ///< A row with the course's game.
  std::string learner;                         ///< Of the next checkpoint.
  std::variant<Lesson, learning::Round> work;  ///< Any rank can play the games of a round.

  static constexpr std::tuple sent{&TrainingTask::course, &TrainingTask::setting,
                                   &TrainingTask::learner, &TrainingTask::work};
};

inline std::string describe(const TrainingTask& task, const Tables& tables) {
  return "the games that train " + task.learner + " in " + tables.games[task.setting].name();
}

/// How a model did against an earlier one of its training.
struct CurvePoint {
  std::int64_t games = 0;
  std::int64_t earlier_games = 0;
  std::vector<float> scores;  ///< By opening.

  static constexpr std::tuple sent{&CurvePoint::games, &CurvePoint::earlier_games,
                                   &CurvePoint::scores};
};

struct LessonResult {
  std::int64_t games = 0;               ///< Of the trainer, in all.
  std::vector<learning::Round> rounds;  ///< Those that are newly open.
  std::optional<learning::Model> checkpoint;
  std::string state;  ///< Empty unless it is time to store it.
  std::vector<CurvePoint> curve;

  static constexpr std::tuple sent{&LessonResult::games, &LessonResult::rounds,
                                   &LessonResult::checkpoint, &LessonResult::state,
                                   &LessonResult::curve};
};

struct PlayedGames {
  std::int64_t first = 0;
  std::vector<learning::Episode> episodes;

  static constexpr std::tuple sent{&PlayedGames::first, &PlayedGames::episodes};
};

struct TrainingResult {
  std::int32_t course = 0;
  double cpu_seconds = 0;
  std::variant<LessonResult, PlayedGames> outcome;

  static constexpr std::tuple sent{&TrainingResult::course, &TrainingResult::cpu_seconds,
                                   &TrainingResult::outcome};
};

}  // namespace plyscale
