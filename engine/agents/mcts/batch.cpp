#include "engine/agents/mcts/batch.hpp"

#include <algorithm>
#include <bit>

#include "engine/agents/confidence.hpp"
#include "engine/agents/simulations.hpp"

namespace plyscale::mcts {
namespace {

/// UCB1, like `select`, but with no branch. One draw turns the order in which ties are settled.
int select_in_batch(const Node& node, const Bandit& bandit, float exploration, Dice& dice) {
  static const Confidence& confidence = Confidence::table();
  const float weight = exploration * confidence.sqrt_log(node.visits);
  const auto turn = static_cast<std::uint32_t>(dice.below(static_cast<int>(bandit.arms.size())));
  std::uint64_t best = 0;  // Floats of one sign compare as their bits do.
  for (std::uint32_t rank = -turn; const Arm& arm : bandit.arms) {
    const float bound = arm.mean + weight * confidence.inverse_sqrt(arm.visits);
    const std::uint32_t bits =
        std::bit_cast<std::uint32_t>(bound) | -std::uint32_t{arm.visits == 0};
    const bool is_open = !arm.proven || node.all_proven;
    best = std::max(best, (std::uint64_t{bits} << 32 | rank++) & -std::uint64_t{is_open});
  }
  return static_cast<int>(static_cast<std::uint32_t>(best) + turn);
}

}  // namespace

std::span<const LinePlayer::Line> Batch::pick(Tree& tree, int count, Dice& dice) {
  groups_.assign(1, {&tree.root(), count, 0, 0});
  steps_.clear();
  leaves_.clear();
  places_.clear();
  known_.clear();
  descend(tree, 0, dice);
  lines_.clear();
  for (std::size_t first = 0; const Leaf& leaf : leaves_) {
    lines_.emplace_back(places_.data() + first, leaf.end_of_line - first);
    first = leaf.end_of_line;
  }
  return lines_;
}

void Batch::descend(Tree& tree, int group, Dice& dice) {
  Node* const node = groups_[group].node;
  int left = groups_[group].size;
  if (node != nullptr && node->result != nullptr && group > 0) {
    known_.push_back(group);
  } else if (node != nullptr && tree.expand_from_counts(*node)) {
    while (left > 0) left -= split_off(tree, group, left, dice);
  } else {
    if (node != nullptr) node->visits += left;
    for (; left > 0; --left) {
      places_.insert(places_.end(), path_.begin(), path_.end());
      leaves_.push_back({group, places_.size()});
    }
  }
}

/// Sends up to `most` of the parent's simulations on by one ply, and gives their number.
int Batch::split_off(Tree& tree, int parent, int most, Dice& dice) {
  Node& node = *groups_[parent].node;
  const std::size_t ply = path_.size();
  const auto first_step = static_cast<int>(steps_.size());
  for (int seat = 0; seat < ply_width_; ++seat) path_.push_back(0);
  int size = most;
  std::uint64_t others = 0;
  for (const Bandit& bandit : node.bandits) {
    int& place = path_[ply + bandit.seat];
    if (bandit.seat == seats_) {
      place = dice.below(static_cast<int>(bandit.arms.size()));
      size = 1;
    } else {
      place = select_in_batch(node, bandit, tree.exploration(), dice);
      steps_.push_back({&node, &bandit, &bandit.arms[place]});
      size = searches::group_for(bandit.arms[place].visits, size);
    }
    if (&bandit != &node.bandits.front()) others = derive(others, place);
  }
  for (const Simulation::Step& step : std::span(steps_).subspan(first_step))
    step.arm->visits += size;
  node.visits += size;
  groups_.push_back({tree.child_of(*steps_[first_step].arm, others), size, parent, first_step});
  descend(tree, static_cast<int>(groups_.size()) - 1, dice);
  path_.resize(ply);
  return size;
}

void Batch::back_up(Tree& tree, const LinePlayer& lanes) {
  totals_.assign(groups_.size() * seats_, 0);
  scores_.resize(seats_);
  for (const int group : known_) {
    const auto size = static_cast<float>(groups_[group].size);
    for (int seat = 0; seat < seats_; ++seat)
      totals_of(group)[seat] = size * groups_[group].node->result[seat];
  }
  for (int line = 0; const Leaf& leaf : leaves_) {
    for (int seat = 0; seat < seats_; ++seat)
      totals_of(leaf.group)[seat] += scores_[seat] = lanes.score(line, seat);
    if (Node* const node = groups_[leaf.group].node)
      tree.describe_leaf(*node, lanes.move_counts(line), scores_);
    ++line;
  }
  auto end_of_steps = steps_.end();
  for (auto nth = static_cast<int>(groups_.size()) - 1; nth > 0; --nth) {
    const Group& group = groups_[nth];
    const auto steps = std::span(steps_.begin() + group.first_step, end_of_steps);
    tree.credit(steps, totals_of(nth), group.size);
    for (int seat = 0; seat < seats_; ++seat) totals_of(group.parent)[seat] += totals_of(nth)[seat];
    end_of_steps = steps_.begin() + group.first_step;
  }
  tree.credit_root(totals_of(0));
}

}  // namespace plyscale::mcts
