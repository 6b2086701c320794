// Breakthrough. A seat's most advanced piece can always step diagonally, so nobody is ever stuck.
#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "engine/core/drawing.hpp"
#include "engine/core/observation.hpp"
#include "engine/core/playouts.hpp"
#include "engine/core/terms.hpp"
#include "engine/games/breakthrough/grid.hpp"
#include "engine/games/move_array.hpp"
#include "engine/games/notation.hpp"

namespace plyscale {
class Catalog;
}

namespace plyscale::classics::breakthrough {

inline constexpr int longest_side = 10;

struct Step {
  bool operator==(const Step&) const = default;

  std::uint8_t from;  ///< A cell of the Grid.
  std::uint8_t to;
  bool captures;
};

template <class BitsType>
class Breakthrough {
 public:
  using Bits = BitsType;
  using Move = Step;
  using Moves = MoveArray<Move, 3 * 2 * longest_side>;

  struct State {
    std::array<Bits, 2> pieces{};  ///< By seat.
    int mover = 0;
    bool won = false;  ///< By the seat that moved last.
  };

  /// `pieces` and `front` are ten times the simple evaluation after Schadd (2011), and the others
  /// are from Lorentz and Horey (2013). At their own weights, depth 4 would lose to depth 2.
  static constexpr std::array terms{
      evaluations::Term{"pieces", 100, "pieces on the board"},
      evaluations::Term{"squares", 1, "the values of the squares on which they stand"},
      evaluations::Term{"safe", 0, "the same, for pieces with as many defenders as attackers"},
      evaluations::Term{"front", 25, "the rows that the most advanced piece has crossed"}};

  Breakthrough(int rows, int cols);

  const Grid<Bits>& grid() const { return grid_; }
  int seats() const { return 2; }
  bool over(const State& state) const { return state.won; }
  int mover(const State& state) const { return state.mover; }
  int points(const State& state, int seat) const { return count(state.pieces[seat]); }
  float score(const State& state, int seat) const { return seat == state.mover ? 0.0F : 1.0F; }

  State start() const {
    return {{grid_.row(0) | grid_.row(1), grid_.row(grid_.rows - 2) | grid_.row(grid_.rows - 1)}};
  }

  Moves moves(const State& state) const {
    Moves moves;
    if (state.won) return moves;
    const Bits own = state.pieces[state.mover];
    const Bits other = state.pieces[1 - state.mover];
    const int ahead = state.mover == 0 ? grid_.cols : -grid_.cols;
    // A step back from where the mover can go finds the pieces that can go there.
    const auto origins = [&](Bits targets, int aside) {
      return grid_.stepped(targets, 1 - state.mover, -aside);
    };
    const auto [left, straight, right] = grid_.targets(own, other, state.mover);
    const std::array movers{origins(left, -1), origins(straight, 0), origins(right, 1)};
    const std::array takers{origins(other, -1), Bits{}, origins(other, 1)};
    for_each_bit(movers[0] | movers[1] | movers[2], [&](int from) {
      for (int way = 0; way < 3; ++way) {
        moves.add({static_cast<std::uint8_t>(from),
                   static_cast<std::uint8_t>(from + ahead + way - 1), has(takers[way], from)},
                  has(movers[way], from));
      }
    });
    return moves;
  }

  [[gnu::always_inline]] State after(const State& state, Move move) const {
    const int seat = state.mover;
    const Bits to = bit<Bits>(move.to);
    const Bits own = state.pieces[seat] ^ bit<Bits>(move.from) ^ to;
    const Bits other = state.pieces[1 - seat] & ~to;
    return {{seat == 0 ? own : other, seat == 0 ? other : own},
            1 - seat,
            grid_.has_won(own, other, seat)};
  }

  State playout(State state, Dice& dice) const {
    if (!state.won) state.mover = 1 - play_to_end(grid_, state.pieces, state.mover, dice);
    state.won = true;
    return state;
  }

  void play_in_lanes(std::span<const State> starts, const Playouts& playouts,
                     std::span<std::int8_t> results) const
    requires std::same_as<Bits, Bits64>
  {
    play_in_vectors(*this, starts, playouts, results);
  }

  /// The further a victim has come, the sooner it should be taken.
  int capture_value(const State& state, Move move) const {
    if (!move.captures) return 0;
    const int row = move.to / grid_.cols;
    return state.mover == 0 ? grid_.rows - row : row + 1;
  }

  std::array<int, terms.size()> term_values(const State& state) const;

  void observe(const State& state, learning::Observation& seen) const;
  learning::MoveCells move_cells(const State& /*state*/, Move move) const {
    return learning::MoveCells(move.to, move.from);
  }

  std::vector<Move> every_move() const;
  int move_id(Move move) const { return (move.from * 128 + move.to) * 2 + int{move.captures}; }

  std::uint64_t hash(const State& state) const {
    return hash_bits(hash_bits(state.mover, state.pieces[0]), state.pieces[1]);
  }

  void write(Move move, std::string& text) const {
    write_cell(move.from % grid_.cols, move.from / grid_.cols, text);
    text += move.captures ? 'x' : '-';
    write_cell(move.to % grid_.cols, move.to / grid_.cols, text);
  }

  drawings::Fields fields(const State& state) const;
  drawings::Drawing drawing(const State& state) const;

 private:
  /// Element `n` has the cells whose values have bit `n`, so that a sum takes six counts.
  using SquareValues = std::array<Bits, 6>;

  std::array<int, terms.size()> terms_of(Bits own, Bits other, int seat) const;

  Grid<Bits> grid_;
  std::array<SquareValues, 2> square_values_{};  ///< By seat.
};

using SmallBreakthrough = Breakthrough<Bits64>;  ///< Up to 64 cells.
using LargeBreakthrough = Breakthrough<Bits128>;

void play_in_vectors(const SmallBreakthrough& game,
                     std::span<const SmallBreakthrough::State> starts, const Playouts& playouts,
                     std::span<std::int8_t> results);

void add_to(Catalog& catalog);

}  // namespace plyscale::classics::breakthrough
