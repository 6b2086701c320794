#include "engine/agents/puct/puct.hpp"

#include <algorithm>
#include <tuple>

#include "engine/agents/parameters.hpp"
#include "engine/agents/puct/predictors.hpp"
#include "engine/agents/puct/tree.hpp"
#include "engine/agents/simulations.hpp"
#include "engine/agents/team.hpp"
#include "engine/agents/ties.hpp"

namespace plyscale::puct {
namespace {

/// Threads share one tree. It picks a batch of leaves, they evaluate them, and it takes the results
/// in order, so the move does not depend on their timing.
class PuctPlayer final : public Player {
 public:
  PuctPlayer(const Spec& agent, const Rules& rules)
      : rules_(rules),
        make_predictor_(predictor_maker(agent, rules)),
        ties_(agent),
        team_(width_of(agent)),
        deadline_(agent),
        simulations_(std::min<std::int64_t>(simulations_of(agent), INT32_MAX - 1)),
        tree_(static_cast<float>(agent.real("c")), agent.count("tree_mb") << 20) {}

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
    tree_.restart(root, turn.seed, workers_.front(), turn.stop);
    Decision decision;
    team_.within([&] { decision.nodes = search(turn.stop); });
    const std::span<const Bandit> bandits = tree_.root_bandits();
    const auto own = std::ranges::find(bandits, turn.seat, &Bandit::seat);
    if (own == bandits.end()) return decision;
    const std::span<const Arm> arms = tree_.arms_of(*own);
    decision.move = best_move(arms, turn.seed);
    const Arm& best = arms[decision.move];
    decision.value = best.visits > 0 ? best.value() : own->mean;
    return decision;
  }

 private:
  /// Gives the number of simulations.
  std::int64_t search(const std::stop_token& stop) {
    std::int64_t done = 0;
    for (std::int64_t next_look = 1; done < simulations_ && !tree_.is_settled();) {
      const int count = batch_after(done);
      if (std::ssize(batch_) < count) batch_.resize(count);
      for (Simulation& simulation : std::span(batch_).first(count)) tree_.descend(simulation);
      team_.for_each(std::min(count, team_.size()), [&](int thread) {
        for (int nth = thread; nth < count; nth += team_.size())
          tree_.evaluate(batch_[nth], workers_[thread], stop);
      });
      for (Simulation& simulation : std::span(batch_).first(count)) tree_.back_up(simulation);
      done += count;
      if (done < next_look) continue;
      if (deadline_.passed()) break;
      next_look = done + stride_after(done);
    }
    return done;
  }

  /// Leaves in one batch know nothing of each other, so a batch stays a small part of the tree.
  int batch_after(std::int64_t done) const {
    constexpr std::int64_t most_per_thread = 32;
    const std::int64_t threads = team_.size();
    if (threads == 1) return 1;
    return static_cast<int>(std::min(
        std::clamp<std::int64_t>(done / 16, 1, most_per_thread * threads), simulations_ - done));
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
  Tree tree_;
  std::vector<Worker> workers_;
  std::vector<Simulation> batch_;
};

Cost guess_puct_cost(const Spec& spec, GameSize game) {
  constexpr double seconds_per_simulation = 1e-6;
  constexpr double bytes_per_arm = 2 * 24;  // Its vector may be half empty.
  const double each =
      seconds_per_simulation + evaluations::guess_leaf_seconds(spec, game.plies, game.branching);
  const double seconds =
      is_timed(spec) ? spec.real("ms") / 1000 * width_of(spec) : spec.real("simulations") * each;
  return {seconds, std::min(seconds / each * (game.branching + 2) * bytes_per_arm,
                            2 * spec.real("tree_mb") * (1 << 20))};
}

}  // namespace

AgentKind kind() {
  Parameter simulations = simulations_parameter().budget();
  simulations.help = "positions to evaluate per move";
  return {.declaration =
              {.name = "puct",
               .summary = "AlphaZero's tree search, by an evaluation's values and priors",
               .parameters =
                   {simulations, ms_parameter().budget(), eval_parameter(), playouts_parameter(),
                    Parameter::real("c", 0, 1000, "the weight of exploration").by_default("1"),
                    threads_parameter(),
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
