#pragma once

#include <algorithm>
#include <cstdint>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "engine/agents/uct_tree.hpp"

namespace plyscale::searches {

/// Lets threads grow one UCT tree. If every simulation wrote to the nodes near the root, the cores
/// would spend their time passing those to each other. So a thread descends through that *top*
/// under a lock, and *leases* a subtree below it. There it runs some simulations alone, and then
/// credits the top with them all.
template <Game G>
class SharedTop {
 public:
  using State = typename G::State;

  SharedTop(const G& game, int threads)
      : game_(game),
        least_visits_(std::max(visits_for_one_thread / threads, 16)),
        longest_absence_(8 * longest_lease * threads) {}

  void restart(std::int64_t simulations) {
    left_ = budget_ = simulations;
    out_.clear();
  }

  /// Runs simulations on the calling thread until none is left, or the deadline has passed.
  void grow(UctTree<G>& tree, const State& root, const Deadline& deadline,
            const std::stop_token& stop) {
    Lease lease;
    do {
      throw_if_stopped(stop);
      State state = root;
      if (!take(lease, tree, state, deadline.is_set())) return;
      if (lease.simulations > 0) {
        use(lease, tree, state, stop);
      } else {
        std::this_thread::yield();
      }
    } while (!deadline.passed());
  }

 private:
  using Node = typename UctTree<G>::Node;
  using Step = typename UctTree<G>::Step;

  /// A node is in the top once it has had this many visits, over the number of threads.
  static constexpr int visits_for_one_thread = 1024;
  static constexpr std::int64_t longest_lease = 64;
  static constexpr float mean_while_leased = -1e9F;

  struct Lease {
    std::vector<Step> path;
    std::int64_t simulations = 0;  ///< 0 if there is nothing for the thread to play now.
    std::int64_t left = 0;         ///< Of the budget, when it was taken.
    std::vector<double> advances;  ///< By step: the score that it has been credited beforehand.
    std::vector<double> totals;    ///< By seat.
  };

  /// Brings `state` to the leased node. False if no simulation is left.
  bool take(Lease& lease, UctTree<G>& tree, State& state, bool is_timed) {
    lease.path.clear();
    lease.simulations = 0;
    const std::scoped_lock lock(lock_);
    if (left_ == 0) return false;
    // A leased subtree may be the best. If its thread has lost its core, the others wait for it.
    if (!out_.empty() && out_.front() - left_ > longest_absence_) return true;
    Node* node = &tree.root();
    do {
      const bool is_untried = !node->has_tried_all();
      const int place = is_untried ? tree.untried_child(*node) : tree.best_child(*node);
      if (!is_untried && node->means()[place] == mean_while_leased) return true;
      node = &lease.path.emplace_back(Step{node, place, game_.mover(state), 0}).child();
      state = game_.after(state, node->move);
    } while (node->visits >= least_visits_ && node->has_tried_all());
    // A quarter more visits hardly change what the choices above would be.
    const std::int64_t most = is_timed ? stride_after(budget_ - left_) : left_;
    lease.simulations =
        std::clamp<std::int64_t>(node->visits / 4, 1, std::min(longest_lease, most));
    left_ -= lease.simulations;
    if (game_.over(state)) {
      settle(lease, tree, state);
    } else {
      reserve(lease, tree);
    }
    return true;
  }

  /// A finished game needs no lease, and so is never hidden from the other threads.
  void settle(Lease& lease, const UctTree<G>& tree, const State& end) const {
    const auto visits = static_cast<std::uint32_t>(std::exchange(lease.simulations, 0));
    lease.path.front().parent->visits += visits;
    for (const Step& step : lease.path) {
      step.child().visits += visits;
      tree.credit(step, static_cast<double>(visits) * game_.score(end, step.seat));
    }
  }

  /// The path counts the visits at once, at its present means, so that others look elsewhere.
  void reserve(Lease& lease, const UctTree<G>& tree) {
    out_.push_back(lease.left = left_);
    for (const Step& step : lease.path)
      step.parent->visits += static_cast<std::uint32_t>(lease.simulations);
    lease.advances.assign(lease.path.size(), 0);
    for (std::size_t nth = 0; nth + 1 < lease.path.size(); ++nth) {
      const Step& step = lease.path[nth];
      lease.advances[nth] =
          static_cast<double>(lease.simulations) * step.parent->means()[step.place];
      tree.credit(step, lease.advances[nth]);
    }
    const Step& last = lease.path.back();
    last.parent->means()[last.place] = mean_while_leased;
    last.parent->spreads()[last.place] = 0;
  }

  void use(Lease& lease, UctTree<G>& tree, const State& state, const std::stop_token& stop) {
    lease.totals.assign(game_.seats(), 0);
    try {
      for (std::int64_t nth = 0; nth < lease.simulations; ++nth) {
        const State end = tree.simulate_from(lease.path.back().child(), state, stop);
        for (int seat = 0; seat < game_.seats(); ++seat)
          lease.totals[seat] += game_.score(end, seat);
      }
    } catch (...) {
      const std::scoped_lock lock(lock_);
      left_ = 0;
      throw;
    }
    const std::scoped_lock lock(lock_);
    std::erase(out_, lease.left);
    for (std::size_t nth = 0; nth < lease.path.size(); ++nth)
      tree.credit(lease.path[nth], lease.totals[lease.path[nth].seat] - lease.advances[nth]);
  }

  const G& game_;
  std::uint32_t least_visits_;
  std::int64_t longest_absence_;  ///< In simulations.
  SpinLock lock_;
  std::int64_t budget_ = 0;
  std::int64_t left_ = 0;
  std::vector<std::int64_t> out_;  ///< The `left` of each lease that is out, the oldest first.
};

}  // namespace plyscale::searches
