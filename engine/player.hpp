#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>

#include "engine/position.hpp"

namespace plyscale {

/// What a player is told besides the position.
struct Turn {
  int seat;
  std::uint64_t seed;           ///< New for each move, and the only source of chance.
  const std::stop_token& stop;  ///< A search polls this, and throws Stopped.
};

struct Decision {
  int move = 0;                 ///< Its place among the seat's legal moves.
  std::optional<double> value;  ///< For the seat, on the agent's own scale.
  int depth = 0;                ///< Plies searched in full.
  std::int64_t nodes = 0;       ///< Positions visited, or simulations.
};

/// An agent at work in one seat of one game. It plays many matches, one at a time, and must carry
/// nothing from one into the next.
class Player {
 public:
  virtual ~Player() = default;

  /// Called before each match, off the clock.
  virtual void begin_match() {}

  virtual Decision decide(const Position& position, const Turn& turn) = 0;

  /// True if a decision takes less time than reading the clock, so that few of them are timed.
  /// Such a player searches nothing, and reports no nodes or depth.
  virtual bool is_instant() const { return false; }

  /// True if it draws uniformly from the legal moves. A match of none but such players is left to
  /// the position, which saves two virtual calls a ply.
  virtual bool is_uniform() const { return false; }
};

}  // namespace plyscale
