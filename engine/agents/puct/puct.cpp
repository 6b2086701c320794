#include "engine/agents/puct/puct.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <tuple>
#include <utility>

#include "engine/agents/parameters.hpp"
#include "engine/agents/puct/predictors.hpp"
#include "engine/agents/puct/tree.hpp"
#include "engine/agents/simulations.hpp"
#include "engine/agents/team.hpp"
#include "engine/agents/ties.hpp"

namespace plyscale::puct {
namespace {

constexpr int simulations_before_overlap = 32;

/// Leaves that are evaluated together. It keeps their memory.
struct Batch {
  std::span<Simulation> leaves() { return std::span(room).first(size); }

  void resize(int count) {
    size = count;
    if (std::ssize(room) < count) room.resize(count);
  }

  std::vector<Simulation> room;
  int size = 0;
};

/// The move does not depend on the threads' timing, whether they share a tree or each has its own.
class PuctPlayer final : public Player {
 public:
  PuctPlayer(const Spec& agent, const Rules& rules)
      : rules_(rules),
        make_predictor_(predictor_maker(agent, rules)),
        ties_(agent),
        team_(width_of(agent)),
        deadline_(agent),
        simulations_(std::min<std::int64_t>(simulations_of(agent), INT32_MAX - 1)),
        is_shared_(searches::shares_tree(agent)),
        trees_(is_shared_ ? 1 : std::min<std::int64_t>(team_.size(), simulations_),
               Tree(static_cast<float>(agent.real("c")), agent.count("tree_mb") << 20)) {}

  /// Not sooner, since a job makes players before their models are trained.
  void begin_match(const Fixture& /*fixture*/) override {
    while (std::ssize(workers_) < team_.size())
      workers_.push_back({rules_.start(), make_predictor_()});
  }

  Decision decide(const Position& root, const Turn& turn) override {
    begin_match({});
    deadline_.restart();
    root.move_count(turn.seat);
    workers_.front().position->assign(root);  // From here on, threads may share it.
    if (is_shared_) {
      trees_.front().restart(root, turn.seed, workers_.front(), turn.stop);
      team_.within([&] { search_together(turn.stop); });
    } else {
      team_.for_each(length_of(trees_), [&](int thread) { search_alone(root, turn, thread); });
    }
    return pooled_decision(turn);
  }

 private:
  void search_alone(const Position& root, const Turn& turn, int thread) {
    Tree& tree = trees_[thread];
    Worker& worker = workers_[thread];
    tree.restart(root, thread == 0 ? turn.seed : derive(turn.seed, thread), worker, turn.stop);
    // Trees that chose alike would all be the same, so each but the first begins with another move.
    int first_move = thread == 0 ? Tree::any_arm : (thread - 1) % tree.root_bandits().front().arms;
    Simulation& simulation = worker.simulation;
    searches::run_simulations(share_of(simulations_, length_of(trees_), thread), deadline_, [&] {
      tree.descend(simulation, std::exchange(first_move, Tree::any_arm));
      tree.evaluate(simulation, worker, turn.stop);
      tree.back_up(simulation);
      return !tree.is_settled();
    });
  }

  /// While the threads evaluate one batch of leaves, the first of them takes in the batch before,
  /// and picks the next.
  void search_together(const std::stop_token& stop) {
    Tree& tree = trees_.front();
    std::int64_t picked = 0;
    const auto back_up_and_pick = [&](Batch& batch, bool picks) {
      for (Simulation& simulation : batch.leaves()) tree.back_up(simulation);
      batch.resize(picks && !tree.is_settled() ? batch_after(picked) : 0);
      for (Simulation& simulation : batch.leaves()) tree.descend(simulation);
      picked += batch.size;
    };
    Batch &now = batches_[0], &other = batches_[1];
    now.size = other.size = 0;
    for (back_up_and_pick(now, true); now.size > 0 || other.size > 0; std::swap(now, other)) {
      std::atomic<int> next = 0;
      // The first batches are too small to keep apart from each other.
      const bool picks =
          !deadline_.passed() && (picked >= simulations_before_overlap || now.size == 0);
      team_.for_each(std::min(now.size + 1, team_.size()), [&](int thread) {
        if (thread == 0) back_up_and_pick(other, picks);
        for (int nth = next++; nth < now.size; nth = next++)
          tree.evaluate(now.room[nth], workers_[thread], stop);
      });
    }
  }

