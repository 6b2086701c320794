#include "engine/games/othello/othello.hpp"

#include <algorithm>

#include "engine/agents/agents.hpp"
#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/games/board.hpp"
#include "engine/games/inputs.hpp"

namespace plyscale::classics::othello {
namespace {

/// The heuristic of Yoshioka, Ishii and Ito (1999), which Lucas and Runarsson (2006) made the
/// standard opponent, in hundredths. Other sizes go by the same distances from the borders.
int weight_of_square(int size, int col, int row) {
  constexpr std::array<std::array<int, 4>, 4> quarter{
      {{100, -25, 10, 5}, {-25, -25, 1, 1}, {10, 1, 5, 2}, {5, 1, 2, 1}}};
  const auto depth = [&](int place) { return std::min({place, size - 1 - place, 3}); };
  return quarter[depth(row)][depth(col)];
}

/// From -100 to 100.
int lead_in_percent(int first, int second) {
  return 100 * (first - second) / std::max(first + second, 1);
}

std::unique_ptr<Rules> make_othello(const Spec& spec) {
  const int size = spec.integer("size");
  if (size % 2 != 0) {
    throw BadInput("size={} leaves no centre for the first four discs; use 4, 6, 8 or 10", size);
  }
  if (size <= SquareGrid<Bits64>::stride) return rules_of(SmallOthello(size));
  return rules_of(LargeOthello(size));
}

}  // namespace

template <class Bits>
Othello<Bits>::Othello(int size) : board_(size), squares_{{{100}, {-25}, {10}, {5}, {2}, {1}}} {
  const auto disc = [&](int col, int row) {
    return bit<Bits>(board_.cell_at(size / 2 - col, size / 2 - row));
  };
  start_ = {.own = disc(1, 0) | disc(0, 1), .other = disc(0, 0) | disc(1, 1)};
  for (Squares& squares : squares_) {
    squares.cells = board_.where(
        [&](int col, int row) { return weight_of_square(size, col, row) == squares.weight; });
  }
}

template <class Bits>
int Othello<Bits>::weighted_pieces(const State& state) const {
  int sum = 0;
  for (const auto& [weight, cells] : squares_) {
    sum += weight * (count(state.own & cells) - count(state.other & cells));
  }
  return state.mover == 0 ? sum : -sum;
}

template <class Bits>
auto Othello<Bits>::term_values(const State& state) const -> std::array<int, terms.size()> {
  const Bits black = state.discs(0);
  const Bits white = state.discs(1);
  const Bits open = empty(state);
  const auto lead_on = [&](Bits cells) { return count(black & cells) - count(white & cells); };
  return {lead_in_percent(count(black), count(white)),
          lead_in_percent(count(placements(state, 0)), count(placements(state, 1))),
          lead_in_percent(count(board_.around(white) & open), count(board_.around(black) & open)),
          lead_on(board_.corners()),
          lead_on(board_.around(board_.corners() & open)),
          lead_on(board_.stable(black, white) | board_.stable(white, black)),
          weighted_pieces(state)};
}

template <class Bits>
auto Othello<Bits>::read_state(std::string_view setup) const -> State {
  std::string letters;
  for (const std::string_view word : words(setup)) letters += lower_case(word);
  const int cells = count(board_.cells());
  if (letters.find_first_not_of("xo-*.") != std::string::npos) {
    throw BadInput("the setup {} may hold only X for Black, O for White and - for an empty cell",
                   in_quotes(setup));
  }
  std::ranges::replace(letters, '*', 'x');
  if (std::ssize(letters) != cells + 1) {
    throw BadInput(
        "the setup has {} letters; it needs {}, one for each cell and then X or O to move",
        letters.size(), cells + 1);
  }
  const char own = letters.back();
  if (own != 'x' && own != 'o')
    throw BadInput("the setup must end with X or O, the colour to move");
  const auto discs = [&](char colour) {
    return board_.where(
        [&](int col, int row) { return letters[row * board_.size() + col] == colour; });
  };
  return {.own = discs(own), .other = discs(own == 'x' ? 'o' : 'x')};
}

template <class Bits>
std::string Othello<Bits>::write_state(const State& state) const {
  return board_.letters(state.discs(0), state.discs(1), '-') + (state.mover == 0 ? " X" : " O");
}

template <class Bits>
void Othello<Bits>::observe(const State& state, learning::Observation& seen) const {
  seen.board({.rows = board_.size(),
              .cols = board_.size(),
              .contents = 4,
              .row_step = SquareGrid<Bits>::stride,
              .symmetry = learning::Symmetry::full});
  seen.seats_are_alike();
  put_all(seen, state.own, 1);
  put_all(seen, state.other, 2);
  put_all(seen, board_.placements(state.own, state.other), 3);
  constexpr int most_counted = 15;
  seen.count(count(state.own), most_counted);
  seen.count(count(state.other), most_counted);
}

template <class Bits>
drawings::Fields Othello<Bits>::fields(const State& state) const {
  return Scene{board_.owners(state.discs(0), state.discs(1)),
               {{"discs", {points(state, 0), points(state, 1)}}}}
      .fields();
}

template <class Bits>
drawings::Drawing Othello<Bits>::drawing(const State& state) const {
  return drawings::drawing_of(
      {.look = drawings::Board::Look::discs,
       .rows = board_.size(),
       .cols = board_.size(),
       .cells = board_.letters(state.discs(0), state.discs(1)),
       .caption = fmt::format("Discs: Black {}, White {}.", points(state, 0), points(state, 1)),
       .move_help = "A move is a cell, such as c2, or pass when no disc can be placed."});
}

template class Othello<Bits64>;
template class Othello<Bits128>;

void add_to(Catalog& catalog) {
  searches::add_searches(catalog);
  catalog.add_game(
      {{.name = "othello",
        .summary = "outflank discs to flip them; more discs win",
        .parameters = {Parameter::integer("size", 4, 10, "the board's side, an even number")
                           .by_default("8")}},
       make_othello});
  AgentList<AlphaBeta, Uct>::add_to<SmallOthello>(catalog);
  catalog.add_evaluation<SmallOthello, LargeOthello>(
      {.name = "wpc",
       .summary = "the standard weighted piece counter",
       .reported = [](int hundredths) { return hundredths / 100.0; }},
      [](const auto& game, const auto& state) { return game.weighted_pieces(state); });
}

}  // namespace plyscale::classics::othello
