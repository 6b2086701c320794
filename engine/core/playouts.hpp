// What random games have in common, in either view of a game.
#pragma once

#include <array>
#include <cstdint>
#include <numeric>
#include <span>
#include <stop_token>

#include "engine/base/error.hpp"
#include "engine/base/random.hpp"

namespace plyscale {

inline void throw_if_stopped(const std::stop_token& stop) {
  if (stop.stop_requested()) [[unlikely]]
    throw Stopped();
}

/// Playouts `first` to `first + count - 1` of those under `seed`. Each has dice of its own, so it
/// takes the same course in any batch, in any vector lane and on any CPU.
struct Playouts {
  static constexpr int most = 256;

  std::uint64_t seed = 0;
  std::int64_t first = 0;
  int count = 0;  ///< At most `most`.

  constexpr Dice dice(int nth) const { return Dice(seed + golden_gamma * (first + nth)); }
};

/// What `game.net_wins` must return, found without vectors.
template <class G>
int net_wins_one_by_one(const G& game, const typename G::State& state, const Playouts& playouts) {
  int net = 0;
  for (int nth = 0; nth < playouts.count; ++nth) {
    Dice dice = playouts.dice(nth);
    net += static_cast<int>(2 * game.score(game.playout(state, dice), game.mover(state))) - 1;
  }
  return net;
}

namespace searches {

/// What `game.play_in_lanes` must do, without vectors.
template <class G>
void play_one_by_one(const G& game, std::span<const typename G::State> starts,
                     const Playouts& playouts, std::span<std::int8_t> results) {
  for (int nth = 0; nth < playouts.count; ++nth) {
    const typename G::State& start = starts[starts.size() == 1 ? 0 : nth];
    const Playouts one{playouts.seed, playouts.first + nth, 1};
    results[nth] = static_cast<std::int8_t>(net_wins_one_by_one(game, start, one));
  }
}

template <class G>
int net_wins_in_lanes(const G& game, const typename G::State& state, const Playouts& playouts) {
  std::array<std::int8_t, Playouts::most> results;
  game.play_in_lanes({&state, 1}, playouts, results);
  return std::accumulate(results.begin(), results.begin() + playouts.count, 0);
}

}  // namespace searches

}  // namespace plyscale
