// What the report says about strength as a function of training.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "analysis/math/estimate.hpp"
#include "analysis/tables.hpp"

namespace plyscale::analysis {

/// Agents that differ only in the games and the seed of their training. With several seeds, every
/// estimate is of the mean over trainings, and its interval takes in how those differ.
struct LearningCurve {
  struct Point {
    double games = 0;
    std::vector<int> agents;  ///< By seed.
    Estimate elo;
    // Means over the seeds, and 0 where they are not known.
    double core_seconds = 0;
    double seconds_per_move = 0;
  };

  std::string name;  ///< Their spec, with `*` for the games, and without the seed.
  std::size_t group = 0;
  std::vector<double> seeds;
  std::vector<Point> points;        ///< By rising games.
  Estimate gain;                    ///< From the first point to the last.
  Estimate per_tenfold;             ///< The least-squares slope, in Elo for ten times the games.
  std::size_t agents_left_out = 0;  ///< Some seed lacks their checkpoint, or theirs lacks another.
};

/// The ways of reaching one strength: for each amount of training, the search that it then takes.
struct IsoElo {
  struct Point {
    double core_seconds = 0;
    Estimate seconds_per_move;
  };

  double elo = 0;
  std::vector<Point> points;
};

/// Learning curves that differ only in one budget of search.
struct TradeOff {
  std::string name;  ///< With `*` for the budget too.
  std::string parameter;
  std::vector<std::size_t> curves;  ///< Rows of `Training::curves`, by rising budget.
  // The slopes of the least-squares plane, in Elo for ten times the cost.
  Estimate per_tenfold_training, per_tenfold_search;
  Estimate exchange;        ///< The factor in search that ten times the training replaces.
  double search_range = 1;  ///< The longest time per move, over the shortest.
  std::vector<IsoElo> frontiers;
};

struct Training {
  std::vector<Checkpoint> checkpoints;  ///< Those that the setting's agents played with.
  std::vector<LearningCurve> curves;
  std::vector<TradeOff> trade_offs;
};

}  // namespace plyscale::analysis
