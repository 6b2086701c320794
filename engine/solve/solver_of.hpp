// What a Model gives its game: a Solver, and the agent `perfect`.
#pragma once

#include <functional>
#include <memory>

#include "engine/core/catalog.hpp"
#include "engine/solve/proof_search.hpp"

namespace plyscale {

/// The agent that never throws away a win or a draw.
AgentKind perfect_kind();

std::unique_ptr<Player> make_perfect_player(const Spec& agent, const Rules& rules,
                                            Catalog::SolverMaker make_solver);

/// Adds the agent, which refuses every game until `add_solver` gives it one.
void add_perfect_agent(Catalog& catalog);

template <Model M>
class SolverOf final : public Solver {
 public:
  using G = typename M::Played;

  SolverOf(const G& game, SolverLimits limits) : context_(limits), game_(game), model_(game) {}

  /// Closes in from a draw, each proof aiming just past the bound that the last one gave: MTD(f).
  int score(const Position& position, const std::stop_token& stop) override {
    context_.begin(stop);
    const Root root = enter(state_of(position));
    Bounds known;
    for (int target = 1; known.lower < known.upper;) {
      const int bound = prove(root, target);
      (bound >= target ? known.lower : known.upper) = bound;
      target = bound >= target ? bound + 1 : bound;
    }
    return known.lower;
  }

  float result(const Position& position, const std::stop_token& stop) override {
    context_.begin(stop);
    const Root root = enter(state_of(position));
    const int bound = prove(root, 1);
    if (bound > 0) return 1;
    return bound == 0 && prove(root, 0) >= 0 ? 0.5F : 0;
  }

  bool secures(const Position& position, int move, float result,
               const std::stop_token& stop) override {
    return result == 0 || secures_score(position, move, result == 1 ? 1 : 0, stop);
  }

  bool secures_score(const Position& position, int move, int score,
                     const std::stop_token& stop) override {
    context_.begin(stop);
    const State& state = state_of(position);
    const State next = after(state, move);
    if (game_.mover(next) == game_.mover(state)) return prove(enter(next), score) >= score;
    return prove(enter(next), 1 - score) < 1 - score;
  }

  int left(const Position& position) const override { return model_.left(state_of(position)); }
  int quick_left() const override { return model_.quick_left(); }

  bool is_quiet(const Position& position, int move) const override {
    const int seat = game_.mover(state_of(position));
    const State next = after(state_of(position), move);
    if (game_.over(next)) return false;
    const auto replies = game_.moves(next);
    for (int i = 0; i < replies.size() && game_.mover(next) != seat; ++i) {
      const State end = game_.after(next, replies[i]);
      if (game_.over(end) && game_.score(end, seat) == 0) return false;
    }
    return true;
  }

 private:
  using State = typename G::State;
  using Root = Step<typename M::Node>;

  static const State& state_of(const Position& position) {
    return static_cast<const PositionOf<G>&>(position).state();
  }

  Root enter(const State& state) const {
    if constexpr (requires { M::most_left; }) {
      if (model_.left(state) > M::most_left && !game_.over(state)) {
        throw Unsolved(
            "the position has {} empty cells, and the solver takes at most {}; give a later one",
            model_.left(state), M::most_left);
      }
    }
    return model_.enter(state);
  }

  State after(const State& state, int move) const {
    return game_.after(state, game_.moves(state)[move]);
  }

  int prove(const Root& root, int target) {
    const auto attempt = [&](bool in_team) {
      return ProofSearch<M>(model_, context_, in_team).prove(root, target);
    };
    return context_.prove(std::ref(attempt));
  }

  ProofContext context_;
  const G& game_;
  M model_;
};

/// Makes the model's game solvable, and lets `perfect` play it.
template <Model M>
void add_solver(Catalog& catalog) {
  using G = typename M::Played;
  static constexpr Catalog::SolverMaker make = [](const Rules& rules,
                                                  SolverLimits limits) -> std::unique_ptr<Solver> {
    return std::make_unique<SolverOf<M>>(static_cast<const RulesOf<G>&>(rules).game(), limits);
  };
  catalog.add_solver<G>(make, perfect_kind(), [](const Spec& agent, const Rules& rules) {
    return make_perfect_player(agent, rules, make);
  });
}

}  // namespace plyscale
