#include "engine/agents/puct/tree.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace plyscale::puct {
namespace {

/// A move that was never tried is taken to be this much worse than those that were.
constexpr float untried_penalty = 0.1F;

/// Fills in what the simulation's leaf is.
void inspect(const Position& leaf, Simulation& simulation, learning::Predictor& predictor,
             const std::stop_token& stop) {
  learning::Prediction& prediction = simulation.prediction;
  simulation.bandits.clear();
  simulation.snapshot.clear();
  simulation.is_over = leaf.over();
  if (simulation.is_over) {
    prediction.scores.resize(leaf.seats());
    for (int seat = 0; seat < leaf.seats(); ++seat) prediction.scores[seat] = leaf.score(seat);
    return;
  }
  simulation.outcomes = leaf.chance_outcomes();
  learning::for_each_chooser(leaf, [&](int seat) {
    simulation.bandits.push_back({.seat = seat, .arms = leaf.move_count(seat)});
  });
  const std::span<const std::uint64_t> words = leaf.state_words();
  simulation.snapshot.assign(words.begin(), words.end());
  predictor.predict(leaf, prediction, stop);
}

}  // namespace

void Tree::restart(const Position& root, std::uint64_t seed, Worker& worker,
                   const std::stop_token& stop) {
  root_ = &root;
  seats_ = root.seats();
  ply_width_ = root.ply_width();
  dice_ = Dice(seed);
  nodes_.clear();
  bandits_.clear();
  arms_.clear();
  pending_.clear();
  results_.clear();
  snapshots_.clear();
  if (!joint_children_.empty()) joint_children_.clear();
  inspect(root, first_, *worker.predictor, stop);
  add_node(first_);
}

void Tree::descend(Simulation& simulation, int first_move) {
  simulation.steps.clear();
  simulation.moves.clear();
  for (int number = 0;;) {
    const Node& node = nodes_[number];
    simulation.parent = number;
    simulation.has_leaf = number == 0 || node.result == unproven;
    if (!simulation.has_leaf) return;
    const std::size_t ply = simulation.moves.size();
    for (int seat = 0; seat < ply_width_; ++seat) simulation.moves.push_back(0);
    for (int nth = node.first_bandit; nth < node.first_bandit + node.bandits; ++nth) {
      const Bandit& bandit = bandits_[nth];
      const int move = nth == 0 && first_move != any_arm ? first_move : select(bandit);
      simulation.moves[ply + bandit.seat] = move;
      simulation.steps.push_back({number, nth, bandit.first_arm + move});
      ++pending_[bandit.first_arm + move];
    }
    if (node.outcomes > 1) simulation.moves.back() = dice_.below(node.outcomes);
    number = child_of(simulation);
    if (number != 0) continue;
    const auto words = std::span(snapshots_).subspan(node.snapshot, node.words);
    return simulation.parent_snapshot.assign(words.begin(), words.end());
  }
}

void Tree::evaluate(Simulation& simulation, Worker& worker, const std::stop_token& stop) const {
  throw_if_stopped(stop);
  if (!simulation.has_leaf) return;
  Position& position = *worker.position;
  std::span<const int> moves = simulation.moves;
  const Position* from = root_;
  if (!simulation.parent_snapshot.empty()) {
    position.go_to_words(simulation.parent_snapshot);
    moves = moves.last(ply_width_);
    from = &position;
  }
  for (; !moves.empty(); moves = moves.subspan(ply_width_), from = &position)
    position.set_after(*from, moves.first(ply_width_));
  inspect(position, simulation, *worker.predictor, stop);
}

void Tree::back_up(Simulation& simulation) {
  // Another simulation of the same batch may have added this leaf.
  if (simulation.has_leaf && child_of(simulation) == 0) {
    const auto child = static_cast<std::int32_t>(nodes_.size());
    if (nodes_[simulation.parent].is_one_seats_choice()) {
      arms_[simulation.steps.back().arm].child = child;
    } else {
      joint_children_[key_of_last_ply(simulation)] = child;
    }
    add_node(simulation);
  }
  std::vector<float>& scores = simulation.prediction.scores;
  if (!simulation.has_leaf) {
    const std::span<const float> result = result_of(nodes_[simulation.parent]);
    scores.assign(result.begin(), result.end());
  }
  for (const Simulation::Step& step : std::views::reverse(simulation.steps)) {
    Bandit& bandit = bandits_[step.bandit];
    Arm& arm = arms_[step.arm];
    --pending_[step.arm];
    arm.mean += (scores[bandit.seat] - arm.mean) / static_cast<float>(++arm.visits);
    bandit.mean += (scores[bandit.seat] - bandit.mean) / static_cast<float>(++bandit.visits + 1);
    if (arm.child != 0 && !arm.is_proven() && nodes_[arm.child].result != unproven) prove(step);
  }
}