  /// Leaves that are under way know nothing of each other, so they stay a small part of the tree.
  int batch_after(std::int64_t picked) const {
    constexpr std::int64_t most_per_thread = 32;
    return static_cast<int>(
        std::min(std::clamp<std::int64_t>(picked / 32, 1, most_per_thread * team_.size()),
                 simulations_ - picked));
  }

  Decision pooled_decision(const Turn& turn) {
    Decision decision;
    arms_.clear();
    for (const Tree& tree : trees_) {
      const std::span<const Bandit> bandits = tree.root_bandits();
      decision.nodes += bandits.front().visits;
      const auto own = std::ranges::find(bandits, turn.seat, &Bandit::seat);
      if (own == bandits.end()) continue;
      pool(tree.arms_of(*own));
      decision.value = own->mean;
    }
    if (arms_.empty()) return decision;
    decision.move = best_move(arms_, turn.seed);
    if (arms_[decision.move].visits > 0) decision.value = arms_[decision.move].value();
    return decision;
  }

  void pool(std::span<const Arm> arms) {
    if (arms_.empty()) return arms_.assign(arms.begin(), arms.end());
    for (auto sum = arms_.begin(); const Arm& arm : arms) {
      sum->visits += arm.visits;
      if (arm.visits > 0)
        sum->mean += (arm.mean - sum->mean) * static_cast<float>(arm.visits) /
                     static_cast<float>(sum->visits);
      sum->proven = std::max(sum->proven, arm.proven);
      ++sum;
    }
  }

  /// The most visited of the open moves, unless a proven one is better than that seems.
  int best_move(std::span<const Arm> arms, std::uint64_t seed) const {
    const int count = length_of(arms);
    const int open = ties_.best(count, seed, [&](int move) {
      const Arm& arm = arms[move];
      return std::tuple(!arm.is_proven(), arm.visits, arm.mean, arm.prior);
    });
    // Of proven losses, the one that took longest to prove is likeliest to be spoilt.
    const int proven = ties_.best(
        count, seed, [&](int move) { return std::pair(arms[move].proven, arms[move].visits); });
    return arms[open].is_proven() || arms[proven].proven == 1 ||
                   arms[proven].proven > arms[open].mean
               ? proven
               : open;
  }

  const Rules& rules_;
  PredictorMaker make_predictor_;
  Ties ties_;
  Team team_;
  Deadline deadline_;
  std::int64_t simulations_;
  bool is_shared_;
  std::vector<Tree> trees_;
  std::vector<Worker> workers_;
  std::array<Batch, 2> batches_;
  std::vector<Arm> arms_;  ///< The root's, over all trees.
};

Cost guess_puct_cost(const Spec& spec, GameSize game) {
  constexpr double seconds_per_simulation = 1e-6;
  constexpr double bytes_per_arm = 2 * 24;  // Its vector may be half empty.
  const double each =
      seconds_per_simulation + evaluations::guess_leaf_seconds(spec, game.plies, game.branching);
  const double seconds =
      is_timed(spec) ? spec.real("ms") / 1000 * width_of(spec) : spec.real("simulations") * each;
  const int trees = searches::shares_tree(spec) ? 1 : width_of(spec);
  return {seconds, std::min(seconds / each * (game.branching + 2) * bytes_per_arm,
                            2 * trees * spec.real("tree_mb") * (1 << 20))};
}

}  // namespace

AgentKind kind() {
  Parameter simulations = simulations_parameter().budget();
  simulations.help = "positions to evaluate per move";
  return {.declaration =
              {.name = "puct",
               .summary = "AlphaZero's tree search, by an evaluation's values and priors",
               .revision = 2,
               .parameters =
                   {simulations, ms_parameter().budget(), eval_parameter(), playouts_parameter(),
                    Parameter::real("c", 0, 1000, "the weight of exploration").by_default("1"),
                    threads_parameter(), tree_parameter().by_default("shared"),
                    Parameter::integer("tree_mb", 1, 16'384, "the search ends at a tree this large")
                        .by_default("256")}},
          .probe = "puct(simulations=12,eval=playouts,playouts=1)",
          .guess_cost = guess_puct_cost,
          .even_value = 0.5};
}

std::unique_ptr<Player> make_player(const Spec& agent, const Rules& rules) {
  return std::make_unique<PuctPlayer>(agent, rules);
}

}  // namespace plyscale::puct
