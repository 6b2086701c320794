// The usual forms of a game's `every_move`.
#pragma once

#include <numeric>
#include <optional>
#include <vector>

#include "engine/games/wide_bits.hpp"

namespace plyscale::learning {

template <class Move>
std::vector<Move> moves_below(int count) {
  std::vector<Move> moves(count);
  std::iota(moves.begin(), moves.end(), Move{0});
  return moves;
}

/// A move for each of `cells`, and then perhaps one such as a pass.
template <class Move>
std::vector<Move> moves_to(const auto& cells, std::optional<Move> last) {
  std::vector<Move> moves;
  for_each_bit(cells, [&](int cell) { moves.push_back(static_cast<Move>(cell)); });
  if (last) moves.push_back(*last);
  return moves;
}

}  // namespace plyscale::learning
