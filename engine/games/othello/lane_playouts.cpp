// Random games of Othello, one in each 64-bit lane.
#include <array>
#include <cstdint>
#include <span>

#include "engine/games/othello/othello.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/games/othello/lane_playouts.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

#include "engine/games/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace plyscale::classics::othello::HWY_NAMESPACE {
namespace {

// Two lanes are slower than one game at a time.
#if HWY_TARGET == HWY_SCALAR || HWY_MAX_BYTES < 32

void play_batch(const SmallOthello& game, std::span<const SmallOthello::State> starts,
                const Playouts& playouts, std::span<std::int8_t> results) {
  searches::play_one_by_one(game, starts, playouts, results);
}

#else

using namespace plyscale::HWY_NAMESPACE;

template <int Step>
HWY_INLINE Words shifted(Words bits) {
  if constexpr (Step > 0) {
    return hn::ShiftLeft<Step>(bits);
  } else {
    return hn::ShiftRight<-Step>(bits);
  }
}

/// The unbroken lines of `through` that start one step from a cell of `from`.
template <int Step>
HWY_INLINE Words run(Words from, Words through) {
  const Words pairs = hn::And(through, shifted<Step>(through));
  Words line = hn::And(through, shifted<Step>(from));
  line = hn::OrAnd(line, through, shifted<Step>(line));
  line = hn::OrAnd(line, pairs, shifted<2 * Step>(line));
  return hn::OrAnd(line, pairs, shifted<2 * Step>(line));
}

/// Along one axis: the lines of enemy discs that start beside the mover's. Walked back from a new
/// disc, they are what it flips.
template <int Step>
struct Lines {
  Words up, down;

  HWY_INLINE Lines(Words own, Words through)
      : up(run<Step>(own, through)), down(run<-Step>(own, through)) {}

  HWY_INLINE Words ends() const { return hn::Or(shifted<Step>(up), shifted<-Step>(down)); }
  HWY_INLINE Words flips(Words disc) const {
    return hn::Or(run<-Step>(disc, up), run<Step>(disc, down));
  }
};

/// A lane without a move passes, and does not roll. One that has finished goes on passing.
HWY_INLINE Words play_lanes(const Board<Bits64>& board, Words own, Words other, Words dice) {
  for (int idle_plies = 0, plies = 0; idle_plies < 2 || plies % 2 != 0; ++plies) {
    const Words inner = hn::And(other, hn::Set(d, board.inner_columns()));
    const Lines<1> row(own, inner);
    const Lines<7> falling(own, inner);
    const Lines<8> column(own, other);
    const Lines<9> rising(own, inner);
    const Words empty = hn::AndNot(hn::Or(own, other), hn::Set(d, board.cells()));
    const Words cells = hn::And(
        empty, hn::Or(hn::Or(row.ends(), falling.ends()), hn::Or(column.ends(), rising.ends())));
    Words rolled = dice;
    const Words disc = hn::And(cells, only_nth_bit(cells, roll_below(rolled, ones_in(cells))));
    dice = either(where_zero(cells), dice, rolled);
    const Words flips = hn::Or(hn::Or(row.flips(disc), falling.flips(disc)),
                               hn::Or(column.flips(disc), rising.flips(disc)));
    const Words next = hn::Xor(other, flips);
    other = hn::Or(own, hn::Or(flips, disc));
    own = next;
    idle_plies = any_of(cells) ? 0 : idle_plies + 1;
  }
  return hn::Sub(where_greater(ones_in(other), ones_in(own)),
                 where_greater(ones_in(own), ones_in(other)));
}

void play_batch(const SmallOthello& game, std::span<const SmallOthello::State> starts,
                const Playouts& playouts, std::span<std::int8_t> results) {
  lanes::Games games(starts, playouts,
                     [](const auto& state) { return std::array{state.own, state.other}; });
  play_vectors(games, [&](const auto& field, Words dice)
                          HWY_ATTR { return play_lanes(game.board(), field(0), field(1), dice); });
  games.copy_results(results);
}

#endif

}  // namespace
}  // namespace plyscale::classics::othello::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace plyscale::classics::othello {

HWY_EXPORT(play_batch);

void play_in_vectors(const SmallOthello& game, std::span<const SmallOthello::State> starts,
                     const Playouts& playouts, std::span<std::int8_t> results) {
  HWY_DYNAMIC_DISPATCH(play_batch)(game, starts, playouts, results);
}

}  // namespace plyscale::classics::othello
#endif
