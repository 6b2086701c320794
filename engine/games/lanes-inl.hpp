// Dice and bitboards with a game in each 64-bit lane. Highway includes this once for each target.
#if defined(PLYSCALE_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PLYSCALE_LANES_INL
#undef PLYSCALE_LANES_INL
#else
#define PLYSCALE_LANES_INL
#endif

#include <cstdint>

#include <hwy/highway.h>

#include "engine/games/lanes.hpp"

#if HWY_TARGET != HWY_SCALAR
HWY_BEFORE_NAMESPACE();
namespace plyscale::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using WordTag = hn::ScalableTag<std::uint64_t>;
using Words = hn::Vec<WordTag>;

constexpr WordTag d;
constexpr hn::Repartition<std::uint8_t, WordTag> d_bytes;
constexpr hn::Repartition<std::int8_t, WordTag> d_small;
constexpr hn::Repartition<std::int64_t, WordTag> d_signed;

constexpr std::uint64_t every_byte = 0x0101010101010101;

/// The full products of the lanes' low halves.
HWY_INLINE Words times(Words a, Words b) {
  const hn::Repartition<std::uint32_t, WordTag> halves;
  return hn::MulEven(hn::BitCast(halves, a), hn::BitCast(halves, b));
}

/// Dice::below, lane by lane.
HWY_INLINE Words roll_below(Words& dice, Words bound) {
  dice = hn::Add(times(dice, hn::Set(WordTag(), Dice::multiplier)), hn::ShiftRight<32>(dice));
  return hn::ShiftRight<32>(times(dice, bound));
}

/// All ones in the lanes that are equal, which is also -1.
HWY_INLINE Words where_equal(Words a, Words b) { return hn::VecFromMask(WordTag(), hn::Eq(a, b)); }

HWY_INLINE Words where_zero(Words words) { return where_equal(words, hn::Zero(WordTag())); }

HWY_INLINE Words sum_of_bytes(Words row) { return hn::SumsOf8(hn::BitCast(d_bytes, row)); }

HWY_INLINE Words add_bytes(Words a, Words b) {
  return hn::BitCast(d, hn::Add(hn::BitCast(d_bytes, a), hn::BitCast(d_bytes, b)));
}

HWY_INLINE Words bytes_equal(Words a, Words b) {
  const auto mask = hn::Eq(hn::BitCast(d_bytes, a), hn::BitCast(d_bytes, b));
  return hn::BitCast(d, hn::VecFromMask(d_bytes, mask));
}

/// For bytes below 128.
HWY_INLINE Words bytes_greater(Words a, Words b) {
  const auto mask = hn::Gt(hn::BitCast(d_small, a), hn::BitCast(d_small, b));
  return hn::BitCast(d, hn::VecFromMask(d_small, mask));
}

HWY_INLINE Words where_greater(Words a, Words b) {
  const auto mask = hn::Gt(hn::BitCast(d_signed, a), hn::BitCast(d_signed, b));
  return hn::BitCast(d, hn::VecFromMask(d_signed, mask));
}

/// Byte `n` of each lane becomes the one that byte `n` of `order` names.
HWY_INLINE Words permute_bytes(Words row, std::uint64_t order) {
  const Words in_block = hn::OddEven(hn::Set(d, order + 8 * every_byte), hn::Set(d, order));
  return hn::BitCast(
      d, hn::TableLookupBytes(hn::BitCast(d_bytes, row), hn::BitCast(d_bytes, in_block)));
}

HWY_INLINE Words in_every_byte(Words number) { return permute_bytes(number, 0); }

HWY_INLINE Words ones_by_byte(Words bits) {
  return hn::BitCast(d, hn::PopulationCount(hn::BitCast(d_bytes, bits)));
}

HWY_INLINE Words ones_in(Words bits) { return sum_of_bytes(ones_by_byte(bits)); }

/// Each byte becomes the sum of itself and those below it.
HWY_INLINE Words running_sums(Words bytes) {
  bytes = hn::Add(bytes, hn::ShiftLeft<8>(bytes));
  bytes = hn::Add(bytes, hn::ShiftLeft<16>(bytes));
  return hn::Add(bytes, hn::ShiftLeft<32>(bytes));
}

/// The set bit that has `nth` others below it. It finds the byte, and then the bit in that.
HWY_INLINE Words only_nth_bit(Words bits, Words nth) {
  const Words counts = ones_by_byte(bits);
  const Words from_its_byte = bytes_greater(running_sums(counts), in_every_byte(nth));
  const Words shift = sum_of_bytes(hn::AndNot(from_its_byte, hn::Set(d, 8 * every_byte)));
  const Words left = hn::Sub(nth, sum_of_bytes(hn::AndNot(from_its_byte, counts)));
  const Words low_parts =
      hn::And(in_every_byte(hn::Shr(bits, shift)), hn::Set(d, 0xFF7F3F1F0F070301));
  const Words from_its_bit = bytes_greater(ones_by_byte(low_parts), in_every_byte(left));
  const Words place = sum_of_bytes(hn::AndNot(from_its_bit, hn::Set(d, every_byte)));
  return hn::Shl(hn::Set(d, 1), hn::Add(shift, place));
}

/// `yes` in the lanes where `where` is all ones, and `no` where it is 0.
HWY_INLINE Words either(Words where, Words yes, Words no) {
  return hn::Or(hn::And(where, yes), hn::AndNot(where, no));
}

HWY_INLINE bool any_of(Words words) { return !hn::AllTrue(d, hn::Eq(words, hn::Zero(d))); }

/// Calls `play(field, dice)` for each vector of games, where `field(n)` loads its nth field, and
/// stores the results that it gives.
template <class Play>
HWY_INLINE void play_vectors(lanes::Games& games, const Play& play) {
  static_assert(hn::MaxLanes(d) <= lanes::Games::most_lanes);
  for (int at = 0; at < games.count; at += static_cast<int>(hn::Lanes(d))) {
    const auto field = [&](int nth) HWY_ATTR { return hn::LoadU(d, &games.fields[nth][at]); };
    hn::StoreU(play(field, hn::LoadU(d, &games.dice[at])), d, &games.results[at]);
  }
}

}  // namespace plyscale::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
