#include "engine/agents/parameters.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "engine/agents/features.hpp"

namespace plyscale {
namespace {

/// Those that need no catalog.
std::vector<Declaration> built_in_evaluations() {
  return {{"none", "0 for every unfinished game"},
          {"material", "the seat's points less its opponent's"},
          {"lines", "open lines and threats"},
          {"playouts", "the mean score of random games"},
          evaluations::features_declaration()};
}

}  // namespace

Parameter depth_parameter() {
  return Parameter::integer("depth", 1, deepest_search, "plies to look ahead");
}

Parameter ms_parameter() {
  return Parameter::real("ms", Decimal(1) / 100, 86'400'000, "wall time per move");
}

Parameter simulations_parameter() {
  return Parameter::integer("simulations", 1, 2'000'000'000, "playouts per move");
}

Parameter eval_parameter() {
  return Parameter::spec("eval", built_in_evaluations(), "by default the game's own")
      .open_to(Parameter::OpenTo::evaluations);
}

Parameter evaluations::estimate_parameter(std::string help) {
  std::vector<Declaration> kinds = built_in_evaluations();
  std::erase_if(kinds, [](const Declaration& kind) { return kind.name == "playouts"; });
  return Parameter::spec("eval", kinds, std::move(help)).open_to(Parameter::OpenTo::estimates);
}

Parameter playouts_parameter() {
  return Parameter::integer("playouts", 1, 100'000, "random games per leaf, for eval=playouts")
      .by_default(std::to_string(usual_playouts));
}

Parameter ties_parameter() {
  return Parameter::choice("ties", {"random", "first", "last"}, "which of equal moves to play")
      .by_default("random");
}

Parameter threads_parameter() {
  return Parameter::integer("threads", 1, 256, "threads in one search").by_default("1");
}

Parameter tree_parameter() {
  return Parameter::choice("tree", {"private", "shared"}, "a tree for each thread, or one for all");
}

bool evaluates_by_playouts(const Spec& agent) {
  return agent.has("eval") && agent.word("eval") == "playouts";
}

double guess_leaf_seconds(const Spec& agent, double plies) {
  constexpr double seconds_per_ply = 1e-8;
  return evaluates_by_playouts(agent) ? agent.real("playouts") * plies * seconds_per_ply : 0;
}

/// A game with more moves has a larger board, on which plies and estimates both take longer.
double evaluations::guess_leaf_seconds(const Spec& agent, double plies, double branching) {
  constexpr double small_branching = 8;
  constexpr double seconds_per_move = 4e-9;
  return guess_leaf_seconds(agent, plies) +
         seconds_per_move * std::max(branching - small_branching, 0.0);
}

}  // namespace plyscale
