#pragma once

#include <functional>
#include <span>

#include "engine/agents/evaluation.hpp"
#include "engine/agents/evolution.hpp"
#include "engine/core/catalog.hpp"

namespace plyscale {

/// The part of genetic minimax that knows the game.
template <Game G>
class GeneticSearch {
 public:
  using State = typename G::State;

  GeneticSearch(const G& game, const Spec& agent)
      : game_(game), evaluation_(game, agent), evolution_(agent) {}

  Decision decide(const State& state, const Turn& turn) {
    evaluation_.begin(turn);
    const auto decode = [&](std::span<const Gene> genes, Line& line) {
      follow(state, turn.seat, genes, line);
    };
    const Evolution::Outcome best = evolution_.run(std::cref(decode), turn);
    const int depth = evolution_.depth();
    return {best.move, evaluation_.reported(best.value, depth), best.is_complete ? depth : 0,
            best.lines};
  }

 private:
  void follow(State state, int seat, std::span<const Gene> genes, Line& line) const {
    line.plies.clear();
    for (; !genes.empty() && !game_.over(state); genes = genes.subspan(1)) {
      const auto moves = game_.moves(state);
      const int count = searches::count_or_refuse(moves);
      const int move = static_cast<int>(genes.front() % static_cast<Gene>(count));
      line.plies.push_back({move, count, game_.mover(state) == seat});
      state = game_.after(state, moves[move]);
    }
    line.value = game_.over(state) ? evaluation_.result(state, seat, static_cast<int>(genes.size()))
                                   : evaluation_.estimate(state, seat);
  }

  const G& game_;
  Evaluation<G> evaluation_;
  Evolution evolution_;
};

struct Genetic {
  static AgentKind kind();
  template <Game G>
  using Search = GeneticSearch<G>;
};

}  // namespace plyscale
