// Finds the winners of full boards of Hex, with a board in each two 64-bit lanes.
#include <array>
#include <cstdint>
#include <span>

#include "engine/games/hex/hex.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/games/hex/lane_playouts.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

#include "engine/games/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace plyscale::classics::hex::HWY_NAMESPACE {
namespace {

#if HWY_TARGET == HWY_SCALAR

void spread(lanes::Games& games, int stride) {
  for (int nth = 0; nth < games.count; ++nth) {
    const auto whole = [&](int field) {
      return Bits128{games.fields[field + 1][nth]} << 64 | games.fields[field][nth];
    };
    const Bits128 found = stride == SquareGrid<Bits64>::stride
                              ? Board<Bits64>::chains(low_word(whole(2)), low_word(whole(0)))
                              : Board<Bits128>::chains(whole(2), whole(0));
    games.fields[2][nth] = low_word(found);
    games.fields[3][nth] = high_word(found);
  }
}

#else

using namespace plyscale::HWY_NAMESPACE;

struct Wide {
  Words low, high;
};

HWY_INLINE Wide joined(Wide a, Wide b) { return {hn::Or(a.low, b.low), hn::Or(a.high, b.high)}; }
HWY_INLINE Wide common(Wide a, Wide b) { return {hn::And(a.low, b.low), hn::And(a.high, b.high)}; }
HWY_INLINE Wide everywhere(Bits128 bits) {
  return {hn::Set(d, low_word(bits)), hn::Set(d, high_word(bits))};
}

template <int Places>
HWY_INLINE Wide up(Wide bits) {
  return {hn::ShiftLeft<Places>(bits.low),
          hn::Or(hn::ShiftLeft<Places>(bits.high), hn::ShiftRight<64 - Places>(bits.low))};
}

template <int Places>
HWY_INLINE Wide down(Wide bits) {
  return {hn::Or(hn::ShiftRight<Places>(bits.low), hn::ShiftLeft<64 - Places>(bits.high)),
          hn::ShiftRight<Places>(bits.high)};
}

/// `Board::chains`, lane by lane.
template <class Bits>
HWY_INLINE void spread_on(lanes::Games& games) {
  using Grid = SquareGrid<Bits>;
  const Wide left_landing = everywhere(Grid::template stepped<-1, 0>(~Bits{}));
  const Wide right_landing = everywhere(Grid::template stepped<1, 0>(~Bits{}));
  for (int at = 0; at < games.count; at += static_cast<int>(hn::Lanes(d))) {
    const auto field = [&](int nth) HWY_ATTR { return hn::LoadU(d, &games.fields[nth][at]); };
    const Wide stones{field(0), field(1)};
    Wide found = common({field(2), field(3)}, stones);
    for (bool grows = true; grows;) {
      const Wide with_left = joined(found, common(down<1>(found), left_landing));
      const Wide with_right = joined(found, common(up<1>(found), right_landing));
      const Wide more = common(
          stones, joined(joined(with_left, with_right),
                         joined(up<Grid::stride>(with_left), down<Grid::stride>(with_right))));
      grows = any_of(hn::Or(hn::Xor(more.low, found.low), hn::Xor(more.high, found.high)));
      found = more;
    }
    hn::StoreU(found.low, d, &games.fields[2][at]);
    hn::StoreU(found.high, d, &games.fields[3][at]);
  }
}

void spread(lanes::Games& games, int stride) {
  stride == SquareGrid<Bits64>::stride ? spread_on<Bits64>(games) : spread_on<Bits128>(games);
}

#endif

}  // namespace
}  // namespace plyscale::classics::hex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace plyscale::classics::hex {

HWY_EXPORT(spread);

void find_chains(lanes::Games& boards, int stride) { HWY_DYNAMIC_DISPATCH(spread)(boards, stride); }

}  // namespace plyscale::classics::hex
#endif
