#include "engine/games/dara/moves.hpp"

#include <cstdlib>

namespace plyscale {

std::vector<DaraMove> every_dara_move(int rows, int cols) {
  const int stride = cols + 1;
  std::vector<std::int16_t> cells;
  std::vector<DaraMove> moves;
  for (int nth = 0; nth < rows * cols; ++nth) {
    cells.push_back(static_cast<std::int16_t>(nth / cols * stride + nth % cols));
    moves.push_back({.target = cells.back()});
  }
  for (const std::int16_t origin : cells) {
    for (const std::int16_t target : cells) {
      if (std::abs(target - origin) != 1 && std::abs(target - origin) != stride) continue;
      moves.push_back({origin, target});
      for (const std::int16_t victim : cells) {
        if (victim != origin && victim != target) moves.push_back({origin, target, victim});
      }
    }
  }
  return moves;
}

}  // namespace plyscale
