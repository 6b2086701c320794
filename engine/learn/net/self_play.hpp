#pragma once

#include <memory>
#include <vector>

#include "engine/agents/puct/tree.hpp"
#include "engine/learn/learner.hpp"
#include "engine/learn/net/shape.hpp"
#include "engine/learn/returns.hpp"

namespace plyscale::learning::net {

/// Games in which one model plays every seat, by the search of Gumbel AlphaZero (Danihelka et al.
/// 2022). That improves on the policy even with a few simulations.
class SelfPlay {
 public:
  /// `rules` must outlive it.
  SelfPlay(const Rules& rules, const Spec& learner, const Model& player);

  /// The game with that number in the training.
  Episode play(std::int64_t game, const std::stop_token& stop);

 private:
  /// Both choose `moves_`, add the samples, and tell `returns_` what the position is worth.
  void search_by_halving(Random& random, const std::stop_token& stop);
  void search_jointly(Random& random, const std::stop_token& stop);

  void simulate(int first_move, const std::stop_token& stop);
  void add_sample(int seat, std::span<const float> policy);

  Layout layout_;
  Shape shape_;
  Seeds seeds_;
  int simulations_;
  float lambda_;
  puct::Tree tree_;
  puct::Worker worker_;
  puct::Simulation simulation_;

  // Of the game under way.
  std::unique_ptr<Position> start_, position_;
  Observation seen_;
  Returns returns_;
  Episode samples_;
  std::vector<int> plies_;  ///< By sample.

  // Of the search under way.
  std::vector<int> moves_;
  std::vector<float> totals_;  ///< By first move and seat: the scores of its simulations.
  std::vector<float> logits_, noise_, policy_;
  std::vector<int> candidates_;
  std::vector<MoveSlots> slots_;
};

}  // namespace plyscale::learning::net
