#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <stop_token>
#include <unordered_map>
#include <vector>

#include "engine/core/predictor.hpp"

namespace plyscale::puct {

/// One move of one seat in one position.
struct Arm {
  static constexpr float open = -1;

  float prior = 0;
  float mean = 0;  ///< Its seat's score in the simulations, and before those a guess, if any.
  std::int32_t visits = 0;
  std::int32_t child = 0;  ///< 0 until there is one, and where the ply has other moves too.
  float proven = open;     ///< The seat's score under best play, once that is known.

  bool is_proven() const { return proven != open; }
  float value() const { return is_proven() ? proven : mean; }
};

/// The choice of one seat in one position. Seats that move at once choose independently.
struct Bandit {
  std::int32_t seat = 0;
  std::int32_t first_arm = 0;
  std::int32_t arms = 0;
  std::int32_t visits = 0;
  float mean = 0;            ///< Of the prediction and the simulations.
  bool has_guesses = false;  ///< An arm that was never tried has a `mean` too.
};

/// One simulation. The tree chooses its path, any thread may then evaluate its leaf, and the tree
/// takes in the result.
struct alignas(64) Simulation {
  struct Step {
    int node;
    int bandit;
    int arm;
  };

  std::vector<Step> steps;
  std::vector<int> moves;  ///< `ply_width` for each ply.
  int parent = 0;          ///< The last node on the path.
  bool has_leaf = false;   ///< Else the path ends at `parent`, whose result is proven.
  std::vector<std::uint64_t> parent_snapshot;

  // What the leaf turned out to be.
  learning::Prediction prediction;
  bool is_over = false;
  int outcomes = 1;
  std::vector<Bandit> bandits;
  std::vector<std::uint64_t> snapshot;
};

/// One thread's means of evaluating leaves.
struct alignas(64) Worker {
  std::unique_ptr<Position> position;
  std::unique_ptr<learning::Predictor> predictor;
  Simulation simulation;  ///< For a tree of its own.
};

/// The search tree of AlphaZero (Silver et al. 2018), for any number of seats and with chance.
/// Where one seat decides a ply it also backs up proven results (Winands, Björnsson and Saito
/// 2008).
class alignas(64) Tree {
 public:
  static constexpr int any_arm = -1;

  Tree(float exploration, std::size_t most_bytes)
      : exploration_(exploration), most_bytes_(most_bytes) {}

  /// Forgets everything, and evaluates `root`, which must outlast the search.
  void restart(const Position& root, std::uint64_t seed, Worker& worker,
               const std::stop_token& stop);

  /// Chooses a path, on which the root's first chooser makes `first_move` if that is given. Until
  /// `back_up`, the path counts as a loss, so that other simulations keep away from it.
  void descend(Simulation& simulation, int first_move = any_arm);

  /// Threads may call this at once, and beside `descend` and `back_up`.
  void evaluate(Simulation& simulation, Worker& worker, const std::stop_token& stop) const;

  void back_up(Simulation& simulation);

  /// Whether the root's result is proven, or the tree has no room to grow.
  bool is_settled() const;

  std::span<const Bandit> root_bandits() const { return bandits_of(nodes_.front()); }
  std::span<const Arm> arms_of(const Bandit& bandit) const {
    return std::span(arms_).subspan(bandit.first_arm, bandit.arms);
  }

  /// By seat: the proven scores at the root, or nothing.
  std::span<const float> root_result() const { return result_of(nodes_.front()); }

 private:
  static constexpr std::int32_t unproven = -1;

  struct Node {
    std::int32_t first_bandit = 0;
    std::int32_t bandits = 0;
    std::int32_t outcomes = 1;       ///< Of chance.
    std::int32_t result = unproven;  ///< Where its scores begin in `results_`.
    std::size_t snapshot = 0;        ///< Likewise in `snapshots_`, if it has `words`.
    std::size_t words = 0;

    bool is_one_seats_choice() const { return bandits == 1 && outcomes == 1; }
  };

  std::span<const Bandit> bandits_of(const Node& node) const {
    return std::span(bandits_).subspan(node.first_bandit, node.bandits);
  }
  std::span<const float> result_of(const Node& node) const;
  int select(const Bandit& bandit) const;
  std::uint64_t key_of_last_ply(const Simulation& simulation) const;
  int child_of(const Simulation& simulation) const;
  void add_node(const Simulation& simulation);
  void prove(const Simulation::Step& step);

  float exploration_;
  std::size_t most_bytes_;
  const Position* root_ = nullptr;
  int seats_ = 0;
  int ply_width_ = 0;
  Dice dice_{0};
  std::vector<Node> nodes_;
  std::vector<Bandit> bandits_;
  std::vector<Arm> arms_;
  std::vector<std::int32_t> pending_;  ///< By arm: the simulations that have yet to be backed up.
  std::vector<float> results_;
  std::vector<std::uint64_t> snapshots_;
  std::unordered_map<std::uint64_t, std::int32_t> joint_children_;  ///< By a hash of node and ply.
  Simulation first_;
};

}  // namespace plyscale::puct
