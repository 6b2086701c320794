// Random games of Kalah, with a row in each 64-bit lane and a pit in each byte.
//
// A ply is one long chain of dependent steps, so the whole batch advances a ply at a time and the
// CPU overlaps its vectors. Finished games are squeezed out on the way, which keeps the lanes full.
#include <array>
#include <cstdint>
#include <numeric>
#include <utility>

#include "engine/games/sowing/sowing.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/games/sowing/kalah_playouts.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

#include "engine/games/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace plyscale::HWY_NAMESPACE {
namespace {

#if HWY_TARGET == HWY_SCALAR

void play_batch(const Kalah& game, std::span<const Kalah::State> starts, const Playouts& playouts,
                std::span<std::int8_t> results) {
  searches::play_one_by_one(game, starts, playouts, results);
}

#else

constexpr std::uint64_t pit_numbers = 0x0706050403020100;

HWY_INLINE Words negate_where(Words mask, Words number) {
  return hn::Sub(hn::Xor(number, mask), mask);
}

/// The rules, in the form in which the lanes use them.
struct Layout {
  explicit Layout(const SowingRules& rules)
      : pits(rules.pits),
        ring(2 * pits + 1),
        inverse_ring((std::uint64_t{1} << 32) / ring + 1),
        row(~std::uint64_t{0} >> 8 * (8 - pits)),
        mirror((((pits - 1) * every_byte - pit_numbers) & row) | (pit_numbers & ~row)),
        other_places(pit_numbers + pits * every_byte),
        least_facing(rules.least_facing()),
        swept(rules.sweep ? ~std::uint64_t{0} : 0) {}

  std::uint64_t pits;
  std::uint64_t ring;
  std::uint64_t inverse_ring;  ///< In units of 2^-32.
  std::uint64_t row;
  std::uint64_t mirror;        ///< Takes each pit to the one that faces it.
  std::uint64_t other_places;  ///< The place before each of the opponent's pits.
  std::uint64_t least_facing;
  std::uint64_t swept;
};

/// The bytes from the chosen pit upwards: the same choice as from a list of the moves.
HWY_INLINE Words choose(Words own, Words& dice) {
  const Words empty = bytes_equal(own, hn::Zero(d));
  const Words moves_so_far = running_sums(hn::AndNot(empty, hn::Set(d, every_byte)));
  const Words place = roll_below(dice, hn::ShiftRight<56>(moves_so_far));
  return bytes_greater(moves_so_far, in_every_byte(place));
}

/// Sows the lowest pit of `from_pit`, sets the `last` place reached, and gives the stones banked.
HWY_INLINE Words sow(const Layout& layout, Words from_pit, Words& own, Words& other, Words& last) {
  const Words numbers = hn::Set(d, pit_numbers);
  const Words past_pit = hn::ShiftLeft<8>(from_pit);
  const Words pit = hn::AndNot(past_pit, from_pit);
  const Words end = sum_of_bytes(hn::And(hn::Add(own, numbers), pit));
  const Words laps = hn::ShiftRight<32>(times(end, hn::Set(d, layout.inverse_ring)));
  last = hn::Sub(end, times(laps, hn::Set(d, layout.ring)));

  // A place gets `laps` stones, one more if it is past the pit and one fewer if it is past the
  // last.
  const Words laps_each = in_every_byte(laps);
  const Words last_each = in_every_byte(last);
  const Words ones = hn::Set(d, every_byte);
  const Words to_own =
      add_bytes(hn::Add(laps_each, hn::And(past_pit, ones)), bytes_greater(numbers, last_each));
  const Words reached = bytes_greater(last_each, hn::Set(d, layout.other_places));
  const Words to_other = hn::Add(laps_each, hn::And(reached, ones));
  own = hn::Add(hn::AndNot(pit, own), hn::And(to_own, hn::Set(d, layout.row)));
  other = hn::Add(other, hn::And(to_other, hn::Set(d, layout.row)));
  return hn::Sub(laps, where_greater(last, hn::Set(d, layout.pits - 1)));
}

/// Takes what a stone that came to rest at `last` captures.
HWY_INLINE Words capture(const Layout& layout, Words last, Words& own, Words& other) {
  const Words alone = hn::And(bytes_equal(in_every_byte(last), hn::Set(d, pit_numbers)),
                              bytes_equal(own, hn::Set(d, every_byte)));
  const Words facing = hn::And(other, permute_bytes(alone, layout.mirror));
  const Words stones = sum_of_bytes(facing);
  const Words stays = where_greater(hn::Set(d, layout.least_facing), stones);
  const Words along = hn::AndNot(stays, hn::And(own, alone));
  own = hn::Xor(own, along);
  other = hn::Xor(other, facing);
  return hn::Add(stones, sum_of_bytes(along));
}

/// The games still in play, and those that have ended.
class Batch {
 public:
  Batch(const Kalah& game, std::span<const Kalah::State> starts, const Playouts& playouts)
      : layout_(game.rules()), games_(starts, playouts, fields_of), size_(playouts.count) {
    std::iota(tags_.begin(), tags_.begin() + size_ + hn::Lanes(d), 0);
  }

