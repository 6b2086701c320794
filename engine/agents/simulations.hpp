// How the Monte Carlo agents share out their simulations, and keep to their time.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <utility>

#include "engine/agents/deadline.hpp"
#include "engine/core/catalog.hpp"

namespace plyscale {

/// The agent's budget of simulations; for a timed agent, the most that can be counted.
inline std::int64_t simulations_of(const Spec& agent) {
  return agent.has("simulations") ? agent.count("simulations")
                                  : std::numeric_limits<std::uint32_t>::max() - 1;
}

/// The size of share `nth`, when `total` is dealt into `shares`.
constexpr std::int64_t share_of(std::int64_t total, int shares, int nth) {
  return total / shares + (nth < total % shares ? 1 : 0);
}

/// The sum of the shares before share `nth`.
constexpr std::int64_t before_share(std::int64_t total, int shares, int nth) {
  return total / shares * nth + std::min<std::int64_t>(nth, total % shares);
}

/// How many simulations to run before the next look at the clock, after `done` of them: enough to
/// make the look cheap, and too few to overrun by more than 3%.
constexpr std::int64_t stride_after(std::int64_t done) {
  return std::clamp<std::int64_t>(done / 32, 1, Playouts::most);
}

namespace searches {

/// Calls `simulate` until it has run `quota` times, it returns false or the deadline has passed.
void run_simulations(std::int64_t quota, const Deadline& deadline, auto&& simulate) {
  for (std::int64_t done = 0; done < quota;) {
    for (const auto end = std::min(quota, done + stride_after(done)); done < end; ++done) {
      if (!simulate()) return;
    }
    if (deadline.passed()) return;
  }
}

/// Calls `simulate` with the size of one batch after another, until they add up to `quota`, it
/// returns false, or another would end past the deadline. Without lanes a batch may take long, so
/// under a deadline it is kept to a small share of the time so far.
void run_batches(std::int64_t quota, int batch, bool has_lanes, const Deadline& deadline,
                 auto&& simulate) {
  const bool starts_small = !has_lanes && deadline.is_set();
  for (std::int64_t done = 0; done < quota;) {
    const std::int64_t size =
        std::min({std::int64_t{batch}, quota - done, starts_small ? stride_after(done) : batch});
    if (!simulate(static_cast<int>(size))) return;
    done += size;
    if (deadline.passes_with(static_cast<double>(size) / static_cast<double>(done))) return;
  }
}

/// What decides among the root's moves. A batch spends many visits before it has any result, so
/// there the total score comes first.
inline std::pair<double, double> rank_at_root(std::int64_t visits, double total, int batch) {
  const auto count = static_cast<double>(visits);
  return batch > 1 ? std::pair(total, count) : std::pair(count, total);
}

/// Lanes play a game in less time than it takes to choose its way down a tree. So a batch goes down
/// in groups, which share each choice. Of the `waiting` simulations, a move with that many `visits`
/// takes so few that their results could hardly have changed the choice.
///
/// They count as visits at once, so that the next group goes elsewhere, but leave the move's mean
/// alone until their results are in (Liu et al. 2020). That plays better than counting them as
/// lost.
constexpr int group_for(std::uint32_t visits, int waiting) {
  return std::clamp(static_cast<int>(visits / 8), 1, waiting);
}

inline bool shares_tree(const Spec& agent) {
  return agent.has("tree") && agent.word("tree") == "shared" && width_of(agent) > 1;
}

inline int batch_of(const Spec& agent) { return agent.has("batch") ? agent.integer("batch") : 1; }

}  // namespace searches

inline double guess_playout_seconds(const Spec& agent, GameSize game) {
  constexpr double seconds_per_ply = 1e-8;
  if (is_timed(agent)) return agent.real("ms") / 1000 * width_of(agent);
  return agent.real("simulations") * game.plies * seconds_per_ply;
}

}  // namespace plyscale
