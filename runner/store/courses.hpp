#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "runner/store/results.hpp"

namespace plyscale {

/// A stretch of one training that is still to be done.
struct Course {
  std::vector<CheckpointRow> checkpoints;       ///< Those on its way, by rising games.
  std::optional<LearnedIndex::Training> start;  ///< Without one, it begins at the first game.

  const std::string& game() const { return checkpoints.back().game; }
  const std::string& goal() const { return checkpoints.back().learner; }
  std::int64_t first_game() const { return start ? start->row.games : 0; }
  std::int64_t games_left() const { return games_of(goal()) - first_game(); }
};

/// What it takes to give those of the `wanted` checkpoints a model that have none in `stored`. Each
/// is reached from the furthest stored state that has not passed it. The longest come first.
std::vector<Course> courses_for(const std::vector<CheckpointRow>& wanted, const Results& stored);

std::int64_t games_left_in(const std::vector<Course>& courses);

}  // namespace plyscale
