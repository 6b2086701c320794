#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string>
#include <vector>

#include "engine/base/random.hpp"
#include "engine/core/scene.hpp"
#include "engine/core/terms.hpp"
#include "engine/games/every_move.hpp"
#include "engine/games/inputs.hpp"
#include "engine/games/move_set.hpp"
#include "engine/games/notation.hpp"
#include "engine/games/winning_line.hpp"

namespace plyscale {

class TicTacToe {
 public:
  using Move = std::uint8_t;  ///< The cell, which is also its bit.

  struct State {
    std::array<unsigned, 2> marks{};
    int plies = 0;
    bool won = false;  ///< By the seat that moved last.
  };

  static constexpr bool keeps_older_eval = true;
  static constexpr std::array terms{
      evaluations::Term{"ones", 10, "lines with one of the seat's marks and no other"},
      evaluations::Term{"twos", 30, "lines with two of its marks and no other"}};

  int seats() const { return 2; }
  State start() const { return {}; }
  bool over(const State& state) const { return state.won || state.plies == cells; }
  int mover(const State& state) const { return state.plies & 1; }
  int plies_left(const State& state) const { return cells - state.plies; }

  MoveSet moves(const State& state) const {
    return MoveSet(state.won ? 0 : board ^ state.marks[0] ^ state.marks[1]);
  }

  State after(const State& state, Move cell) const {
    const unsigned mark = 1U << cell;
    const unsigned second = mark * mover(state);
    const std::array marks{state.marks[0] | (mark ^ second), state.marks[1] | second};
    return {marks, state.plies + 1, (held[marks[0]][2] | held[marks[1]][2]) != 0};
  }

  float score(const State& state, int seat) const {
    if (!state.won) return 0.5F;
    return seat == mover(state) ? 0.0F : 1.0F;
  }

  /// A line that only one seat has entered is worth the square of its marks.
  int lines(const State& state) const {
    return open_lines(state.marks[0], state.marks[1]) - open_lines(state.marks[1], state.marks[0]);
  }

  std::array<int, terms.size()> term_values(const State& state) const {
    const auto [first, second] = state.marks;
    const int entered = count_open(first, second, 1) - count_open(second, first, 1);
    const int twos = count_open(first, second, 2) - count_open(second, first, 2);
    return {entered - twos, twos};
  }

  void observe(const State& state, learning::Observation& seen) const {
    seen.board({.rows = 3, .cols = 3, .symmetry = learning::Symmetry::full});
    seen.seats_are_alike();
    put_all(seen, Bits64{state.marks[mover(state)]}, 1);
    put_all(seen, Bits64{state.marks[1 - mover(state)]}, 2);
  }

  learning::MoveCells move_cells(const State& /*state*/, Move cell) const {
    return learning::MoveCells(cell);
  }

  std::vector<Move> every_move() const { return learning::moves_below<Move>(cells); }

  std::uint64_t hash(const State& state) const {
    return scramble(state.marks[0] << cells | state.marks[1]);
  }

  void write(Move cell, std::string& text) const { write_cell(cell % 3, cell / 3, text); }

  Scene scene(const State& state) const {
    return {Scene::Grid::of(3, 3, [&](int seat, int row, int col) {
      return (state.marks[seat] >> (3 * row + col) & 1) != 0;
    })};
  }

  drawings::Drawing drawing(const State& state) const {
    drawings::Drawing drawing = drawing_with_winning_line(scene(state), 3, "Three in a line.");
    drawing.options["look"] = "marks";
    return drawing;
  }

 private:
  static constexpr int cells = 9;
  static constexpr unsigned board = (1U << cells) - 1;

  /// `held[marks][n]` has a bit for each line on which more than `n` of the marks lie.
  static constexpr auto held = [] {
    // In octal, a digit is one row of the board.
    constexpr std::array<unsigned, 8> all_lines{0007, 0070, 0700, 0111, 0222, 0444, 0124, 0421};
    std::array<std::array<std::uint8_t, 4>, board + 1> table{};
    for (unsigned marks = 0; marks <= board; ++marks) {
      for (unsigned line = 0; line < all_lines.size(); ++line) {
        for (int n = 0; n < std::popcount(marks & all_lines[line]); ++n) {
          table[marks][n] |= static_cast<std::uint8_t>(1U << line);
        }
      }
    }
    return table;
  }();

  /// The lines with at least so many of `own` and none of `other`.
  static int count_open(unsigned own, unsigned other, int least) {
    return std::popcount(held[own][least - 1] & ~unsigned{held[other][0]});
  }

  static int open_lines(unsigned own, unsigned other) {
    return count_open(own, other, 1) + 3 * count_open(own, other, 2);
  }
};

void add_tictactoe(class Catalog& catalog);

}  // namespace plyscale
