#include "engine/position.hpp"

#include <algorithm>

#include <fmt/ranges.h>

#include "engine/error.hpp"
#include "engine/text.hpp"

namespace plyscale {
namespace {

std::string legal_moves_in_brief(const Position& position) {
  constexpr int most_shown = 12;
  std::vector<std::string> shown;
  for (int seat = 0; seat < position.seats(); ++seat) {
    const int count = position.move_count(seat);
    for (int move = 0; move < std::min(count, most_shown); ++move) {
      shown.push_back(position.notation(seat, move));
    }
    if (count > most_shown) shown.push_back(fmt::format("and {} more", count - most_shown));
  }
  return fmt::format("{}", fmt::join(shown, " "));
}

bool play_written(Position& position, std::string_view written, std::vector<int>& moves) {
  for (int seat = 0; seat < position.seats(); ++seat) {
    for (int move = 0; move < position.move_count(seat); ++move) {
      if (position.notation(seat, move) != written) continue;
      moves[seat] = move;
      position.play(moves);
      return true;
    }
  }
  return false;
}

}  // namespace

void Position::play_uniformly(int plies, Random& random, std::span<int> moves_made) {
  std::vector<int> moves(seats());
  while (!over() && plies_ < plies) {
    for (int seat = 0; seat < seats(); ++seat) {
      if (move_count(seat) == 0) continue;
      moves[seat] = random.below(move_count(seat));
      if (!moves_made.empty()) ++moves_made[seat];
    }
    play(moves);
  }
}

void play_line(Position& position, std::string_view line) {
  std::vector<int> moves(position.seats());
  for (const std::string_view written : words(line)) {
    const int ply = position.plies() + 1;
    if (position.over()) {
      throw BadInput("move {}, {}, comes after the game has ended", ply, in_quotes(written));
    }
    if (!play_written(position, lower_case(written), moves)) {
      throw BadInput("move {}, {}, is illegal; the legal moves are {}{}", ply, in_quotes(written),
                     legal_moves_in_brief(position),
                     written == trimmed(line) ? ", with spaces between moves" : "");
    }
  }
}

}  // namespace plyscale
