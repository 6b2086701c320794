// What the report says about single moves.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/math/estimate.hpp"

namespace plyscale::analysis {

/// An agent's recorded moves in some consecutive plies, which count from 0.
struct Stage {
  int first_ply = 0;
  int last_ply = 0;
  std::uint64_t moves = 0;
  double seconds = 0;           ///< For each move.
  std::optional<double> value;  ///< The mean of those that are no proven win or loss.
  double decided = 0;           ///< The share of those that are.
};

struct PlyProfile {
  int agent = 0;
  std::vector<Stage> stages;
};

/// How often each step of a family's budget changes the move.
struct MoveChanges {
  struct Step {
    double from = 0;
    double to = 0;
    std::uint64_t changes = 0;
    Estimate share;
  };

  std::size_t family = 0;  ///< A row of `Scaling::families`.
  std::uint64_t positions = 0;
  std::vector<Step> steps;
};

}  // namespace plyscale::analysis
