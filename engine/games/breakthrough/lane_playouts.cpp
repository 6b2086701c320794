// Random games of Breakthrough, one in each 64-bit lane.
#include <array>
#include <cstdint>
#include <span>

#include "engine/games/breakthrough/breakthrough.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/games/breakthrough/lane_playouts.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

#include "engine/games/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace plyscale::classics::breakthrough::HWY_NAMESPACE {
namespace {

// Two lanes are slower than one game at a time.
#if HWY_TARGET == HWY_SCALAR || HWY_MAX_BYTES < 32

void play_batch(const SmallBreakthrough& game, std::span<const SmallBreakthrough::State> starts,
                const Playouts& playouts, std::span<std::int8_t> results) {
  searches::play_one_by_one(game, starts, playouts, results);
}

#else

using namespace plyscale::HWY_NAMESPACE;

/// Makes the random move that one game at a time would make, in the `moving` lanes. Gives those in
/// which it wins.
template <int Seat>
HWY_INLINE Words step_wins(const Grid<Bits64>& grid, Words& own, Words& other, Words& dice,
                           Words moving) {
  const auto stepped = [&](Words cells, int aside) HWY_ATTR {
    return Seat == 0 ? hn::ShiftLeftSame(cells, grid.cols + aside)
                     : hn::ShiftRightSame(cells, grid.cols - aside);
  };
  const Words left = hn::AndNot(own, stepped(hn::And(own, hn::Set(d, grid.has_left)), -1));
  const Words straight = hn::AndNot(hn::Or(own, other), stepped(own, 0));
  const Words right = hn::AndNot(own, stepped(hn::And(own, hn::Set(d, grid.has_right)), 1));
  const Words before_straight = ones_in(left);
  const Words before_right = hn::Add(before_straight, ones_in(straight));
  Words rolled = dice;
  const Words drawn = roll_below(rolled, hn::Add(before_right, ones_in(right)));
  dice = either(moving, rolled, dice);
  const Words is_left = where_greater(before_straight, drawn);
  const Words is_not_right = where_greater(before_right, drawn);
  const Words before = either(is_not_right, hn::AndNot(is_left, before_straight), before_right);
  const Words to =
      hn::And(moving, only_nth_bit(either(is_not_right, either(is_left, left, straight), right),
                                   hn::Sub(drawn, before)));
  // Each of the two masks is -1 where it holds.
  const Words aside = hn::Add(hn::Set(d, 1), hn::Add(is_left, is_not_right));
  const Words cols = hn::Set(d, grid.cols);
  own = hn::Xor(own, hn::Or(to, Seat == 0 ? hn::Shr(to, hn::Add(cols, aside))
                                          : hn::Shl(to, hn::Sub(cols, aside))));
  other = hn::AndNot(to, other);
  const Words falls_short = where_zero(hn::And(to, hn::Set(d, grid.goals[Seat])));
  return hn::And(moving, hn::Or(hn::Not(falls_short), where_zero(other)));
}

/// A lane in which seat 1 is to move sits out the first ply.
HWY_INLINE Words play_lanes(const Grid<Bits64>& grid, Words first, Words second, Words mover,
                            Words dice) {
  const Words first_begins = where_zero(mover);
  Words first_wins = step_wins<0>(grid, first, second, dice, first_begins);
  for (Words live = hn::Not(first_wins); any_of(live);) {
    live = hn::AndNot(step_wins<1>(grid, second, first, dice, live), live);
    const Words wins = step_wins<0>(grid, first, second, dice, live);
    first_wins = hn::Or(first_wins, wins);
    live = hn::AndNot(wins, live);
  }
  return hn::Or(hn::Xor(first_wins, first_begins), hn::Set(d, 1));
}

void play_batch(const SmallBreakthrough& game, std::span<const SmallBreakthrough::State> starts,
                const Playouts& playouts, std::span<std::int8_t> results) {
  lanes::Games games(starts, playouts, [](const auto& state) {
    return std::array{state.pieces[0], state.pieces[1], static_cast<Bits64>(state.mover)};
  });
  play_vectors(games, [&](const auto& field, Words dice) HWY_ATTR {
    return play_lanes(game.grid(), field(0), field(1), field(2), dice);
  });
  games.copy_results(results);
}

#endif

}  // namespace
}  // namespace plyscale::classics::breakthrough::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace plyscale::classics::breakthrough {

HWY_EXPORT(play_batch);

void play_in_vectors(const SmallBreakthrough& game,
                     std::span<const SmallBreakthrough::State> starts, const Playouts& playouts,
                     std::span<std::int8_t> results) {
  HWY_DYNAMIC_DISPATCH(play_batch)(game, starts, playouts, results);
}

}  // namespace plyscale::classics::breakthrough
#endif
