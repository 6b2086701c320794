#include "engine/agents/uct.hpp"

#include "engine/agents/parameters.hpp"

namespace plyscale {
namespace {

Cost guess_uct_cost(const Spec& spec, GameSize game) {
  constexpr double bytes_per_node = 40;
  constexpr double simulations_per_second = 3e6;
  // Playouts that weigh every move of a ply take that much longer.
  const bool weighs = !is_timed(spec) && spec.word("playout") != "random";
  const double seconds = guess_playout_seconds(spec, game) * (weighs ? game.branching : 1);
  const double simulations =
      is_timed(spec) ? seconds * simulations_per_second : spec.real("simulations");
  return {seconds, std::min(simulations * game.branching * bytes_per_node,
                            spec.real("tree_mb") * (1 << 20) * width_of(spec))};
}

}  // namespace

bool is_plain_uct(const Spec& agent) {
  return agent.word("playout") == "random" && !agent.flag("rave") && !agent.flag("solver") &&
         !agent.has("eval") && !agent.sets("rave_k") && !agent.sets("mast_temperature");
}

AgentKind Uct::kind() {
  return {
      .declaration =
          {.name = "uct",
           .summary = "Monte Carlo tree search; the most visited move",
           .parameters =
               {simulations_parameter().budget(), ms_parameter().budget(),
                Parameter::real("c", 0, 1000, "the weight of exploration").by_default("1.414"),
                Parameter::choice("playout", {"random", "greedy", "mast"},
                                  "how playouts choose moves")
                    .by_default("random"),
                Parameter::real("mast_temperature", Decimal(1) / 50, 100,
                                "the lower, the more MAST keeps to its best moves")
                    .by_default("0.1"),
                evaluations::estimate_parameter("for greedy playouts; by default the game's own"),
                Parameter::boolean("rave", "also credit a move where it is made later")
                    .by_default("false"),
                Parameter::real("rave_k", 1, 1'000'000'000,
                                "the visits at which RAVE's two means count alike")
                    .by_default("500"),
                Parameter::boolean("solver", "back up proven results").by_default("false"),
                Parameter::integer("batch", 1, Playouts::most,
                                   "leaves that are picked, and then played out at once")
                    .by_default("1"),
                threads_parameter(), tree_parameter().by_default("private"),
                Parameter::integer("tree_mb", 1, 65'536, "each thread's largest tree")
                    .by_default("256")}},
      .probe = "uct(simulations=48)",
      .guess_cost = guess_uct_cost,
      .even_value = 0.5};
}

}  // namespace plyscale
