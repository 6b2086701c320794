#include "engine/gdl/montecarlo.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <numeric>
#include <vector>

#include "engine/agents/montecarlo.hpp"
#include "engine/gdl/game.hpp"

namespace plyscale::gdl {
namespace {

/// Scores are kept in hundredths, so that their sums are exact in any order.
struct Tally {
  std::int64_t hundredths = 0;
  std::int64_t playouts = 0;

  void add(float score) {
    hundredths += static_cast<int>(200 * score + 1) / 2;
    ++playouts;
  }

  /// A move without a playout is never chosen.
  double mean() const {
    return playouts == 0 ? -1
                         : static_cast<double>(hundredths) / static_cast<double>(100 * playouts);
  }
};

/// Flat Monte Carlo, which takes the other roles' moves to be random. The playouts go round the
/// moves: the first few one by one, and the rest in batches. Each of these has a seed of its own,
/// so the threads change nothing.
class SheetMonteCarlo final : public Player {
 public:
  SheetMonteCarlo(const Logic& logic, const Spec& agent)
      : ties_(agent),
        team_(width_of(agent)),
        deadline_(agent),
        simulations_(simulations_of(agent)),
        workers_(team_.size()) {
    for (Worker& worker : workers_) worker = {logic.reasoner(), logic.lanes()};
  }

  Decision decide(const Position& position, const Turn& turn) override {
    deadline_.restart();
    const State& state = static_cast<const SheetPosition&>(position).state();
    const int count = position.move_count(turn.seat);
    // The playouts left over from an even share go to random moves.
    order_.resize(count);
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::sort(order_, [&](int a, int b) { return ties_.prefers(a, b, turn.seed + 1); });
    team_.for_each(team_.size(), [&](int thread) { sample(state, turn, thread); });

    std::vector<Tally> total(count);
    Decision decision;
    for (const Worker& worker : workers_) {
      for (int move = 0; move < count; ++move) {
        total[move].hundredths += worker.tallies[move].hundredths;
        total[move].playouts += worker.tallies[move].playouts;
        decision.nodes += worker.tallies[move].playouts;
      }
    }
    decision.move = ties_.best(count, turn.seed, [&](int move) { return total[move].mean(); });
    decision.value = total[decision.move].mean();
    return decision;
  }

 private:
  struct Worker {
    std::unique_ptr<Reasoner> reasoner;
    std::unique_ptr<Lanes> lanes;
    std::vector<Tally> tallies;  ///< By move.
  };

  /// How many playouts go one by one.
  std::int64_t singles() const {
    constexpr int least_batch = 12;  // Fewer are quicker alone.
    if (!workers_.front().lanes) return simulations_;
    // On a large sheet the time may run out in the first batch.
    if (deadline_.is_set()) return std::ssize(order_);
    const std::int64_t odd = simulations_ % Lanes::width;
    return odd < least_batch ? odd : 0;
  }

  void sample(const State& state, const Turn& turn, int thread) {
    Worker& worker = workers_[thread];
    worker.tallies.assign(order_.size(), {});
    const std::int64_t alone = singles();
    for (std::int64_t nth = thread; nth < alone; nth += team_.size()) {
      play_one(worker, state, turn, nth);
      if (deadline_.passed()) return;
    }
    for (std::int64_t first = alone + Lanes::width * thread; first < simulations_;
         first += Lanes::width * team_.size()) {
      if (!play_batch(worker, state, turn, first)) return;
    }
  }

  void play_one(Worker& worker, const State& state, const Turn& turn, std::int64_t nth) const {
    throw_if_stopped(turn.stop);
    Reasoner& reasoner = *worker.reasoner;
    reasoner.go_to(state);
    Dice dice(derive(turn.seed, nth));
    std::vector<int> places(reasoner.seats());
    for (int seat = 0; seat < reasoner.seats(); ++seat) {
      places[seat] = seat == turn.seat ? order_[nth % order_.size()]
                                       : dice.below(static_cast<int>(reasoner.moves(seat).size()));
    }
    reasoner.play(places);
    reasoner.play_out(dice, turn.stop);
    for (int seat = 0; seat < reasoner.seats(); ++seat) reasoner.goal(seat);  // As lanes check.
    worker.tallies[places[turn.seat]].add(score_of(reasoner, turn.seat));
  }

  /// False if the time ran out. The batch is then dropped, since its short games are no fair
  /// sample.
  bool play_batch(Worker& worker, const State& state, const Turn& turn, std::int64_t first) const {
    std::array<int, Lanes::width> room;
    const std::span<int> places(room.data(),
                                std::min<std::int64_t>(Lanes::width, simulations_ - first));
    for (std::size_t next = first % order_.size(); int& place : places) {
      place = order_[next];
      next = next + 1 == order_.size() ? 0 : next + 1;
    }
    const auto gives_up = [&] {
      throw_if_stopped(turn.stop);
      return deadline_.passed();
    };
    Lanes& lanes = *worker.lanes;
    if (!lanes.play_out(state, turn.seat, places, derive(turn.seed, first), gives_up)) return false;
    const std::span<const Lanes::Goals> goals = lanes.goals();
    for (std::size_t lane = 0; lane < places.size(); ++lane) {
      const auto goal_of = [&](int seat) { return goals[seat][lane]; };
      worker.tallies[places[lane]].add(
          score_of(static_cast<int>(goals.size()), turn.seat, goal_of));
    }
    return true;
  }

  Ties ties_;
  Team team_;
  Deadline deadline_;
  std::int64_t simulations_;
  std::vector<int> order_;
  std::vector<Worker> workers_;  ///< By thread.
};

}  // namespace

void add_montecarlo(Catalog& catalog) {
  catalog.add_agent(MonteCarlo::kind(), typeid(SheetRules),
                    [](const Spec& agent, const Rules& rules) -> std::unique_ptr<Player> {
                      const Logic& logic = static_cast<const SheetRules&>(rules).logic();
                      return std::make_unique<SheetMonteCarlo>(logic, agent);
                    });
}

}  // namespace plyscale::gdl
