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
    /// Null if the tree holds no line with that move.
    Node* child(int by_move) const {
      if (children != nullptr) return children[by_move];
      return eldest != nullptr && eldest->move == by_move ? eldest : nullptr;
    }

    Node* parent = nullptr;
    Node* eldest = nullptr;     ///< The child that came first, and mostly stays the only one.
    Node** children = nullptr;  ///< By move, once there are two.
    int value = 0;
    int move = 0;  ///< The one that leads here.
    int moves = 0;
    int open = 0;  ///< Its moves that have lines left to evaluate.
    bool maximises = false;
  };

  explicit ReservationTree(std::size_t bytes) : most_bytes_(bytes) {}

  void clear();

  /// Needs a line in the tree.
  const Node& root() const { return *root_; }

  bool is_complete() const { return root_ != nullptr && root_->open == 0; }

  /// A fork's table of children may come on top.
  bool has_room(int plies) const { return bytes_ + (plies + 1) * sizeof(Node) <= most_bytes_; }

  /// Changes genes so that they pick a new line: one whose move has all its lines evaluated takes
  /// the next unfinished move, cyclically. The tree must not be complete.
  void steer(std::span<Gene> genes) const;

  /// Gives the leaf of `line`, which must be new.
  const Node& add(const Line& line);

  /// The number of levels that the leaf's value climbs.
  static int fitness(const Node& leaf);

 private:
  void adopt(Node& parent, Node& child);

  std::size_t most_bytes_;
  std::size_t bytes_ = 0;
  NodePool<Node> nodes_;
  NodePool<Node*> tables_;
  Node* root_ = nullptr;
};

}  // namespace plyscale
