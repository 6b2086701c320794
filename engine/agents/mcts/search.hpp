#pragma once

#include <functional>
#include <memory>
#include <span>

#include "engine/core/player.hpp"

namespace plyscale::mcts {

using PositionMaker = std::function<std::unique_ptr<Position>()>;

/// One thread's means of playing many simulations at once, each from the root.
class LinePlayer {
 public:
  /// The places of the moves of some plies, by ply and seat. Chance counts as a seat.
  using Line = std::span<const int>;

  virtual ~LinePlayer() = default;

  /// Follows each line, and then plays on at random. The arguments decide the games.
  virtual void play(const Position& root, std::span<const Line> lines, std::uint64_t seed,
                    const std::stop_token& stop) = 0;

  /// By seat, where that line ends. All are 0 if the game is over there.
  virtual std::span<const std::uint64_t> move_counts(int line) const = 0;
  virtual float score(int line, int seat) const = 0;
};

using LinePlayerMaker = std::function<std::unique_ptr<LinePlayer>()>;

/// Every variant of `uct`, on any game. Throws BadInput for keys that do not fit together. With
/// `make_lanes`, batches are played there; that needs random playouts, no RAVE, and no puzzle.
std::unique_ptr<Player> make_player(const Spec& agent, const PositionMaker& make_position,
                                    const LinePlayerMaker& make_lanes = {});

}  // namespace plyscale::mcts
