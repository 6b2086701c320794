#include "engine/agents/uct.hpp"

#include "engine/agents/parameters.hpp"

namespace plyscale {
namespace {

Cost guess_cost(const Spec& spec, GameSize game) {
  constexpr double bytes_per_node = 40;
  constexpr double simulations_per_second = 3e6;
  const double seconds = guess_playout_seconds(spec, game);
  const double simulations =
      is_timed(spec) ? seconds * simulations_per_second : spec.real("simulations");
  return {seconds, std::min(simulations * game.branching * bytes_per_node,
                            spec.real("tree_mb") * (1 << 20) * width_of(spec))};
}

}  // namespace

AgentKind Uct::kind() {
  return {.declaration =
              {.name = "uct",
               .summary = "Monte Carlo tree search; the most visited move",
               .parameters =
                   {simulations_parameter().budget(), ms_parameter().budget(),
                    Parameter::real("c", 0, 1000, "the weight of exploration").by_default("1.414"),
                    Parameter::choice("playout", {"random"}, "how playouts choose moves")
                        .by_default("random"),
                    threads_parameter(),
                    Parameter::integer("tree_mb", 1, 65'536, "each thread's largest tree")
                        .by_default("256")}},
          .probe = "uct(simulations=48)",
          .guess_cost = guess_cost,
          .even_value = 0.5};
}

}  // namespace plyscale
