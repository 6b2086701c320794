// The reservation tree of genetic minimax (Hong, Huang and Lin 2001): every line that has been
// evaluated, with the leaves' values backed up by minimax over the moves that the tree holds.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/agents/node_pool.hpp"

namespace plyscale {

/// Picks a legal move, modulo their number.
using Gene = std::uint32_t;

/// A line of play from the root, to the search's depth or the end of the game.
struct Line {
  struct Ply {
    int move;
    int moves;  ///< How many there were to choose from.
    bool maximises;
  };

  std::vector<Ply> plies;
  int value = 0;  ///< Of its last position, for the searching seat.
};

class ReservationTree {
 public:
  struct Node {
    Node* parent = nullptr;
    Node* first_child = nullptr;
    Node* sibling = nullptr;  ///< The next in move order that the tree holds.
    int value = 0;
    int move = 0;  ///< The one that leads here.
    int moves = 0;
    int open = 0;  ///< Its moves that have lines left to evaluate.
    bool maximises = false;
  };

  explicit ReservationTree(std::size_t bytes) : pool_(bytes) {}

  void clear();

  /// Needs a line in the tree.
  const Node& root() const { return *root_; }

  bool is_complete() const { return root_ != nullptr && root_->open == 0; }
  bool has_room(int plies) const { return pool_.has_room(plies + 1); }

  /// Changes genes so that they pick a new line: one whose move has all its lines evaluated takes
  /// the next unfinished move, cyclically. The tree must not be complete.
  void steer(std::span<Gene> genes) const;

  /// Gives the leaf of `line`, which must be new.
  const Node& add(const Line& line);

  /// The number of levels that the leaf's value climbs.
  static int fitness(const Node& leaf);

 private:
  NodePool<Node> pool_;
  Node* root_ = nullptr;
};

}  // namespace plyscale