  void play(std::span<std::int8_t> results) {
    while (size_ > 0) {
      const int size = std::exchange(size_, 0);
      for (int at = 0; at < size; at += static_cast<int>(hn::Lanes(d)))
        advance(at, hn::VecFromMask(d, hn::FirstN(d, size - at)));
    }
    for (const std::uint64_t end : std::span(games_.results).first(ended_))
      results[end % Playouts::most] = static_cast<std::int8_t>(end >> tag_bits);
  }

 private:
  using Column = lanes::Games::Column;
  static constexpr int tag_bits = 16;

  static std::array<std::uint64_t, 3> fields_of(const Kalah::State& state) {
    const std::int64_t margin = state.stores[state.mover] - state.stores[1 - state.mover];
    return {state.own, state.other, static_cast<std::uint64_t>(margin)};
  }

  /// Plays a ply in the `live` lanes of the vector `at`. It appends the games that go on, and for
  /// the others their results above their places in the batch.
  HWY_INLINE void advance(int at, Words live) {
    Words own = hn::LoadU(d, &own_[at]);
    Words other = hn::LoadU(d, &other_[at]);
    Words dice = hn::LoadU(d, &dice_[at]);
    const Words tag = hn::LoadU(d, &tags_[at]);
    const Words second_moves = where_greater(hn::Zero(d), tag);
    Words last = hn::Zero(d);
    Words banked = sow(layout_, choose(own, dice), own, other, last);
    banked = hn::Add(banked, capture(layout_, last, own, other));
    const Words margin = hn::Add(hn::LoadU(d, &margin_[at]), negate_where(second_moves, banked));

    const Words over = hn::Or(where_zero(own), where_zero(other));
    const Words passes = hn::Not(where_equal(last, hn::Set(d, layout_.pits)));
    const Words swap = hn::And(passes, hn::Xor(own, other));
    const auto kept = hn::MaskFromVec(hn::AndNot(over, live));
    const int end = size_;
    hn::CompressStore(hn::Xor(own, swap), kept, d, &own_[end]);
    hn::CompressStore(hn::Xor(other, swap), kept, d, &other_[end]);
    hn::CompressStore(hn::Xor(tag, passes), kept, d, &tags_[end]);
    hn::CompressStore(margin, kept, d, &margin_[end]);
    size_ += static_cast<int>(hn::CompressStore(dice, kept, d, &dice_[end]));

    const Words left = negate_where(second_moves, hn::Sub(sum_of_bytes(own), sum_of_bytes(other)));
    const Words lead = hn::Add(margin, hn::And(left, hn::Set(d, layout_.swept)));
    const Words result =
        hn::Sub(where_greater(hn::Zero(d), lead), where_greater(lead, hn::Zero(d)));
    ended_ += hn::CompressStore(hn::Or(hn::ShiftLeft<tag_bits>(result), hn::Xor(tag, second_moves)),
                                hn::MaskFromVec(hn::And(over, live)), d, &games_.results[ended_]);
  }

  Layout layout_;
  lanes::Games games_;
  int size_;
  std::size_t ended_ = 0;
  Column& own_ = games_.fields[0];
  Column& other_ = games_.fields[1];
  Column& margin_ = games_.fields[2];  ///< Between the stores, for the first mover.
  /// A game's place in the batch, with all its bits turned while the second seat is to move.
  Column& tags_ = games_.fields[3];
  Column& dice_ = games_.dice;
};

void play_batch(const Kalah& game, std::span<const Kalah::State> starts, const Playouts& playouts,
                std::span<std::int8_t> results) {
  Batch(game, starts, playouts).play(results);
}

#endif

}  // namespace
}  // namespace plyscale::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace plyscale {

HWY_EXPORT(play_batch);

void lanes::play_kalah(const Kalah& game, std::span<const Kalah::State> starts,
                       const Playouts& playouts, std::span<std::int8_t> results) {
  HWY_DYNAMIC_DISPATCH(play_batch)(game, starts, playouts, results);
}

int kalah_net_wins(const Kalah& game, const Kalah::State& state, const Playouts& playouts) {
  return game.net_wins(state, playouts);
}

}  // namespace plyscale
#endif
