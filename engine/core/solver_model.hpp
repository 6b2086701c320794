// What the proof search asks of a game.
#pragma once

#include <concepts>
#include <cstdint>

#include "engine/base/random.hpp"
#include "engine/core/game.hpp"

namespace plyscale {

/// In line games, the score of a win that leaves `empty` cells on the board.
constexpr int win_score(int empty) { return empty / 2 + 1; }

/// What is known of a value: `lower <= value <= upper`.
struct Bounds {
  static constexpr int infinity = 255;

  /// Whether they tell if the value reaches `target`.
  bool settle(int target) const { return lower >= target || upper < target; }

  /// The bound that does so.
  int verdict(int target) const { return lower >= target ? lower : upper; }

  int lower = -infinity;
  int upper = infinity;
};

/// Names a node in full, so that the table never mistakes one for another.
struct NodeKey {
  static constexpr int high_bits = 38;

  bool operator==(const NodeKey&) const = default;

  std::uint64_t hash() const {
    const std::uint64_t mixed = low * golden_gamma + high;
    return (mixed ^ mixed >> 29) * 0xBF58476D1CE4E5B9;
  }

  std::uint64_t low;
  std::uint64_t high;
};

/// One or more plies that lead to `node`. For the seat that makes the first, they are worth `gain`
/// plus or minus the node's value.
template <class Node>
struct Step {
  /// What the node must reach, or miss if its seat is the other, for the step to reach `target`.
  int target_beyond(int target) const { return same_seat ? target - gain : gain - target + 1; }

  int worth(int value) const { return same_seat ? gain + value : gain - value; }

  Node node;
  int gain;
  bool same_seat;
  int promise;  ///< The more, the sooner it is tried.
};

/// A two-seat, zero-sum game as a solver sees it. A node's value is for its seat to move.
///
/// - `enter` steps from a state of the game to the node that stands for it.
/// - `bounds` may skip work that could not settle the target. It is exact for a node without steps.
/// - `moves` has a bit for each of up to `most_steps` moves, with a best one among them. `take`
///   writes the step of one in place, as copying it would stall the processor.
/// - Nodes with one `key` have one value. A node without a key is never stored.
/// - `left` and `quick_left` are the Solver's, and `is_large` marks nodes that are worth sharing
///   among threads.
/// - An optional `most_left` refuses unfinished positions that have more empty cells.
/// - An optional `key_after` gives the key that a move leads to, where that is cheap to find.
template <class M>
concept Model = Game<typename M::Played> &&
                requires(const M model, const typename M::Played::State state,
                         const typename M::Node node, Step<typename M::Node>& step) {
                  { M::most_steps } -> std::convertible_to<int>;
                  { model.enter(state) } -> std::same_as<Step<typename M::Node>>;
                  { model.bounds(node, 0) } -> std::same_as<Bounds>;
                  { model.moves(node) } -> std::convertible_to<__uint128_t>;
                  model.take(node, 0, step);
                  { model.has_key(node) } -> std::same_as<bool>;
                  { model.key(node) } -> std::same_as<NodeKey>;
                  { model.is_large(node) } -> std::same_as<bool>;
                  { model.left(state) } -> std::same_as<int>;
                  { model.quick_left() } -> std::same_as<int>;
                };

}  // namespace plyscale
