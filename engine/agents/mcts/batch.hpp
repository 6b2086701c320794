#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "engine/agents/mcts/search.hpp"
#include "engine/agents/mcts/tree.hpp"

namespace plyscale::mcts {

/// Simulations that are picked at once, in groups as `searches::group_for` explains, and are then
/// played in lanes.
///
/// The tree never sees a position. The lanes tell it how many moves there are at each leaf.
class Batch {
 public:
  explicit Batch(const Position& any) : seats_(any.seats()), ply_width_(any.ply_width()) {}

  /// Gives a line for each of `count` simulations, except those that end at a known result.
  std::span<const LinePlayer::Line> pick(Tree& tree, int count, Dice& dice);

  /// After the lanes have played those lines.
  void back_up(Tree& tree, const LinePlayer& lanes);

 private:
  /// Simulations that have come the same way to `node`, which is null outside a full tree.
  struct Group {
    Node* node;
    int size;
    int parent;
    int first_step;  ///< Of the ply that led here. They end where the next group's begin.
  };

  /// A simulation that leaves the tree.
  struct Leaf {
    int group;
    std::size_t end_of_line;  ///< In `places_`.
  };

  void descend(Tree& tree, int group, Dice& dice);
  int split_off(Tree& tree, int parent, int most, Dice& dice);
  std::span<float> totals_of(int group) {
    return std::span(totals_).subspan(static_cast<std::size_t>(group) * seats_, seats_);
  }

  int seats_;
  int ply_width_;
  std::vector<Group> groups_;  ///< Each comes after its parent.
  std::vector<Simulation::Step> steps_;
  std::vector<int> path_;  ///< The places of the plies down to the group in hand.
  std::vector<Leaf> leaves_;
  std::vector<int> places_;
  std::vector<LinePlayer::Line> lines_;
  std::vector<int> known_;     ///< The groups that have met a known result.
  std::vector<float> totals_;  ///< By group and seat.
  std::vector<float> scores_;
};

}  // namespace plyscale::mcts
