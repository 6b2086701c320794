// Exact solving, with the game's type erased. `Catalog::make_solver` makes a solver.
#pragma once

#include <cstddef>
#include <stop_token>

#include "engine/base/error.hpp"
#include "engine/core/position.hpp"

namespace plyscale {

struct SolverLimits {
  int threads = 1;
  std::size_t table_mb = 256;  ///< The table starts tiny, and grows to at most this.
  double seconds = 600;        ///< Wall time for each call.
};

/// The solver's time ran out. The solver stays usable, and keeps what it has proved.
class Unsolved : public Failure {
 public:
  using Failure::Failure;
};

/// Solves positions of one game, one call at a time. What earlier calls left in its table changes
/// how long an answer takes, never the answer. The searches throw Unsolved or Stopped.
class Solver {
 public:
  virtual ~Solver() = default;

  /// For the seat to move, also once the game is over. In sowing games it is the final margin. In
  /// line games a draw is 0, a win (cells + 1 - stones before the winning move) / 2, and a loss
  /// the negative of that.
  virtual int score(const Position& position, const std::stop_token& stop) = 0;

  /// 1, 0.5 or 0 for the seat to move, which is quicker to prove than the score.
  virtual float result(const Position& position, const std::stop_token& stop) = 0;

  /// Whether the seat to move can still force `result` or better after `move`.
  virtual bool secures(const Position& position, int move, float result,
                       const std::stop_token& stop) = 0;

  /// Likewise for `score` or more. By default it refuses.
  virtual bool secures_score(const Position& /*position*/, int /*move*/, int /*score*/,
                             const std::stop_token& /*stop*/) {
    throw Failure("this game's solver cannot tell which moves keep a score");
  }

  // These three search nothing. Accuracy positions are drawn by them, so they must not change.

  /// The empty cells, or the stones still in the pits. No move raises it.
  virtual int left(const Position& position) const = 0;

  /// The most that may be `left` in a position that takes milliseconds.
  virtual int quick_left() const = 0;

  /// Whether `move` neither ends the game nor lets the other seat win with the next ply.
  virtual bool is_quiet(const Position& position, int move) const = 0;
};

}  // namespace plyscale
