#include "engine/agents/montecarlo.hpp"

#include "engine/agents/parameters.hpp"

namespace plyscale {

AgentKind MonteCarlo::kind() {
  return {.declaration = {.name = "montecarlo",
                          .summary = "random playouts shared evenly over the moves; the best mean",
                          .parameters = {simulations_parameter().budget(), ms_parameter().budget(),
                                         threads_parameter()}},
          .probe = "montecarlo(simulations=24)",
          .guess_cost = [](const Spec& spec,
                           GameSize game) { return Cost{guess_playout_seconds(spec, game)}; },
          .even_value = 0.5};
}

}  // namespace plyscale
