// Connect Four on bitboards. A column is `rows + 1` bits from the bottom up; the spare bit keeps
// shifted lines from wrapping, and an addition at the bottom carries up to the first empty cell.
#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "engine/core/playouts.hpp"
#include "engine/core/scene.hpp"
#include "engine/core/terms.hpp"
#include "engine/games/bits.hpp"
#include "engine/games/connect4/threats.hpp"
#include "engine/games/every_move.hpp"
#include "engine/games/inputs.hpp"
#include "engine/games/lanes.hpp"
#include "engine/games/move_set.hpp"
#include "engine/games/notation.hpp"
#include "engine/games/winning_line.hpp"

namespace plyscale {

template <class BitsType>
struct Connect4Board {
  using Bits = BitsType;

  constexpr Connect4Board(int row_count, int column_count) : rows(row_count), cols(column_count) {
    for (int col = 0; col < cols; ++col) {
      bottom |= bit<Bits>(col * (rows + 1));
      gather |= bit<Bits>(col * rows);
    }
    cells = bottom * (bit<Bits>(rows) - 1);
  }

  int rows;
  int cols;
  Bits bottom = 0;
  Bits cells = 0;
  /// A product with this lines the bottom bits up from bit `(cols - 1) * rows`. With more than
  /// `rows + 1` columns its terms would collide.
  Bits gather = 0;
};

/// The usual board, with its shifts and masks known to the compiler.
struct UsualConnect4Board {
  using Bits = Bits64;
  static constexpr int rows = 6;
  static constexpr int cols = 7;
  static constexpr Bits bottom = Connect4Board<Bits>(rows, cols).bottom;
  static constexpr Bits cells = Connect4Board<Bits>(rows, cols).cells;
  static constexpr Bits gather = Connect4Board<Bits>(rows, cols).gather;
};

namespace lanes {

// What Connect4 does with them, on the widest vectors that the CPU has.

void play_connect4(const Connect4Board<Bits64>& board, Games& games);

struct Connect4End {
  Bits64 taken;
  Bits64 own_and_won;  ///< The mover's stones, and in the top bit whether the other seat has won.
};

/// One playout on the usual board, from an unfinished position.
Connect4End finish_connect4(Bits64 own, Bits64 taken, Dice& dice);

}  // namespace lanes

int connect4_net_wins(const Connect4Board<Bits64>& board, Bits64 own, Bits64 taken,
                      const Playouts& playouts);

template <class Board>
class Connect4 {
 public:
  using Bits = typename Board::Bits;
  using Move = std::uint8_t;  ///< The column.

  struct State {
    Bits own = 0;  ///< The mover's stones.
    Bits taken = 0;
    int plies = 0;
    bool won = false;  ///< By the seat that moved last.
  };

  static constexpr bool keeps_older_eval = true;
  static constexpr std::array terms{
      evaluations::Term{"lines", 3, "the value by eval=lines"},
      evaluations::Term{"centre", 15, "the seat's stones in the middle column or two"},
      evaluations::Term{"threats", 5, "the empty cells that would give it four"},
      evaluations::Term{"stacked", 110, "its threats right under another of its own"},
      evaluations::Term{"odd", 110, "seat 0's threats in odd rows"},
      evaluations::Term{"even", 45, "seat 1's threats in even rows"},
      evaluations::Term{"zugzwang", 90, "having the threats that win once the board fills up"},
      evaluations::Term{"prospects", 40, "cells in its own rows, in lines that it has half filled"},
      evaluations::Term{"immediate", 700, "having the move, and a threat that it can play"}};

  explicit Connect4(Board board = {}) : board_(board) {}

  const Board& board() const { return board_; }
  int seats() const { return 2; }
  State start() const { return {}; }
  bool over(const State& state) const { return state.won || state.taken == board_.cells; }
  int mover(const State& state) const { return state.plies & 1; }
  int plies_left(const State& state) const { return board_.rows * board_.cols - state.plies; }
  MoveSet moves(const State& state) const { return MoveSet(state.won ? 0 : open_columns(state)); }

  [[gnu::always_inline]] State after(const State& state, Move col) const {
    return with_stone(state, landing(state, col));
  }

  float score(const State& state, int seat) const {
    if (!state.won) return 0.5F;
    return seat == mover(state) ? 0.0F : 1.0F;
  }

  /// Draws columns until one has room, which is as uniform as listing them, and quicker.
  [[gnu::flatten]] State playout(State state, Dice& dice) const {
    if constexpr (std::same_as<Board, UsualConnect4Board>) {
      if (over(state)) return state;
      const auto [taken, own_and_won] = lanes::finish_connect4(state.own, state.taken, dice);
      return {own_and_won & board_.cells, taken, count(taken), has(own_and_won, 63)};
    }
    while (!over(state)) {
      const Bits cell = landing(state, dice.below(board_.cols));
      if (cell != 0) state = with_stone(state, cell);
    }
    return state;
  }

  int net_wins(const State& state, const Playouts& playouts) const
    requires std::same_as<Bits, Bits64>
  {
    return searches::net_wins_in_lanes(*this, state, playouts);
  }

  void play_in_lanes(std::span<const State> starts, const Playouts& playouts,
                     std::span<std::int8_t> results) const
    requires std::same_as<Bits, Bits64>
  {
    lanes::Games games(starts, playouts,
                       [](const State& state) { return std::array{state.own, state.taken}; });
    lanes::play_connect4({board_.rows, board_.cols}, games);
    games.copy_results(results);
  }