bool Tree::is_settled() const {
  constexpr std::size_t bytes_per_joint_child = 40;
  const std::size_t bytes = nodes_.size() * sizeof(Node) + bandits_.size() * sizeof(Bandit) +
                            arms_.size() * (sizeof(Arm) + sizeof pending_[0]) +
                            snapshots_.size() * sizeof snapshots_[0] +
                            joint_children_.size() * bytes_per_joint_child;
  return nodes_.front().result != unproven || bytes >= most_bytes_;
}

std::span<const float> Tree::result_of(const Node& node) const {
  if (node.result == unproven) return {};
  return std::span(results_).subspan(node.result, seats_);
}

int Tree::select(const Bandit& bandit) const {
  const float reach = exploration_ * std::sqrt(static_cast<float>(bandit.visits + 1));
  const float untried = bandit.mean - untried_penalty;
  int best = 0;
  float best_bound = -2;
  for (int move = 0; move < bandit.arms; ++move) {
    const Arm& arm = arms_[bandit.first_arm + move];
    const int tries = arm.visits + pending_[bandit.first_arm + move];
    float bound = (bandit.has_guesses ? arm.mean : untried) + reach * arm.prior;
    if (tries > 0) {
      const auto count = static_cast<float>(tries);
      bound = tries == arm.visits ? arm.mean : arm.mean * static_cast<float>(arm.visits) / count;
      bound += reach * arm.prior / (count + 1);
      if (arm.is_proven()) bound = arm.proven == 0 ? -1 : arm.proven;
    }
    if (bound > best_bound) {
      best = move;
      best_bound = bound;
    }
  }
  return best;
}

std::uint64_t Tree::key_of_last_ply(const Simulation& simulation) const {
  std::uint64_t key = simulation.parent;
  for (const int move : std::span(simulation.moves).last(ply_width_))
    key = derive(scramble(key), move);
  return key;
}

/// Where the simulation's last ply leads, or 0.
int Tree::child_of(const Simulation& simulation) const {
  if (nodes_[simulation.parent].is_one_seats_choice())
    return arms_[simulation.steps.back().arm].child;
  const auto found = joint_children_.find(key_of_last_ply(simulation));
  return found == joint_children_.end() ? 0 : found->second;
}

void Tree::add_node(const Simulation& simulation) {
  const learning::Prediction& prediction = simulation.prediction;
  Node& node = nodes_.emplace_back();
  if (simulation.is_over) {
    node.result = static_cast<std::int32_t>(results_.size());
    results_.insert(results_.end(), prediction.scores.begin(), prediction.scores.end());
    return;
  }
  node = {static_cast<std::int32_t>(bandits_.size()),
          static_cast<std::int32_t>(simulation.bandits.size()),
          simulation.outcomes,
          unproven,
          snapshots_.size(),
          simulation.snapshot.size()};
  snapshots_.insert(snapshots_.end(), simulation.snapshot.begin(), simulation.snapshot.end());
  std::size_t next = 0;
  for (Bandit bandit : simulation.bandits) {
    bandit.first_arm = static_cast<std::int32_t>(arms_.size());
    bandit.mean = prediction.scores[bandit.seat];
    bandit.has_guesses = !prediction.move_scores.empty();
    bandits_.push_back(bandit);
    const float even = 1 / static_cast<float>(bandit.arms);
    for (const std::size_t end = next + bandit.arms; next < end; ++next) {
      arms_.push_back({.prior = prediction.priors.empty() ? even : prediction.priors[next],
                       .mean = bandit.has_guesses ? prediction.move_scores[next] : 0});
    }
  }
  pending_.resize(arms_.size());
}

/// The step has led to a proven result. That settles its node too, if it is the best that there can
/// be, or the last move to be proven.
void Tree::prove(const Simulation::Step& step) {
  const Bandit& bandit = bandits_[step.bandit];
  Arm& arm = arms_[step.arm];
  arm.proven = result_of(nodes_[arm.child])[bandit.seat];
  const std::span<const Arm> arms = arms_of(bandit);
  if (arm.proven < 1 && !std::ranges::all_of(arms, &Arm::is_proven)) return;
  nodes_[step.node].result = nodes_[std::ranges::max(arms, {}, &Arm::proven).child].result;
}

}  // namespace plyscale::puct
