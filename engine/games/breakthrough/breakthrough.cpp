#include "engine/games/breakthrough/breakthrough.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "engine/agents/agents.hpp"
#include "engine/games/board.hpp"
#include "engine/games/inputs.hpp"

namespace plyscale::classics::breakthrough {
namespace {

/// The table of Lorentz and Horey (2013), stretched from 8 by 8 to the board. Rows count from home.
int square_value(int row, int col, int rows, int cols) {
  constexpr std::array at_side{5, 2, 4, 7, 11, 16, 20, 36};
  constexpr std::array inside{15, 3, 6, 10, 15, 21, 28, 36};
  const int from_side = std::min(col, cols - 1 - col);
  const bool is_weak = from_side == 0 || (row == 0 && from_side == 3);
  return (is_weak ? at_side : inside)[(7 * row + (rows - 1) / 2) / (rows - 1)];
}

// The lowest and the highest of some cells.
int first_of(Bits64 cells) { return std::countr_zero(cells); }
int first_of(Bits128 cells) { return count((cells - 1) & ~cells); }
int last_of(Bits64 cells) { return 63 - std::countl_zero(cells); }

int last_of(Bits128 cells) {
  return any(high_word(cells)) ? 64 + last_of(high_word(cells)) : last_of(low_word(cells));
}

std::unique_ptr<Rules> make_breakthrough(const Spec& spec) {
  const int rows = spec.integer("rows");
  const int cols = spec.integer("cols");
  if (rows * cols <= width_in_bits<Bits64>) return rules_of(SmallBreakthrough(rows, cols));
  return rules_of(LargeBreakthrough(rows, cols));
}

}  // namespace

template <class Bits>
Breakthrough<Bits>::Breakthrough(int rows, int cols) : grid_(rows, cols) {
  for (int cell = 0; cell < rows * cols; ++cell) {
    const int value = square_value(cell / cols, cell % cols, rows, cols);
    for_each_bit(static_cast<Bits64>(value), [&](int digit) {
      square_values_[0][digit] |= bit<Bits>(cell);
      square_values_[1][digit] |= bit<Bits>(rows * cols - 1 - cell);
    });
  }
}

template <class Bits>
auto Breakthrough<Bits>::term_values(const State& state) const -> std::array<int, terms.size()> {
  auto values = terms_of(state.pieces[0], state.pieces[1], 0);
  const auto against = terms_of(state.pieces[1], state.pieces[0], 1);
  for (std::size_t i = 0; i < values.size(); ++i) values[i] -= against[i];
  return values;
}

template <class Bits>
[[gnu::always_inline]] inline auto Breakthrough<Bits>::terms_of(Bits own, Bits other,
                                                                int seat) const
    -> std::array<int, terms.size()> {
  const auto value_of = [&](Bits pieces) {
    int sum = 0;
    for (std::size_t digit = 0; digit < square_values_[seat].size(); ++digit) {
      sum += count(pieces & square_values_[seat][digit]) << digit;
    }
    return sum;
  };
  const auto once_and_twice = [&](Bits pieces, int owner) {
    const Bits left = grid_.stepped(pieces, owner, -1);
    const Bits right = grid_.stepped(pieces, owner, 1);
    return std::pair(left | right, left & right);
  };
  const auto [defended, defended_twice] = once_and_twice(own, seat);
  const auto [attacked, attacked_twice] = once_and_twice(other, 1 - seat);
  const Bits outnumbered = (attacked & ~defended) | (attacked_twice & ~defended_twice);
  const int cells_crossed = seat == 0 ? last_of(own) : grid_.rows * grid_.cols - 1 - first_of(own);
  return {count(own), value_of(own), value_of(own & ~outnumbered),
          any(own) ? cells_crossed / grid_.cols : 0};
}

template <class Bits>
std::vector<Step> Breakthrough<Bits>::every_move() const {
  std::vector<Step> steps;
  const auto cells = static_cast<std::uint8_t>(grid_.rows * grid_.cols);
  for (std::uint8_t from = 0; from < cells; ++from) {
    for (std::uint8_t to = 0; to < cells; ++to) {
      const int aside = std::abs(to % grid_.cols - from % grid_.cols);
      if (std::abs(to / grid_.cols - from / grid_.cols) != 1 || aside > 1) continue;
      steps.push_back({from, to, false});
      if (aside == 1) steps.push_back({from, to, true});
    }
  }
  return steps;
}

/// The fourth content is a piece that the mover can take.
template <class Bits>
void Breakthrough<Bits>::observe(const State& state, learning::Observation& seen) const {
  seen.board({.rows = grid_.rows,
              .cols = grid_.cols,
              .contents = 4,
              .symmetry = learning::Symmetry::mirror,
              .view = state.mover == 0 ? learning::View::upright : learning::View::upside_down,
              .cells_per_move = 2});
  seen.seats_are_alike();
  const Bits own = state.pieces[state.mover];
  const Bits other = state.pieces[1 - state.mover];
  const auto [left, straight, right] = grid_.targets(own, other, state.mover);
  put_all(seen, own, 1);
  put_all(seen, other, 2);
  put_all(seen, other & (left | right), 3);
}

template <class Bits>
drawings::Fields Breakthrough<Bits>::fields(const State& state) const {
  const auto holds = [&](int seat, int row, int col) {
    return has(state.pieces[seat], row * grid_.cols + col);
  };
  return Scene{Scene::Grid::of(grid_.rows, grid_.cols, holds)}.fields();
}

template <class Bits>
drawings::Drawing Breakthrough<Bits>::drawing(const State& state) const {
  drawings::Board board{.look = drawings::Board::Look::pawns,
                        .rows = grid_.rows,
                        .cols = grid_.cols,
                        .move_help = "A move is a step such as a2-a3, or a capture such as a2xb3."};
  for (int cell = 0; cell < grid_.rows * grid_.cols; ++cell) {
    board.cells += has(state.pieces[0], cell) ? 'X' : (has(state.pieces[1], cell) ? 'O' : '.');
  }
  return drawing_of(board);
}

template class Breakthrough<Bits64>;
template class Breakthrough<Bits128>;

void add_to(Catalog& catalog) {
  searches::add_searches(catalog);
  catalog.add_game(
      {.declaration =
           {.name = "breakthrough",
            .summary = "step forwards and take diagonally; the first to the far row wins",
            .parameters =
                {Parameter::integer("rows", 5, longest_side, "the board's height").by_default("8"),
                 Parameter::integer("cols", 2, longest_side, "the board's width").by_default("8")}},
       .make = make_breakthrough});
  AgentList<Uct>::add_to<SmallBreakthrough>(catalog);
}

}  // namespace plyscale::classics::breakthrough
