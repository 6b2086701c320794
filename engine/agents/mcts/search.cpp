#include "engine/agents/mcts/search.hpp"

#include <algorithm>
#include <deque>
#include <optional>
#include <utility>
#include <vector>

#include "engine/agents/mcts/simulator.hpp"
#include "engine/agents/simulations.hpp"
#include "engine/agents/team.hpp"
#include "engine/agents/ties.hpp"

namespace plyscale::mcts {
namespace {

/// The best line found so far in a match of one seat and no chance. Nobody can spoil it, so its
/// score is assured (Finnsson and Björnsson 2008).
class BestLine {
 public:
  const Solution& line() const { return line_; }

  /// Drops the plies before `root`, or all if the match has left the line.
  void catch_up(const Position& root) {
    const auto found = std::find(hashes_.rbegin(), hashes_.rend(), root.hash());
    if (found == hashes_.rend()) {
      *this = {};
      return;
    }
    const auto played = hashes_.rend() - found - 1;
    hashes_.erase(hashes_.begin(), hashes_.begin() + played);
    line_.places.erase(line_.places.begin(), line_.places.begin() + played);
  }

  void consider(const Solution& line, const Position& root, Position& scratch) {
    if (line.score <= line_.score) return;
    line_ = line;
    hashes_.clear();
    scratch.assign(root);
    for (const int& place : line.places) {
      hashes_.push_back(scratch.hash());
      scratch.set_after(scratch, {&place, 1});
    }
  }

 private:
  Solution line_;
  std::vector<std::uint64_t> hashes_;  ///< Of the position before each ply.
};

std::optional<double> value_of(const RootMove& move) {
  if (move.proven) return *move.proven;
  if (move.visits == 0) return std::nullopt;
  return move.total / static_cast<double>(move.visits);
}

/// Of equal results, the best is the one that an opponent is likeliest to spoil: the loss that took
/// longest to prove, or else the move that did best in the simulations.
std::pair<float, double> rank_of_proof(const RootMove& move) {
  if (!move.proven) return {-1, 0};
  const auto visits = static_cast<double>(move.visits);
  return {*move.proven, *move.proven == 0 ? visits : move.total / visits};
}

/// Each thread grows a tree of its own, and none hears of another's; or all grow one.
class GeneralUct final : public Player {
 public:
  GeneralUct(const Spec& agent, const PositionMaker& make_position,
             const LinePlayerMaker& make_lanes)
      : ties_(agent),
        team_(width_of(agent)),
        deadline_(agent),
        simulations_(simulations_of(agent)),
        batch_(searches::batch_of(agent)),
        is_shared_(searches::shares_tree(agent)) {
    for (int thread = 0; thread < team_.size(); ++thread) {
      Simulator& simulator =
          simulators_.emplace_back(agent, make_position, make_lanes ? make_lanes() : nullptr,
                                   is_shared_ ? &tree_lock_ : nullptr);
      if (is_shared_) simulator.known_moves().follow(shared_keys_, keys_lock_);
      if (!is_shared_ || thread == 0)
        trees_.emplace_back(agent, simulator.position(), is_shared_ ? team_.size() : 1);
    }
  }

  void begin_match(const Fixture& /*fixture*/) override { best_ = {}; }

  Decision decide(const Position& root, const Turn& turn) override {
    deadline_.restart();
    scratch().assign(root);  // From here on, threads may share it.
    return root.ply_width() == 1 ? follow_best_line(root, turn) : pool_trees(root, turn);
  }

 private:
  Position& scratch() { return simulators_.front().position(); }

  Decision follow_best_line(const Position& root, const Turn& turn) {
    best_.catch_up(root);
    Decision decision;
    if (best_.line().score < 1) {
      decision.nodes = grow_all(root, turn);
      for (const Tree& tree : trees_) best_.consider(tree.best_line(), root, scratch());
    }
    decision.move = best_.line().places.front();
    decision.value = best_.line().score;
    return decision;
  }

  Decision pool_trees(const Position& root, const Turn& turn) {
    Decision decision;
    decision.nodes = grow_all(root, turn);
    root_moves_.assign(root.move_count(turn.seat), {});
    for (const Tree& tree : trees_) tree.add_root_moves(turn.seat, root_moves_);
    decision.move = best_move(turn.seed);
    decision.value = value_of(root_moves_[decision.move]);
    return decision;
  }

  /// The best of the open moves, unless a proven one is better than that seems.
  int best_move(std::uint64_t seed) const {
    const int count = static_cast<int>(root_moves_.size());
    const int open = ties_.best(count, seed, [&](int move) {
      const RootMove& known = root_moves_[move];
      return std::pair(!known.proven, searches::rank_at_root(known.visits, known.total, batch_));
    });
    const int proven =
        ties_.best(count, seed, [&](int move) { return rank_of_proof(root_moves_[move]); });
    const float assured = root_moves_[proven].proven.value_or(-1);
    const bool is_better = assured == 1 || assured > value_of(root_moves_[open]).value_or(0.5);
    return is_better || root_moves_[open].proven ? proven : open;
  }

  /// Gives the number of simulations.
  std::int64_t grow_all(const Position& root, const Turn& turn) {
    shared_keys_.clear();
    for (int thread = 0; Simulator& simulator : simulators_)
      simulator.restart(root, derive(turn.seed, thread++));
    if (is_shared_) simulators_.front().plant(trees_.front());
    team_.for_each(team_.size(), [&](int thread) { grow(turn, thread); });
    std::int64_t simulations = 0;
    for (const Tree& tree : trees_) simulations += tree.simulations();
    return simulations;
  }

  void grow(const Turn& turn, int thread) {
    Simulator& simulator = simulators_[thread];
    Tree& tree = trees_[is_shared_ ? 0 : thread];
    if (!is_shared_) simulator.plant(tree);
    const std::int64_t quota = share_of(simulations_, team_.size(), thread);
    const auto simulate = [&](int count = 1) { return simulator.simulate(tree, count, turn.stop); };
    batch_ > 1 ? searches::run_batches(quota, batch_, simulator.has_lanes(), deadline_, simulate)
               : searches::run_simulations(quota, deadline_, simulate);
  }

  Ties ties_;
  Team team_;
  Deadline deadline_;
  std::int64_t simulations_;
  int batch_;
  bool is_shared_;
  searches::SpinLock tree_lock_;
  searches::SpinLock keys_lock_;
  MoveKeys shared_keys_;
  std::deque<Simulator> simulators_;
  std::deque<Tree> trees_;
  std::vector<RootMove> root_moves_;
  BestLine best_;
};

}  // namespace

std::unique_ptr<Player> make_player(const Spec& agent, const PositionMaker& make_position,
                                    const LinePlayerMaker& make_lanes) {
  return std::make_unique<GeneralUct>(agent, make_position, make_lanes);
}

}  // namespace plyscale::mcts
