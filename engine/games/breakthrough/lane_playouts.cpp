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

/// Each ply waits for the last, so the vectors take turns, and the processor overlaps their plies.
class Batch {
 public:
  Batch(const SmallBreakthrough& game, std::span<const SmallBreakthrough::State> starts,
        const Playouts& playouts)
      : grid_(game.grid()), games_(starts, playouts, fields_of) {
    for (int at = 0; at < games_.count; at += static_cast<int>(hn::Lanes(d)))
      unfinished_[size_++] = at;
  }

  void play(std::span<const SmallBreakthrough::State> starts, std::span<std::int8_t> results) {
    for (bool is_first = true; size_ > 0; is_first = false) {
      advance<0>(is_first);
      advance<1>(false);
    }
    for (int nth = 0; nth < games_.count; ++nth) {
      const bool second_began = starts[starts.size() == 1 ? 0 : nth].mover == 1;
      results[nth] = (games_.fields[first_wins][nth] != 0) == second_began ? -1 : 1;
    }
  }

 private:
  /// The fields after the two seats' pieces. Each is all ones where it holds.
  static constexpr int moving = 2, first_wins = 3;

  /// A lane in which seat 1 is to move sits out the first ply.
  static std::array<Bits64, 4> fields_of(const SmallBreakthrough::State& state) {
    return {state.pieces[0], state.pieces[1], static_cast<Bits64>(state.mover) - 1, 0};
  }

  template <int Seat>
  HWY_INLINE void advance(bool is_first) {
    const Grid<Bits64> grid = grid_;
    int kept = 0;
    for (const int at : std::span(unfinished_).first(size_)) {
      const auto field = [&](int nth) { return &games_.fields[nth][at]; };
      Words own = hn::LoadU(d, field(Seat)), other = hn::LoadU(d, field(1 - Seat));
      Words dice = hn::LoadU(d, &games_.dice[at]);
      const Words live = hn::LoadU(d, field(moving));
      const Words wins = step_wins<Seat>(grid, own, other, dice, live);
      const Words left = is_first ? hn::Not(wins) : hn::AndNot(wins, live);
      hn::StoreU(own, d, field(Seat));
      hn::StoreU(other, d, field(1 - Seat));
      hn::StoreU(dice, d, &games_.dice[at]);
      hn::StoreU(left, d, field(moving));
      if (Seat == 0)
        hn::StoreU(hn::Or(wins, hn::LoadU(d, field(first_wins))), d, field(first_wins));
      unfinished_[kept] = at;
      kept += any_of(left) ? 1 : 0;
    }
    size_ = kept;
  }

  const Grid<Bits64>& grid_;
  lanes::Games games_;
  std::array<int, Playouts::most> unfinished_;  ///< Where those vectors begin.
  int size_ = 0;
};

void play_batch(const SmallBreakthrough& game, std::span<const SmallBreakthrough::State> starts,
                const Playouts& playouts, std::span<std::int8_t> results) {
  Batch(game, starts, playouts).play(starts, results);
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
