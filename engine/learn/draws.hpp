// The random choices of self-play.
#pragma once

#include <span>

#include "engine/core/position.hpp"

namespace plyscale::learning {

/// Uniform in (0, 1).
inline float uniform(Random& random) {
  constexpr int steps = 1 << 23;
  return (static_cast<float>(random.below(steps)) + 0.5F) / steps;
}

/// Gives chance, and every seat that moves, a uniformly random move.
inline void draw_moves(const Position& position, Random& random, std::span<int> moves) {
  for (int seat = 0; seat < position.ply_width(); ++seat) {
    const int count = position.move_count(seat);
    moves[seat] = count > 1 ? random.below(count) : 0;
  }
}

}  // namespace plyscale::learning
