#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <stop_token>
#include <vector>

#include "engine/agents/mcts/batch.hpp"

namespace plyscale::mcts {

/// One thread's part in a search: it takes simulations through a tree, and plays them out.
class alignas(64) Simulator {
 public:
  /// `lock` guards the tree, if threads share that.
  Simulator(const Spec& agent, const PositionMaker& make_position,
            std::unique_ptr<LinePlayer> lanes, searches::SpinLock* lock);

  /// Where it plays its simulations. Between two of them, anyone may use it.
  Position& position() { return *position_; }
  MoveKeys& known_moves() { return policy_.known_moves(); }
  bool has_lanes() const { return lanes_ != nullptr; }

  /// Forgets everything, and begins at `root`, which must outlast the search.
  void restart(const Position& root, std::uint64_t seed);

  /// After that, makes `tree` begin there too.
  void plant(Tree& tree);

  /// Picks and plays `count` simulations, and only then credits them. Tells whether more could
  /// change the move.
  bool simulate(Tree& tree, int count, const std::stop_token& stop);

 private:
  void play_singly(Tree& tree, Simulation& simulation, const std::stop_token& stop);
  bool simulate_in_lanes(Tree& tree, int count, const std::stop_token& stop);
  void walk_down(const Simulation& simulation);
  Tree::Moves moves_here();

  std::unique_ptr<Position> position_;
  const Position* root_ = nullptr;
  Policy policy_;
  std::unique_ptr<LinePlayer> lanes_;
  searches::SpinLock* lock_;
  Dice dice_{0};
  std::vector<Simulation> simulations_;  ///< Without lanes.
  Batch batch_;                          ///< With them.
  std::vector<std::uint64_t> counts_;
  std::vector<MoveKey> keys_;
};

}  // namespace plyscale::mcts
