#include "engine/agents/mcts/tree.hpp"

#include <algorithm>
#include <memory>
#include <ranges>

namespace plyscale::mcts {

Tree::Tree(const Spec& agent, const Position& any, int threads)
    : seats_(any.seats()),
      ply_width_(any.ply_width()),
      selection_{static_cast<float>(agent.real("c")), agent.flag("rave"),
                 static_cast<float>(agent.real("rave_k"))},
      solves_(agent.flag("solver")),
      has_keys_(selection_.rave || agent.word("playout") == "mast"),
      most_bytes_(threads * (agent.count("tree_mb") << 20)) {}

template <class T>
std::span<T> Tree::take(std::size_t count) {
  constexpr std::size_t alignment = alignof(Node);
  bytes_ += count * sizeof(T);
  auto* const run = reinterpret_cast<T*>(
      arena_.take((count * sizeof(T) + alignment - 1) / alignment * alignment));
  std::uninitialized_value_construct_n(run, count);
  return {run, count};
}

template <class T>
std::span<const T> Tree::keep(std::span<const T> values) {
  const std::span<T> kept = take<T>(values.size());
  std::ranges::copy(values, kept.begin());
  return kept;
}

void Tree::restart(const Moves& root_moves) {
  last_made_.clear();
  backed_up_ = 0;
  bytes_ = 0;
  arena_.clear();
  root_totals_.assign(seats_, 0);
  best_line_ = {};
  root_ = {};
  root_.visits = 1;
  expand(root_, root_moves);
}

/// The way down needs no position, so a simulation that ends at a known result asks it nothing. A
/// full tree stops growing, and its leaves go on collecting playouts.
bool Tree::descend(Simulation& simulation, Dice& dice) {
  simulation.steps.clear();
  simulation.trajectory.clear();
  Node* node = &root_;
  while (node != nullptr && node->result == nullptr && !node->bandits.empty())
    node = step_from(*node, simulation, dice);
  simulation.leaf = node;
  simulation.moves_in_tree = simulation.trajectory.moves.size();
  simulation.is_over = false;
  simulation.was_known = node != nullptr && node->result != nullptr;
  if (simulation.was_known) simulation.scores.assign(node->result, node->result + seats_);
  if (node == nullptr || simulation.was_known) return false;
  if (node->visits > 0 && has_room()) return true;
  ++node->visits;
  return false;
}

void Tree::expand_and_step(Simulation& simulation, const Moves& moves, Dice& dice) {
  Node& node = *simulation.leaf;
  if (node.bandits.empty()) expand(node, moves);
  simulation.leaf = step_from(node, simulation, dice);
  simulation.moves_in_tree = simulation.trajectory.moves.size();
  if (simulation.leaf != nullptr) ++simulation.leaf->visits;
}

void Tree::describe_leaf(Node& leaf, std::span<const std::uint64_t> counts,
                         std::span<const float> scores) {
  if (leaf.result != nullptr || !leaf.snapshot.empty()) return;
  if (counts.front() == 0) {
    leaf.result = keep(scores).data();
  } else {
    leaf.snapshot = keep(counts);
  }
}

/// Chooses a ply. Null if it leads out of a full tree.
Node* Tree::step_from(Node& node, Simulation& simulation, Dice& dice) {
  const std::span<int> places = simulation.trajectory.add_ply(ply_width_);
  const Bandit& first = node.bandits.front();
  std::uint64_t others = 0;
  for (const Bandit& bandit : node.bandits) {
    if (bandit.seat == seats_) {
      places[seats_] = dice.below(static_cast<int>(bandit.arms.size()));
      others = derive(others, places[seats_]);
      break;
    }
    const bool is_forced = bandit.arms.size() == 1;
    const int place = is_forced ? 0 : select(node, bandit, selection_, dice);
    Arm& arm = bandit.arms[place];
    arm.visit();
    places[bandit.seat] = place;
    simulation.steps.push_back({&node, &bandit, &arm});
    if (has_keys_ && !is_forced) simulation.trajectory.moves.push_back({arm.key, bandit.seat});
    if (&bandit != &first) others = derive(others, place);
  }
  ++node.visits;
  return child_of(first.arms[places[first.seat]], others);
}

Node* Tree::child_of(Arm& arm, std::uint64_t others) {
  Node** link = &arm.child;
  for (auto bits = others; *link != nullptr && (*link)->others != others; bits >>= 1) {
    link = &(*link)->siblings[bits & 1];
  }
  if (*link == nullptr && has_room()) {
    *link = take<Node>(1).data();
    (*link)->others = others;
  }
  return *link;
}

void Tree::expand(Node& node, const Moves& moves) {
  if (!moves.snapshot.empty()) node.snapshot = keep(moves.snapshot);
  int deciders = 0;
  for_each_decider(moves.counts, seats_, [&](int /*seat*/) { ++deciders; });
  const std::uint64_t outcomes = ply_width_ > seats_ ? moves.counts[seats_] : 1;
  node.bandits = take<Bandit>(deciders + (outcomes > 1 ? 1 : 0));
  if (outcomes > 1) node.bandits.back() = {take<Arm>(outcomes), seats_};
  auto bandit = node.bandits.begin();
  auto key = moves.keys.begin();
  for_each_decider(moves.counts, seats_, [&](int seat) {
    *bandit = {take<Arm>(moves.counts[seat]), seat};
    for (Arm& arm : bandit->arms.first(has_keys_ ? bandit->arms.size() : 0)) arm.key = *key++;
    ++bandit;
  });
}

/// All moves as first (Gelly and Silver 2007): at each node of the path, a move is credited if its
/// seat made it there or later.
void Tree::credit_as_first(const Simulation& simulation) {
  const std::uint32_t now = ++backed_up_;
  const auto note = [&](MoveKey key) {
    if (key >= last_made_.size()) last_made_.resize(key + 1);
    last_made_[key] = now;
  };
  for (const Trajectory::Move& move :
       std::span(simulation.trajectory.moves).subspan(simulation.moves_in_tree))
    note(move.key);
  for (const Simulation::Step& step : std::views::reverse(simulation.steps)) {
    const auto [arms, seat] = *step.bandit;
    if (arms.size() == 1) continue;
    note(step.arm->key);
    for (Arm& arm : arms) {
      if (arm.key < last_made_.size() && last_made_[arm.key] == now) {
        arm.credit_as_first(simulation.scores[seat]);
      }
    }
  }
}

void Tree::back_up(const Simulation& simulation) {
  const float* scores = simulation.scores.data();
  if (ply_width_ == 1 && scores[0] > best_line_.score && !simulation.was_known)
    best_line_ = {scores[0], simulation.trajectory.places};
  if (Node* leaf = simulation.leaf;
      leaf != nullptr && simulation.is_over && leaf->result == nullptr)
    leaf->result = keep<float>(simulation.scores).data();
  if (selection_.rave) credit_as_first(simulation);
  for (const Simulation::Step& step : std::views::reverse(simulation.steps)) {
    step.arm->credit(scores[step.bandit->seat]);
    // Nothing is proved where chance moves, or where seats choose at once and so may have to mix.
    if (solves_ && step.node->bandits.size() == 1) scores = back_up_proof(step, scores);
  }
  credit_root({scores, simulation.scores.size()});
}

/// An arm's mean is too low until its last group is in, so an assured result stands in for it a
/// little too often. No proof rests on that.
void Tree::credit(std::span<const Simulation::Step> ply, std::span<float> totals, int count) {
  for (const Simulation::Step& step : ply) step.arm->credit(totals[step.bandit->seat]);
  if (!solves_ || ply.front().node->bandits.size() > 1) return;
  const auto size = static_cast<float>(count);
  for (float& total : totals) total /= size;
  const float* const means = back_up_proof(ply.front(), totals.data());
  for (int seat = 0; seat < seats_; ++seat) totals[seat] = means[seat] * size;
}

void Tree::credit_root(std::span<const float> totals) {
  for (int seat = 0; seat < seats_; ++seat) root_totals_[seat] += totals[seat];
}

/// The scores to pass upwards. Simulations shun proven moves, but the seat would not: so the best
/// of those stands in for a move that seems worse.
const float* Tree::back_up_proof(const Simulation::Step& step, const float* scores) const {
  Node& node = *step.node;
  Arm& arm = *step.arm;
  if (!arm.proven && arm.child != nullptr && arm.child->result != nullptr) {
    arm.proven = true;
    prove(node, seats_);
  }
  if (node.result != nullptr) return node.result;
  const int seat = step.bandit->seat;
  const float seems = arm.proven ? scores[seat] : arm.mean;
  return node.assured != nullptr && node.assured[seat] > seems ? node.assured : scores;
}

void Tree::add_root_moves(int seat, std::span<RootMove> moves) const {
  const auto bandit = std::ranges::find(root_.bandits, seat, &Bandit::seat);
  if (bandit == root_.bandits.end()) {
    moves[0].visits += simulations();
    moves[0].total += root_totals_[seat];
    if (root_.result != nullptr) moves[0].proven = root_.result[seat];
    return;
  }
  for (std::size_t place = 0; place < moves.size(); ++place) {
    const Arm& arm = bandit->arms[place];
    moves[place].visits += arm.visits;
    moves[place].total += arm.total;
    if (arm.proven) moves[place].proven = arm.child->result[seat];
  }
}

}  // namespace plyscale::mcts
