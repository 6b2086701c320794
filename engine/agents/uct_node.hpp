// The nodes of plain UCT, and the choice among a node's children.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

namespace plyscale::searches {

/// Scores are for the seat that made `move`. The children that have been tried come first, and
/// until all have, they number one fewer than the visits.
///
/// A node's children lie side by side. Before them lie their means, and then their spreads,
/// 1 / sqrt(visits), so that a choice reads few cache lines, four children at a time.
template <class Move>
struct UctNode {
  static constexpr bool is_small = sizeof(Move) == 1;
  static constexpr std::size_t bytes_per_child = 2 * sizeof(float);

  bool has_tried_all() const { return child_count > 0 && visits > child_count; }
  float* means() const { return reinterpret_cast<float*>(children) - 2 * std::size_t{child_count}; }
  float* spreads() const { return reinterpret_cast<float*>(children) - child_count; }

  double total = 0;
  UctNode* children = nullptr;
  std::uint32_t visits = 0;
  std::conditional_t<is_small, std::uint16_t, std::uint32_t> child_count = 0;  ///< 0 in a leaf.
  std::conditional_t<is_small, std::uint8_t, std::uint32_t> best = 0;
  Move move{};
};

/// Counts a tree's nodes against its limit, as if each run of children had to fit a block whose end
/// is then wasted. That decides when a tree is full, and so is a part of play.
class NodeCount {
 public:
  void clear() { used_ = left_ = 0; }
  std::size_t used() const { return used_; }

  void add(std::size_t count) {
    constexpr std::size_t least_block = 256, usual_block = 1 << 14;
    if (left_ < count) [[unlikely]] {
      used_ += left_;
      left_ = std::max(count, std::clamp(used_, least_block, usual_block));
    }
    used_ += count;
    left_ -= count;
  }

 private:
  std::size_t used_ = 0;
  std::size_t left_ = 0;
};

/// The place of the highest `mean + weight * spread`, and the last of equal ones.
[[gnu::always_inline]] inline int highest_bound(const float* means, int count, float weight) {
  const float* const spreads = means + count;
  if (count < 4) {
    const auto bound_of = [&](int place) { return means[place] + weight * spreads[place]; };
    const int better = bound_of(count / 2) >= bound_of(0) ? count / 2 : 0;
    return bound_of(count - 1) >= bound_of(better) ? count - 1 : better;
  }
  using Four [[gnu::vector_size(16)]] = float;
  const auto bounds_from = [&](int first) {
    Four mean, spread;
    std::memcpy(&mean, means + first, sizeof mean);
    std::memcpy(&spread, spreads + first, sizeof spread);
    return mean + weight * spread;
  };
  const auto higher = [](Four a, Four b) { return a > b ? a : b; };
  const auto highest = [&](Four all) {
    all = higher(all, __builtin_shufflevector(all, all, 2, 3, 0, 1));
    return higher(all, __builtin_shufflevector(all, all, 1, 0, 3, 2));
  };
  // The last four may overlap those before them.
  constexpr Four first_places{0, 1, 2, 3};
  Four bounds = bounds_from(0), places = first_places;
  const auto offer = [&](int first) {
    const Four more = bounds_from(first);
    places = more >= bounds ? first_places + static_cast<float>(first) : places;
    bounds = higher(bounds, more);
  };
  for (int first = 4; first < count - 4; first += 4) offer(first);
  offer(count - 4);
  return static_cast<int>(highest(bounds == highest(bounds) ? places : Four{})[0]);
}

}  // namespace plyscale::searches
