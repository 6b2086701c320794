// The statistics of the general tree, and the rules that read them.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "engine/agents/mcts/move_keys.hpp"

namespace plyscale::mcts {

struct Node;

/// One move of one seat at one node, with that seat's scores.
struct Arm {
  /// A visit counts as a loss until it is credited.
  void visit() { mean = static_cast<float>(total / ++visits); }

  void credit(float score) {
    total += score;
    mean = static_cast<float>(total / visits);
  }

  /// For a simulation that made this move here or at any later ply.
  void credit_as_first(float score) {
    mean_as_first += (score - mean_as_first) / static_cast<float>(++visits_as_first);
  }

  double total = 0;
  Node* child = nullptr;  ///< Only in a node's first bandit. See `Node::siblings`.
  float mean = 0;
  std::uint32_t visits = 0;
  float mean_as_first = 0;
  std::uint32_t visits_as_first = 0;
  MoveKey key = 0;
  bool proven = false;  ///< The solver has seen the result of `child`.
};

/// The moves of one seat at one node, as a multi-armed bandit.
struct Bandit {
  std::span<Arm> arms;
  int seat = 0;
};

/// A position. Seats that move at once each choose on statistics of their own (decoupled UCT:
/// Finnsson and Björnsson 2008), so a node grows with the sum of their moves, not the product.
struct Node {
  /// One for each seat that has several moves, or else a forced one; and a last one for chance, if
  /// that has several. Empty until it is expanded.
  std::span<Bandit> bandits;

  /// Taken when it is expanded, if the game offers one. Where simulations are played in lanes, it
  /// has each seat's number of moves instead, from its first visit on.
  Snapshot snapshot;

  /// Each seat's score, where the game is over or the solver has proved how it ends.
  const float* result = nullptr;

  /// The result of the best proven move, for the seat that chooses here.
  const float* assured = nullptr;

  /// Nodes that share the first bandit's move differ in `others`, a hash of the other moves. They
  /// form a digital search tree on its bits.
  std::array<Node*, 2> siblings{};
  std::uint64_t others = 0;

  std::uint32_t visits = 0;
  bool all_proven = false;  ///< Every move is, though the node itself may not be.
};

/// Finds the highest of some ratings, and draws uniformly among equals.
template <class Rating>
class Best {
 public:
  void offer(int place, Rating rating, Dice& dice) {
    if (equals_ > 0 && rating < rating_) return;
    equals_ = rating == rating_ ? equals_ + 1 : 1;
    rating_ = rating;
    if (equals_ == 1 || dice.below(equals_) == 0) place_ = place;
  }

  int place() const { return place_; }
  Rating rating() const { return rating_; }

 private:
  int place_ = 0;
  int equals_ = 0;
  Rating rating_{};
};

struct Selection {
  float exploration = 0;
  bool rave = false;
  float rave_k = 500;
};

/// The place of the move that a simulation should make.
int select(const Node& node, const Bandit& bandit, Selection selection, Dice& dice);

/// Draws the consequences of a newly proven move, at a node with one bandit.
void prove(Node& node, int seats);

}  // namespace plyscale::mcts
