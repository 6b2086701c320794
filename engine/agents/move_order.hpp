#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <optional>

namespace plyscale {

/// The order in which a node tries its moves: a favourite, if it has one, and the rest by promise.
/// A favourite often cuts off, so ranking the rest is a step of its own.
class MoveOrder {
 public:
  /// A favourite may come from another position, and is ignored if there is no such move.
  MoveOrder(int count, std::optional<int> favourite)
      : count_(count),
        favourite_(std::min(favourite.value_or(count), count)),
        lead_(favourite_ < count ? 1 : 0) {}

  int size() const { return count_; }

  /// The number of moves that come before the ranked ones.
  int lead() const { return lead_; }

  /// The move to try `nth`, asked for each `nth` in turn. Until `rank`, the rest are in move order.
  int take(int nth) {
    if (nth < lead_) return favourite_;
    const int i = nth - lead_;
    if (i >= ranked_) return other(i);
    // Most nodes cut off early, so the moves are never sorted. The maximum needs no branch.
    std::int32_t best = taken;
    for (int place = 0; place < ranked_; ++place) best = std::max(best, keys_[place]);
    const int place = ~best & 0xFF;
    keys_[place] = taken;
    return other(place);
  }

  /// Orders the rest by `promise(move)`, which is within ±2^22: highest first, then in move order.
  template <class Promise>
  void rank(Promise&& promise) {
    ranked_ = std::min(count_ - lead_, most_ranked);
    for (int i = 0; i < ranked_; ++i) keys_[i] = promise(other(i)) * 256 + (0xFF - i);
  }

 private:
  /// Moves past this many keep their places.
  static constexpr int most_ranked = 256;
  static constexpr std::int32_t taken = std::numeric_limits<std::int32_t>::min();

  /// Move `i`, not counting the favourite.
  int other(int i) const { return i < favourite_ ? i : i + 1; }

  int count_;
  int favourite_;
  int lead_;
  int ranked_ = 0;
  std::array<std::int32_t, most_ranked> keys_;
};

}  // namespace plyscale
