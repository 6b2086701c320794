// Go with area scoring and positional superko, and without suicide.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "engine/core/drawing.hpp"
#include "engine/core/game.hpp"
#include "engine/core/terms.hpp"
#include "engine/games/every_move.hpp"
#include "engine/games/go/grid.hpp"
#include "engine/games/move_array.hpp"
#include "engine/games/notation.hpp"

namespace plyscale {
class Catalog;
}

namespace plyscale::classics::go {

extern const notations::Formats file_formats;

template <class GridType>
class Go {
 public:
  using Grid = GridType;
  using Bits = typename Grid::Bits;
  using Stones = std::array<Bits, 2>;  ///< By seat. Seat 0 is Black.
  using Move = std::int16_t;           ///< A point of the Grid, or `pass`.
  using Moves = MoveArray<Move, Grid::largest_size * Grid::largest_size + 1>;

  static constexpr Move pass = -1;

  /// The boards of a game so far, latest first. States share them, so a copy costs one pointer.
  struct History {
    Stones stones;
    std::shared_ptr<const History> earlier;
  };

  struct State {
    Stones stones{};
    Bits ever_taken{};  ///< Only a stone on one of these points can repeat a board.
    std::shared_ptr<const History> earlier;
    std::uint64_t line = 0;  ///< A hash of the moves so far, and so of the history too.
    int plies = 0;
    int passes = 0;  ///< In a row.
    Move ko = pass;  ///< The point, if any, at which the mover would retake a ko at once.
  };

  /// The goals of MIGOS (van der Werf, van den Herik and Uiterwijk 2003).
  static constexpr std::array terms{
      evaluations::Term{"stones", 100, "stones on the board"},
      evaluations::Term{"liberties", 20, "empty points beside a stone"},
      evaluations::Term{"euler", -80, "groups less the holes in them, where diagonals connect"},
      evaluations::Term{"edge", -20, "stones on the first line"},
      evaluations::Term{"territory", 100, "empty points that reach one colour only"}};

  Go(int size, double komi) : grid_(size), komi_(komi) {}

  const Grid& grid() const { return grid_; }
  int seats() const { return 2; }
  State start() const { return {}; }
  bool over(const State& state) const { return state.passes == 2 || plies_left(state) == 0; }
  int mover(const State& state) const { return state.plies & 1; }
  int plies_left(const State& state) const { return 4 * grid_.size() * grid_.size() - state.plies; }
  std::uint64_t hash(const State& state) const { return state.line; }

  std::uint64_t board_hash(const State& state) const {
    const std::uint64_t turn = derive(2 * state.passes + mover(state), state.ko);
    return hash_bits(hash_bits(turn, state.stones[0]), state.stones[1]);
  }

  Moves moves(const State& state) const {
    Moves moves;
    if (over(state)) return moves;
    for_each_bit(legal_among(state, empty(state)),
                 [&](int point) { moves.add(static_cast<Move>(point)); });
    moves.add(pass);
    return moves;
  }

  State after(const State& state, Move move) const {
    State next{.stones = state.stones,
               .ever_taken = state.ever_taken,
               .line = derive(state.line, move),
               .plies = state.plies + 1};
    if (move == pass) {
      next.earlier = state.earlier;
      next.passes = state.passes + 1;
      return next;
    }
    const Bits stone = bit<Bits>(move);
    const Bits taken = grid_.captives(own(state), other(state), move);
    next.stones[mover(state)] = own(state) | stone;
    next.stones[mover(next)] = other(state) ^ taken;
    next.ever_taken = state.ever_taken | taken;
    next.earlier = std::make_shared<const History>(History{state.stones, state.earlier});
    if (count(taken) == 1 && !any(Grid::beside(stone) & grid_.points() & ~other(state))) {
      next.ko = static_cast<Move>(nth_bit(taken, 0));
    }
    return next;
  }

  /// The seat's stones, and the empty points that reach no others.
  int area(const State& state, int seat) const {
    return count(state.stones[seat] | grid_.territory(state.stones[seat], state.stones[1 - seat]));
  }

  int points(const State& state, int seat) const {
    return static_cast<int>(exact_points(state, seat));
  }

  float exact_points(const State& state, int seat) const {
    return static_cast<float>(area(state, seat) + seat * komi_);
  }

  float score(const State& state, int seat) const {
    const int lead = area(state, 0) - area(state, 1);
    if (lead == komi_) return 0.5F;
    return (lead > komi_) == (seat == 0) ? 1.0F : 0.0F;
  }

  /// Playouts fill no eye of the mover's, and pass only when nothing else is left.
  bool suits_playouts(const State& state, Move move) const {
    const Bits eyes = grid_.eyes(own(state), other(state));
    return move == pass ? !any(legal_among(state, empty(state) & ~eyes)) : !has(eyes, move);
  }

  /// Draws uniformly from the moves that suit playouts, but of repetitions it shuns only the
  /// simple ko. What it returns has no history.
  State playout(const State& state, Dice& dice) const;

  /// The number of stones that the move takes.
  int capture_value(const State& state, Move move) const {
    return move == pass ? 0 : count(grid_.captives(own(state), other(state), move));
  }

  std::array<int, terms.size()> term_values(const State& state) const;

  void observe(const State& state, learning::Observation& seen) const;
  learning::MoveCells move_cells(const State& /*state*/, Move move) const {
    return move == pass ? learning::MoveCells() : learning::MoveCells(move);
  }

  std::vector<Move> every_move() const { return learning::moves_to<Move>(grid_.points(), pass); }

  void write(Move move, std::string& text) const {
    if (move == pass) {
      text += "pass";
      return;
    }
    const int col = move % Grid::stride;
    write_cell(col < 'i' - 'a' ? col : col + 1, move / Grid::stride, text);
  }

  drawings::Fields fields(const State& state) const;
  drawings::Drawing drawing(const State& state) const;
  static const notations::Formats* formats() { return &file_formats; }

 private:
  const Bits& own(const State& state) const { return state.stones[mover(state)]; }
  const Bits& other(const State& state) const { return state.stones[1 - mover(state)]; }
  Bits empty(const State& state) const { return grid_.points() & ~(own(state) | other(state)); }

  /// Those of some empty points at which the mover may play.
  Bits legal_among(const State& state, const Bits& points) const;

  /// The points at which the mover's stone would bring back an earlier board.
  Bits repetitions(const State& state) const;

  Grid grid_;
  double komi_;
};

using SmallGo = Go<SmallGrid>;  ///< Sides up to 10.
using LargeGo = Go<LargeGrid>;

void add_to(Catalog& catalog);

}  // namespace plyscale::classics::go
