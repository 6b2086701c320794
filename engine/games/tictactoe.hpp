#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <string>

#include "engine/games/move_list.hpp"
#include "engine/games/notation.hpp"
#include "engine/random.hpp"

namespace plyscale {

class TicTacToe {
 public:
  using Move = std::uint8_t;  ///< The cell, which is also its bit.

  struct State {
    std::array<unsigned, 2> marks{};
    int plies = 0;
    bool won = false;  ///< By the seat that moved last.
  };

  int seats() const { return 2; }
  State start() const { return {}; }
  bool over(const State& state) const { return state.won || state.plies == cells; }
  int mover(const State& state) const { return state.plies & 1; }

  MoveList<Move, 9> moves(const State& state) const {
    const unsigned empty = state.won ? 0 : ~(state.marks[0] | state.marks[1]);
    MoveList<Move, cells> list;
    for (Move cell = 0; cell < cells; ++cell) list.add_if((empty >> cell & 1) != 0, cell);
    return list;
  }

  State after(State state, Move cell) const {
    const unsigned marks = state.marks[mover(state)] |= 1U << cell;
    state.won = std::ranges::any_of(rows, [&](unsigned row) { return (marks & row) == row; });
    ++state.plies;
    return state;
  }

  float score(const State& state, int seat) const {
    if (!state.won) return 0.5F;
    return seat == mover(state) ? 0.0F : 1.0F;
  }

  /// A line that only one seat has entered is worth the square of its marks.
  int lines(const State& state) const {
    int value = 0;
    for (const unsigned row : rows) {
      const int first = std::popcount(state.marks[0] & row);
      const int second = std::popcount(state.marks[1] & row);
      if (first == 0 || second == 0) value += first * first - second * second;
    }
    return value;
  }

  std::uint64_t hash(const State& state) const {
    return scramble(state.marks[0] << cells | state.marks[1]);
  }

  void write(Move cell, std::string& text) const { write_cell(cell % 3, cell / 3, text); }

 private:
  static constexpr int cells = 9;
  /// In octal, a digit is one row of the board.
  static constexpr std::array<unsigned, 8> rows{0007, 0070, 0700, 0111, 0222, 0444, 0124, 0421};
};

void add_tictactoe(class Catalog& catalog);

}  // namespace plyscale
