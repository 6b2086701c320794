#include "engine/learn/duel.hpp"

#include <algorithm>

#include "engine/learn/draws.hpp"
#include "engine/learn/returns.hpp"

namespace plyscale::learning {

float Duel::play(std::uint64_t opening, const std::stop_token& stop) {
  float total = 0;
  for (int seat = 0; seat < position_->seats(); ++seat)
    total += play_in(seat, Random(opening), stop);
  return total / static_cast<float>(position_->seats());
}

float Duel::play_in(int seat, Random random, const std::stop_token& stop) {
  Position& position = *position_;
  const int opening_plies = position.seats() > 1 ? 3 : 0;  // One slip can spoil a puzzle.
  std::vector<int> moves(position.ply_width());
  position.restart();
  for (int ply = 0; !position.over(); ++ply) {
    throw_if_stopped(stop);
    if (ply == Returns::most_plies) return 0.5F;
    draw_moves(position, random, moves);
    std::size_t first = 0;
    for_each_chooser(position, [&](int mover) {
      if (ply < opening_plies) return;
      sides_[mover == seat ? 0 : 1]->predict(position, prediction_, stop);
      const auto priors = std::span(prediction_.priors).subspan(first, position.move_count(mover));
      moves[mover] = static_cast<int>(std::ranges::max_element(priors) - priors.begin());
      first += priors.size();
    });
    position.set_after(position, moves);
  }
  return position.score(seat);
}

}  // namespace plyscale::learning
