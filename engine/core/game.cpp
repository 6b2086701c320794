#include "engine/core/game.hpp"

#include "engine/base/error.hpp"

namespace plyscale::searches {

void refuse_dead_end() {
  throw BadInput(
      "the game has reached a state with no legal move that is not over; let over(state) hold "
      "there, or let moves(state) offer a pass");
}

}  // namespace plyscale::searches
