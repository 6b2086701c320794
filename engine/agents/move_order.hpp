#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <optional>

namespace plyscale {

/// The order in which a node tries its moves: a favourite, if it has one, and the rest by promise.
/// A favourite often cuts off, so ranking the rest is a step of its own.
class MoveOrder {
 public:
  MoveOrder(int count, std::optional<int> favourite)
      : count_(count), favourite_(favourite.value_or(count)), lead_(favourite ? 1 : 0) {}

  int size() const { return count_; }

  /// The number of moves that come before the ranked ones.
  int lead() const { return lead_; }

  /// The move to try `nth`. Until `rank`, the rest are in move order.
  int operator[](int nth) const {
    if (nth < lead_) return favourite_;
    const int i = nth - lead_;
    return other(i < ranked_ ? ~keys_[i] & 0xFF : i);
  }

  /// Sorts the rest by `promise(move)`, which is within ±2^22: highest first, then in move order.
  template <class Promise>
  void rank(Promise&& promise) {
    ranked_ = std::min(count_ - lead_, most_ranked);
    for (int i = 0; i < ranked_; ++i) keys_[i] = promise(other(i)) * 256 + (0xFF - i);
    std::sort(keys_.begin(), keys_.begin() + ranked_, std::greater());
  }

 private:
  /// Moves past this many keep their places.
  static constexpr int most_ranked = 256;

  /// Move `i`, not counting the favourite.
  int other(int i) const { return i < favourite_ ? i : i + 1; }

  int count_;
  int favourite_;
  int lead_;
  int ranked_ = 0;
  std::array<std::int32_t, most_ranked> keys_;
};

}  // namespace plyscale
