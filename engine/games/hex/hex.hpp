// Hex on bitboards, for sides from 2 to 19.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "engine/core/drawing.hpp"
#include "engine/core/game.hpp"
#include "engine/core/terms.hpp"
#include "engine/games/every_move.hpp"
#include "engine/games/hex/board.hpp"
#include "engine/games/lanes.hpp"

namespace plyscale {
class Catalog;
}

namespace plyscale::classics::hex {

extern const notations::Formats file_formats;

template <class BitsType>
class Hex {
 public:
  using Bits = BitsType;
  /// A cell's bit, or `swap`.
  using Move = std::conditional_t<(width_in_bits<Bits> < 256), std::uint8_t, std::uint16_t>;

  static constexpr Move swap = std::numeric_limits<Move>::max();

  struct State {
    Bits stones(int seat) const { return seat == (plies & 1) ? own : other; }

    Bits own{};  ///< The mover's stones.
    Bits other{};
    Bits anchored{};  ///< The stones that a chain joins to their seat's first border.
    int plies = 0;
    bool won = false;  ///< By the seat that moved last.
  };

  /// docs/hex.md gives the sources of the terms and their weights.
  static constexpr std::array terms{
      evaluations::Term{"two_distance", 100,
                        "how much shorter the two-distance between borders is"},
      evaluations::Term{"mobility", 1, "empty cells through which the two-distance is least"},
      evaluations::Term{"shortest_path", 0, "how many fewer stones a winning chain lacks"},
      evaluations::Term{"bridges", 0, "pairs of stones that share two empty neighbours"},
      evaluations::Term{"centre", 0, "the stones' distances from the nearest border"}};

  Hex(int size, bool has_swap) : board_(size), has_swap_(has_swap) {}

  const Board<Bits>& board() const { return board_; }
  int seats() const { return 2; }
  State start() const { return {}; }
  bool over(const State& state) const { return state.won; }
  int mover(const State& state) const { return state.plies & 1; }
  Bits empty(const State& state) const { return board_.cells() & ~(state.own | state.other); }
  bool can_swap(const State& state) const { return has_swap_ && state.plies == 1; }
  bool is_before_swap(const State& state) const { return has_swap_ && state.plies < 2; }

  int plies_left(const State& state) const {
    return count(empty(state)) + static_cast<int>(is_before_swap(state));
  }

  CellList<Bits, swap> moves(const State& state) const {
    return {state.won ? Bits{} : empty(state), can_swap(state)};
  }

  State after(const State& state, Move move) const {
    if (move != swap) [[likely]]
      return with_stone(state, move);
    const int cell = nth_bit(state.other, 0);
    return with_stone({.plies = 1}, board_.cell_at(cell / board_.stride, cell % board_.stride));
  }

  float score(const State& state, int seat) const { return seat == mover(state) ? 0.0F : 1.0F; }

  /// A win cannot be undone, and a full board has one winner. So this fills the board at once.
  State playout(State state, Dice& dice) const;

  void play_in_lanes(std::span<const State> starts, const Playouts& playouts,
                     std::span<std::int8_t> results) const
    requires(width_in_bits<Bits> <= 128);

  std::uint64_t hash(const State& state) const {
    return hash_bits(hash_bits(mover(state), state.own), state.other);
  }

  void write(Move move, std::string& text) const {
    if (move == swap) {
      text += "swap";
    } else {
      board_.write(move, text);
    }
  }

  std::array<int, terms.size()> term_values(const State& state) const;

  void observe(const State& state, learning::Observation& seen) const;
  learning::MoveCells move_cells(const State& /*state*/, Move move) const {
    return move == swap ? learning::MoveCells() : learning::MoveCells(move);
  }

  std::vector<Move> every_move() const {
    return learning::moves_to<Move>(board_.cells(), has_swap_ ? std::optional(swap) : std::nullopt);
  }

  drawings::Fields fields(const State& state) const;
  drawings::Drawing drawing(const State& state) const;
  static const notations::Formats* formats() { return &file_formats; }

 private:
  /// With the board filled at random, but nobody yet known to have won; or else won before that.
  State filled(State state, Dice& dice) const;

  State with_stone(const State& state, int cell) const {
    const Bits stone = bit<Bits>(cell);
    State next{state.other, state.own | stone, state.anchored, state.plies + 1};
    const Bits anchors = board_.border(mover(state), 0) | board_.around(state.anchored & state.own);
    if (any(stone & anchors)) {
      const Bits joined = board_.chains(stone, next.other & ~state.anchored);
      next.anchored = state.anchored | joined;
      next.won = any(joined & board_.border(mover(state), 1));
    }
    return next;
  }

  Board<Bits> board_;
  bool has_swap_;
};

using SmallHex = Hex<Bits64>;   ///< Sides up to 7, which have a solver.
using UsualHex = Hex<Bits128>;  ///< Sides from 8 to 11.
using LargeHex = Hex<Bits384>;  ///< Sides from 12 to 19.

/// `Board::chains` for each of the boards. Its stones are in fields 0 and 1, and its seeds in the
/// next two, where the chains take their place.
void find_chains(lanes::Games& boards, int stride);

void add_to(Catalog& catalog);

}  // namespace plyscale::classics::hex
