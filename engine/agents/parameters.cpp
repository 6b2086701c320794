#include "engine/agents/parameters.hpp"

namespace plyscale {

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
  return Parameter::choice("eval", {"none", "material", "lines"}, "by default the game's own");
}

Parameter ties_parameter() {
  return Parameter::choice("ties", {"random", "first", "last"}, "which of equal moves to play")
      .by_default("random");
}

Parameter threads_parameter() {
  return Parameter::integer("threads", 1, 256, "threads in one search").by_default("1");
}

}  // namespace plyscale
