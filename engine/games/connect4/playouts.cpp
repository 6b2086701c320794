// Random games of Connect Four, one in each 64-bit lane.
#include <array>
#include <cstdint>

#include "engine/games/connect4/connect4.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/games/connect4/playouts.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

#include "engine/games/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace plyscale::HWY_NAMESPACE {
namespace {

using Board = Connect4Board<Bits64>;

#if HWY_TARGET == HWY_SCALAR

void play_batch(const Board& board, lanes::Games& games) {
  const SmallConnect4 game(board);
  for (int nth = 0; nth < games.count; ++nth) {
    Dice dice = Dice::at(games.dice[nth]);
    const auto end = game.playout({games.fields[0][nth], games.fields[1][nth]}, dice);
    games.results[nth] = static_cast<int>(2 * game.score(end, 0)) - 1;
  }
}

#else

HWY_INLINE Words fours_along(Words stones, int step) {
  const Words pairs = hn::And(stones, hn::ShiftRightSame(stones, step));
  return hn::And(pairs, hn::ShiftRightSame(pairs, 2 * step));
}

HWY_INLINE Words fours(Words stones, int height) {
  return hn::Or(hn::Or(fours_along(stones, 1), fours_along(stones, height)),
                hn::Or(fours_along(stones, height - 1), fours_along(stones, height + 1)));
}

/// Plays the lanes to the end, and gives 1 where the first mover wins and -1 where it loses.
/// Finished lanes play on unheeded, so that no ply has to wait for the last one's test for a win.
HWY_INLINE Words play_lanes(const Board& board, Words own, Words taken, Words dice) {
  const int height = board.rows + 1;
  const Words cells = hn::Set(d, board.cells);
  const Words one = hn::Set(d, 1);
  Words second_moves = hn::Zero(d);
  Words outcome = hn::Zero(d);
  Words live = hn::Not(outcome);
  do {
    const Words col = roll_below(dice, hn::Set(d, board.cols));
    const Words bottom = hn::Shl(one, times(col, hn::Set(d, height)));
    const Words cell = hn::And(hn::Add(taken, bottom), hn::AndNot(taken, cells));
    const Words goes_on = where_zero(fours(hn::Or(own, cell), height));
    outcome = hn::Or(outcome, hn::And(hn::AndNot(goes_on, live), hn::Or(second_moves, one)));

    // A full column changes nothing, and the same seat rolls again.
    const Words full = where_zero(cell);
    own = hn::Xor(own, hn::AndNot(full, taken));
    second_moves = hn::Xor(second_moves, hn::Not(full));
    taken = hn::Or(taken, cell);
    live = hn::AndNot(where_equal(taken, cells), hn::And(live, goes_on));
  } while (!hn::AllFalse(d, hn::MaskFromVec(live)));
  return outcome;
}

void play_batch(const Board& board, lanes::Games& games) {
  play_vectors(games, [&](const auto& field, Words dice)
                          HWY_ATTR { return play_lanes(board, field(0), field(1), dice); });
}

#endif

// Narrower vectors cannot shift each lane by its own count.
#if HWY_ARCH_X86_64 && HWY_TARGET <= HWY_AVX2

/// With a direction in each lane, the test for four in a line takes a quarter of the instructions.
lanes::Connect4End finish(Bits64 own, Bits64 taken, Dice& shared_dice) {
  using Usual = UsualConnect4Board;
  constexpr std::uint64_t height = Usual::rows + 1;
  constexpr std::array<std::uint64_t, 4> directions{1, height - 1, height, height + 1};
  const hn::FixedTag<std::uint64_t, 4> d4;
  const auto steps = hn::LoadU(d4, directions.data());
  Dice dice = shared_dice;
  bool has_won = false;
  while (!has_won && taken != Usual::cells) {
    const Bits64 cell =
        (taken + bit<Bits64>(dice.below(Usual::cols) * int{height})) & ~taken & Usual::cells;
    if (cell == 0) continue;
    const auto stones = hn::Set(d4, own | cell);
    const auto pairs = hn::And(stones, hn::Shr(stones, steps));
    has_won = _mm256_testz_si256(pairs.raw, hn::Shr(pairs, hn::Add(steps, steps)).raw) == 0;
    own ^= taken;
    taken |= cell;
  }
  shared_dice = dice;
  return {taken, own | Bits64{has_won} << 63};
}

#else

lanes::Connect4End finish(Bits64 own, Bits64 taken, Dice& dice) {
  const auto end = SmallConnect4({UsualConnect4Board::rows, UsualConnect4Board::cols})
                       .playout({own, taken}, dice);
  return {end.taken, end.own | Bits64{end.won} << 63};
}

#endif

}  // namespace
}  // namespace plyscale::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace plyscale {

HWY_EXPORT(play_batch);
HWY_EXPORT(finish);

void lanes::play_connect4(const Connect4Board<Bits64>& board, Games& games) {
  HWY_DYNAMIC_DISPATCH(play_batch)(board, games);
}

lanes::Connect4End lanes::finish_connect4(Bits64 own, Bits64 taken, Dice& dice) {
  return HWY_DYNAMIC_DISPATCH(finish)(own, taken, dice);
}

int connect4_net_wins(const Connect4Board<Bits64>& board, Bits64 own, Bits64 taken,
                      const Playouts& playouts) {
  return SmallConnect4(board).net_wins({own, taken}, playouts);
}

}  // namespace plyscale
#endif
