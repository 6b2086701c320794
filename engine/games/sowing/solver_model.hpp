#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "engine/core/solver_model.hpp"
#include "engine/games/bits.hpp"
#include "engine/games/sowing/sowing.hpp"

namespace plyscale {

/// A sowing game without its stores, which have no bearing on later play. A node's value is the
/// margin by which its mover wins the stones that are still in the pits.
template <class G>
class SowingModel {
 public:
  using Played = G;

  struct Node {
    std::uint64_t own;
    std::uint64_t other;
    int stones;  ///< 0 once the game is over.
  };

  static constexpr int most_steps = 8;

  explicit SowingModel(const G& game) : game_(game) {}

  Step<Node> enter(const typename G::State& state) const {
    return {.node = node_of(state, left(state)),
            .gain = state.stores[state.mover] - state.stores[1 - state.mover],
            .same_seat = true};
  }

  Bounds bounds(const Node& node, int /*target*/) const { return {-node.stones, node.stones}; }

  Bits64 moves(const Node& node) const { return occupied(node.own); }

  void take(const Node& node, int place, Step<Node>& step) const {
    const int pit = place / 8;
    const auto next = after(node, pit);
    step.node = node_of(next, node.stones - next.stores[0] - next.stores[1]);
    step.gain = next.stores[0] - next.stores[1];
    step.same_seat = next.mover == 0;
    step.promise = promise(step, pit);
  }

  /// The key has six bits for a pit.
  bool has_key(const Node& node) const {
    return ((node.own | node.other) & every_byte * 0xC0) == 0;
  }

  NodeKey key(const Node& node) const {
    const std::uint64_t nibbles = node.other >> 2 & every_byte * 0x0F;
    return {node.own | (node.other & every_byte * 3) << 6, (nibbles | nibbles >> 28) & 0xFFFFFFFF};
  }

  NodeKey key_after(const Node& node, int place) const {
    const auto next = after(node, place / 8);
    return key({next.own, next.other});
  }

  bool is_large(const Node& node) const { return node.stones >= 16; }

  int left(const typename G::State& state) const {
    return all_stones() - state.stores[0] - state.stores[1];
  }

  int quick_left() const {
    constexpr std::array by_pits{24, 48, 42, 32, 26, 24, 20, 18};
    return std::min(all_stones(), by_pits[game_.rules().pits - 1]);
  }

 private:
  static constexpr std::uint64_t every_byte = 0x0101010101010101;

  int all_stones() const { return 2 * game_.rules().pits * game_.rules().stones; }

  [[gnu::always_inline]] typename G::State after(const Node& node, int pit) const {
    return game_.after({.own = node.own, .other = node.other}, static_cast<typename G::Move>(pit));
  }

  Node node_of(const typename G::State& state, int stones) const {
    return {state.own, state.other, game_.over(state) ? 0 : stones};
  }

  /// Moving again comes first. After that it pays to bank stones, to keep them on one's own side,
  /// to have more moves than the other seat, and to threaten. The weights were fitted to the nodes
  /// searched.
  int promise(const Step<Node>& step, int pit) const {
    if (step.same_seat) return (1 << 16) + pit;
    const int pits = game_.rules().pits;
    const std::uint64_t mine = step.node.other;
    const std::uint64_t theirs = step.node.own;
    const int extra_moves = pits - count(occupied(mine ^ game_.distances_to_store()));
    return 20 * step.gain + 5 * G::sum(mine) + 4 * count(occupied(mine)) -
           5 * count(occupied(theirs)) + 3 * (pit + extra_moves) + 4 * best_capture(mine, theirs) +
           2 * (G::stones_in(mine, pits - 1) - G::stones_in(theirs, 0));
  }

  /// By a single lap that stays in the row.
  int best_capture(std::uint64_t mine, std::uint64_t theirs) const {
    const int last = game_.rules().pits - 1;
    int best = 0;
    for (int pit = 0; pit < last; ++pit) {
      const int reached = pit + G::stones_in(mine, pit);
      const int landing = std::min(reached, last);
      // Without branches, which no processor could predict.
      const int obstacles =
          G::stones_in(mine, landing) | (reached - landing) | (reached == pit ? 1 : 0);
      const int taken = 1 + G::stones_in(theirs, last - landing);
      best = std::max(best, taken & -static_cast<int>(obstacles == 0));
    }
    return best;
  }

  /// The top bit of each pit that holds stones.
  static Bits64 occupied(Bits64 row) {
    constexpr Bits64 low_bits = every_byte * 0x7F;
    return (((row & low_bits) + low_bits) | row) & ~low_bits;
  }

  const G& game_;
};

}  // namespace plyscale
