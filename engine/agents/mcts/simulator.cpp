#include "engine/agents/mcts/simulator.hpp"

#include <utility>

#include "engine/agents/simulations.hpp"

namespace plyscale::mcts {

using searches::OptionalGuard;

Simulator::Simulator(const Spec& agent, const PositionMaker& make_position,
                     std::unique_ptr<LinePlayer> lanes, searches::SpinLock* lock)
    : position_(make_position()),
      policy_(agent, *position_, make_position),
      lanes_(std::move(lanes)),
      lock_(lock),
      simulations_(lanes_ ? 0 : searches::batch_of(agent)),
      batch_(*position_),
      counts_(position_->ply_width()) {}

void Simulator::restart(const Position& root, std::uint64_t seed) {
  dice_ = Dice(seed);
  policy_.restart();
  root_ = &root;
}

void Simulator::plant(Tree& tree) {
  position_->assign(*root_);
  tree.restart(moves_here());
}

Tree::Moves Simulator::moves_here() {
  for (int seat = 0; seat < std::ssize(counts_); ++seat)
    counts_[seat] = position_->move_count(seat);
  keys_.clear();
  if (policy_.needs_keys()) {
    for_each_decider(counts_, position_->seats(), [&](int seat) {
      const std::span<const MoveKey> keys = policy_.keys_of(seat);
      keys_.insert(keys_.end(), keys.begin(), keys.end());
    });
  }
  return {counts_, keys_, position_->state_words()};
}

bool Simulator::simulate(Tree& tree, int count, const std::stop_token& stop) {
  if (lanes_) return simulate_in_lanes(tree, count, stop);
  const std::span<Simulation> picked = std::span(simulations_).first(count);
  for (Simulation& simulation : picked) play_singly(tree, simulation, stop);
  const OptionalGuard guard(lock_);
  for (const Simulation& simulation : picked) tree.back_up(simulation);
  return !tree.is_settled();
}

void Simulator::walk_down(const Simulation& simulation) {
  const int width = position_->ply_width();
  std::span<const int> plies = simulation.trajectory.places;
  const Snapshot parent = simulation.steps.back().node->snapshot;
  if (parent.empty()) {
    position_->assign(*root_);
  } else {
    position_->go_to_words(parent);
    plies = plies.last(width);
  }
  for (; !plies.empty(); plies = plies.subspan(width))
    position_->set_after(*position_, plies.first(width));
}

void Simulator::play_singly(Tree& tree, Simulation& simulation, const std::stop_token& stop) {
  throw_if_stopped(stop);
  bool wants_moves = false;
  {
    const OptionalGuard guard(lock_);
    wants_moves = tree.descend(simulation, dice_);
  }
  if (!simulation.was_known) {
    walk_down(simulation);
    // A finished game is known as such only once its first simulation has been credited.
    if (wants_moves && !position_->over()) {
      const Tree::Moves moves = moves_here();
      {
        const OptionalGuard guard(lock_);
        tree.expand_and_step(simulation, moves, dice_);
      }
      position_->set_after(*position_,
                           std::span(simulation.trajectory.places).last(position_->ply_width()));
    }
    simulation.is_over = position_->over();
    if (!simulation.is_over) policy_.play_out(simulation.trajectory, dice_, stop);
    simulation.scores.resize(position_->seats());
    for (int seat = 0; float& score : simulation.scores) score = position_->score(seat++);
  }
  policy_.learn(simulation.trajectory, simulation.scores);
}

bool Simulator::simulate_in_lanes(Tree& tree, int count, const std::stop_token& stop) {
  throw_if_stopped(stop);
  std::span<const LinePlayer::Line> lines;
  {
    const OptionalGuard guard(lock_);
    lines = batch_.pick(tree, count, dice_);
  }
  dice_.below(1);
  if (!lines.empty()) lanes_->play(*root_, lines, dice_.state(), stop);
  const OptionalGuard guard(lock_);
  batch_.back_up(tree, *lanes_);
  return !tree.is_settled();
}

}  // namespace plyscale::mcts
