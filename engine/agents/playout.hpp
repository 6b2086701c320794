// What the Monte Carlo agents share.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <stop_token>

#include "engine/catalog.hpp"
#include "engine/error.hpp"
#include "engine/random.hpp"

namespace plyscale {

/// The end of a uniformly random game from `state`. A game that knows a quicker way
/// supplies `playout(state, random)` itself.
template <Game G>
typename G::State playout(const G& game, typename G::State state, Random& random) {
  if constexpr (requires { game.playout(state, random); }) {
    return game.playout(state, random);
  } else {
    while (!game.over(state)) {
      const auto moves = game.moves(state);
      state = game.after(state, moves[random.below(moves.size())]);
    }
    return state;
  }
}

/// The agent's budget of simulations; for a timed agent, the most that can be counted.
inline std::int64_t simulations_of(const Spec& agent) {
  return agent.has("simulations") ? agent.count("simulations")
                                  : std::numeric_limits<std::uint32_t>::max();
}

/// The size of share `nth`, when `total` is dealt into `shares`.
constexpr std::int64_t share_of(std::int64_t total, int shares, int nth) {
  return total / shares + (nth < total % shares ? 1 : 0);
}

/// How many simulations to run before the next look at the clock, after `done` of them: enough to
/// make the look cheap, and too few to overrun by more than 3%.
constexpr std::int64_t stride_after(std::int64_t done) {
  return std::clamp<std::int64_t>(done / 32, 1, 64);
}

inline double guess_playout_seconds(const Spec& agent, GameSize game) {
  constexpr double seconds_per_ply = 1e-8;
  if (is_timed(agent)) return agent.real("ms") / 1000 * width_of(agent);
  return agent.real("simulations") * game.plies * seconds_per_ply;
}

}  // namespace plyscale
