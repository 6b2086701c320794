// The agent `epsilon-greedy`, by which studies of learning make two fixed players vary their games.
#pragma once

#include <memory>
#include <utility>

#include "engine/agents/minimax.hpp"

namespace plyscale::searches {

class EpsilonGreedy final : public Player {
 public:
  static AgentKind kind() {
    AgentKind kind = Greedy::kind();
    kind.declaration.name = kind.probe = "epsilon-greedy";
    kind.declaration.summary = "greedy, but for a share of random moves";
    kind.declaration.parameters.push_back(
        Parameter::real("epsilon", 0, 1, "the share of random moves").by_default("0.1"));
    return kind;
  }

  EpsilonGreedy(const Spec& agent, std::unique_ptr<Player> greedy)
      : epsilon_(agent.real("epsilon")), greedy_(std::move(greedy)) {}

  Decision decide(const Position& position, const Turn& turn) override {
    constexpr int steps = 1'000'000'000;
    Random random(turn.seed);
    if (random.below(steps) >= epsilon_ * steps) return greedy_->decide(position, turn);
    return {.move = random.below(position.move_count(turn.seat))};
  }

 private:
  double epsilon_;
  std::unique_ptr<Player> greedy_;
};

}  // namespace plyscale::searches