  /// Each line of four cells that only one seat has entered is worth 1, 4 or 16, by its stones.
  int lines(const State& state) const {
    const Bits other = state.own ^ state.taken;
    const int value = open_lines(state.own, other) - open_lines(other, state.own);
    return mover(state) == 0 ? value : -value;
  }

  [[gnu::flatten]] std::array<int, terms.size()> term_values(const State& state) const {
    const Bits first = mover(state) == 0 ? state.own : state.own ^ state.taken;
    const Bits second = first ^ state.taken;
    const evaluations::Connect4Threats<Board> threats(board_, {first, second});
    const bool wins = threats.is_immediate(mover(state));
    return {lines(state),
            count(first & centre()) - count(second & centre()),
            threats.all(0) - threats.all(1),
            threats.stacked(0) - threats.stacked(1),
            threats.in_own_rows(0),
            -threats.in_own_rows(1),
            threats.zugzwang(),
            threats.prospects(0) - threats.prospects(1),
            wins ? 1 - 2 * mover(state) : 0};
  }

  /// The cell that it fills.
  int move_key(const State& state, Move col) const { return count(landing(state, col) - 1); }

  /// The seats are not alike, since odd and even rows mean something else to each.
  void observe(const State& state, learning::Observation& seen) const {
    seen.board({.rows = board_.rows,
                .cols = board_.cols,
                .contents = 4,
                .row_step = 1,
                .col_step = height(),
                .symmetry = learning::Symmetry::mirror});
    put_all(seen, state.own, 1);
    put_all(seen, state.own ^ state.taken, 2);
    put_all(seen, (state.taken + board_.bottom) & board_.cells, 3);
  }

  learning::MoveCells move_cells(const State& state, Move col) const {
    return learning::MoveCells(move_key(state, col));
  }

  std::vector<Move> every_move() const { return learning::moves_below<Move>(board_.cols); }

  /// The sum has a distinct value for each position.
  std::uint64_t hash(const State& state) const { return hash_bits(0, state.own + state.taken); }

  void write(Move col, std::string& text) const { write_number(col + 1, text); }

  Scene scene(const State& state) const {
    auto grid = Scene::Grid::of(board_.rows, board_.cols, [&](int seat, int row, int col) {
      return has(seat == mover(state) ? state.own : state.own ^ state.taken, col * height() + row);
    });
    grid.falls = true;
    return {grid};
  }

  drawings::Drawing drawing(const State& state) const {
    return drawing_with_winning_line(scene(state), 4, "Four in a line.");
  }

 private:
  int height() const { return board_.rows + 1; }
  std::array<int, 4> directions() const { return {1, height() - 1, height(), height() + 1}; }

  Bits centre() const {
    const Bits column = bit<Bits>(board_.rows) - 1;
    return column << (board_.cols - 1) / 2 * height() | column << board_.cols / 2 * height();
  }

  /// A bit for each column that has room.
  unsigned open_columns(const State& state) const {
    const Bits open = ~state.taken >> (board_.rows - 1) & board_.bottom;
    if (board_.cols <= height()) {
      const Bits lined_up = open * board_.gather >> (board_.cols - 1) * board_.rows;
      return static_cast<unsigned>(lined_up) & ((1U << board_.cols) - 1);
    }
    unsigned columns = 0;
    for (int col = 0; col < board_.cols; ++col)
      columns |= unsigned{has(open, col * height())} << col;
    return columns;
  }

  /// Where a stone dropped in `col` comes to rest; nothing if the column is full.
  Bits landing(const State& state, int col) const {
    return (state.taken + bit<Bits>(col * height())) & ~state.taken & board_.cells;
  }

  /// Returned through memory, a state stalls the loads that follow, and searches run at half speed.
  [[gnu::always_inline]] State with_stone(const State& state, Bits cell) const {
    return {state.own ^ state.taken, state.taken | cell, state.plies + 1,
            has_four(state.own | cell)};
  }

  [[gnu::always_inline]] bool has_four(Bits stones) const {
    Bits fours = 0;
    for (const int step : directions()) {
      const Bits pairs = stones & stones >> step;
      fours |= pairs & pairs >> 2 * step;
    }
    return fours != 0;
  }

  int open_lines(Bits own, Bits other) const {
    const Bits usable = board_.cells & ~other;
    int value = 0;
    for (const int step : directions()) {
      // Each bit speaks for the line that starts there, counted from its two halves.
      const Bits usable_pair = usable & usable >> step;
      const Bits open = usable_pair & usable_pair >> 2 * step;
      const Bits near_any = own | own >> step;
      const Bits near_both = own & own >> step;
      const Bits far_any = near_any >> 2 * step;
      const Bits far_both = near_both >> 2 * step;
      value += count(open & (near_any | far_any)) +
               3 * count(open & (near_both | far_both | (near_any & far_any))) +
               12 * count(open & ((near_both & far_any) | (near_any & far_both)));
    }
    return value;
  }

  [[no_unique_address]] Board board_;
};

using UsualConnect4 = Connect4<UsualConnect4Board>;
using SmallConnect4 = Connect4<Connect4Board<Bits64>>;
using LargeConnect4 = Connect4<Connect4Board<Bits128>>;

void add_connect4(class Catalog& catalog);

}  // namespace plyscale
