// Othello on bitboards, for even sides from 4 to 10.
#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/core/drawing.hpp"
#include "engine/core/game.hpp"
#include "engine/core/playouts.hpp"
#include "engine/core/terms.hpp"
#include "engine/games/every_move.hpp"
#include "engine/games/othello/board.hpp"

namespace plyscale {
class Catalog;
}

namespace plyscale::classics::othello {

extern const notations::Formats file_formats;

template <class BitsType>
class Othello {
 public:
  using Bits = BitsType;
  using Move = std::uint8_t;  ///< A cell's bit, or `pass`.

  static constexpr Move pass = 0xFF;

  struct State {
    Bits discs(int seat) const { return seat == mover ? own : other; }

    Bits own = 0;  ///< The mover's discs.
    Bits other = 0;
    int mover = 0;
  };

  /// docs/othello.md gives the sources of the terms and their weights.
  static constexpr std::array terms{
      evaluations::Term{"discs", 1, "the lead in discs, in percent"},
      evaluations::Term{"mobility", 8, "the lead in legal moves, in percent"},
      evaluations::Term{"potential_mobility", 7,
                        "the lead in empty cells beside an enemy disc, in percent"},
      evaluations::Term{"corners", 2000, "discs in corners"},
      evaluations::Term{"near_corners", -480, "discs beside an empty corner"},
      evaluations::Term{"stability", 100, "discs that can never be flipped"},
      evaluations::Term{"squares", 1, "the standard weighted piece counter, in hundredths"}};

  explicit Othello(int size);

  const Board<Bits>& board() const { return board_; }
  int seats() const { return 2; }
  State start() const { return start_; }
  int mover(const State& state) const { return state.mover; }
  int points(const State& state, int seat) const { return count(state.discs(seat)); }
  Bits empty(const State& state) const { return board_.empty(state.own | state.other); }

  /// A pass may come before each disc.
  int plies_left(const State& state) const { return 2 * count(empty(state)); }

  /// Where the seat could place a disc if it were to move.
  Bits placements(const State& state, int seat) const {
    return board_.placements(state.discs(seat), state.discs(1 - seat));
  }

  bool over(const State& state) const {
    return !any(board_.placements(state.own, state.other)) && !other_can_place(state);
  }

  CellList<Bits, pass> moves(const State& state) const {
    const Bits cells = board_.placements(state.own, state.other);
    return {cells, !any(cells) && other_can_place(state)};
  }

  [[gnu::always_inline]] State after(const State& state, Move move) const {
    if (move == pass) return {state.other, state.own, 1 - state.mover};
    const Bits disc = bit<Bits>(move);
    const Bits flips = board_.flips(state.own, state.other, disc);
    return {state.other ^ flips, state.own | flips | disc, 1 - state.mover};
  }

  float score(const State& state, int seat) const {
    const int lead = points(state, seat) - points(state, 1 - seat);
    return lead == 0 ? 0.5F : static_cast<float>(lead > 0);
  }

  /// Rolls the dice once for each disc, on the widest vectors that help.
  State playout(const State& state, Dice& dice) const;

  void play_in_lanes(std::span<const State> starts, const Playouts& playouts,
                     std::span<std::int8_t> results) const
    requires std::same_as<Bits, Bits64>
  {
    play_in_vectors(*this, starts, playouts, results);
  }

  std::uint64_t hash(const State& state) const {
    return hash_bits(hash_bits(state.mover, state.own), state.other);
  }

  void write(Move move, std::string& text) const {
    if (move == pass) {
      text += "pass";
    } else {
      board_.write(move, text);
    }
  }

  std::array<int, terms.size()> term_values(const State& state) const;

  void observe(const State& state, learning::Observation& seen) const;
  learning::MoveCells move_cells(const State& /*state*/, Move move) const {
    return move == pass ? learning::MoveCells() : learning::MoveCells(move);
  }

  std::vector<Move> every_move() const { return learning::moves_to<Move>(board_.cells(), pass); }

  /// The standard weighted piece counter for seat 0, in hundredths.
  int weighted_pieces(const State& state) const;

  /// A setup is `X`, `O` or `-` for each cell in move order, and then the colour to move. That
  /// colour becomes seat 0, and so Black.
  State read_state(std::string_view setup) const;
  std::string write_state(const State& state) const;

  drawings::Fields fields(const State& state) const;
  drawings::Drawing drawing(const State& state) const;
  static const notations::Formats* formats() { return &file_formats; }

 private:
  /// The cells that the weighted piece counter values alike.
  struct Squares {
    int weight;
    Bits cells;
  };

  [[gnu::noinline]] bool other_can_place(State state) const {
    return any(board_.placements(state.other, state.own));
  }

  Board<Bits> board_;
  State start_;
  std::array<Squares, 6> squares_;
};

using SmallOthello = Othello<Bits64>;   ///< Sides up to 8.
using LargeOthello = Othello<Bits128>;  ///< A side of 10.

template <>
SmallOthello::State SmallOthello::playout(const State& state, Dice& dice) const;
template <>
LargeOthello::State LargeOthello::playout(const State& state, Dice& dice) const;

void play_in_vectors(const SmallOthello& game, std::span<const SmallOthello::State> starts,
                     const Playouts& playouts, std::span<std::int8_t> results);

void add_to(Catalog& catalog);

}  // namespace plyscale::classics::othello
