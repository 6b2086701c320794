#include <algorithm>
#include <cmath>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "engine/agents/parameters.hpp"
#include "engine/agents/ties.hpp"
#include "engine/solve/solver_of.hpp"

namespace plyscale {
namespace {

/// It reports no nodes, because they depend on what earlier matches left in the solver's table.
class PerfectPlayer final : public Player {
 public:
  PerfectPlayer(const Spec& agent, std::unique_ptr<Solver> solver)
      : name_(agent.text()),
        ties_(agent),
        keeps_score_(agent.word("keeps") == "score"),
        solver_(std::move(solver)) {}

  Decision decide(const Position& position, const Turn& turn) override {
    try {
      return choose(position, turn);
    } catch (const Unsolved& error) {
      throw Failure("{} cannot move at ply {}: {}, or start from a longer opening", name_,
                    position.plies() + 1, error.what());
    }
  }

 private:
  /// Tries the moves in order of preference, so that few of them need a proof.
  Decision choose(const Position& position, const Turn& turn) {
    const float result = solver_->result(position, turn.stop);
    const int score = keeps_score_ ? solver_->score(position, turn.stop) : 0;
    moves_.resize(position.move_count(turn.seat));
    std::iota(moves_.begin(), moves_.end(), 0);
    std::ranges::sort(moves_, [&](int a, int b) { return ties_.prefers(a, b, turn.seed); });
    // Some move keeps the result, so the last is taken on trust.
    const auto kept = std::find_if(moves_.begin(), moves_.end() - 1, [&](int move) {
      return keeps_score_ ? solver_->secures_score(position, move, score, turn.stop)
                          : solver_->secures(position, move, result, turn.stop);
    });
    return {.move = *kept, .value = result};
  }

  std::string name_;
  Ties ties_;
  bool keeps_score_;
  std::unique_ptr<Solver> solver_;
  std::vector<int> moves_;
};

/// A proof visits about the square root of the game's tree, and the table then serves later moves.
Cost guess_cost(const Spec& spec, GameSize game) {
  constexpr double seconds_per_node = 1e-7;
  constexpr double bytes_per_node = 32;
  const double nodes = std::pow(game.branching, game.plies / 2);
  return {std::min(nodes * seconds_per_node, spec.real("seconds") * width_of(spec)) /
              std::max(game.plies, 1.0),
          std::min(nodes * bytes_per_node, spec.real("table_mb") * (1 << 20))};
}

}  // namespace

AgentKind perfect_kind() {
  return {.declaration =
              {.name = "perfect",
               .summary = "a move that keeps the game-theoretic result",
               .parameters = {Parameter::choice("keeps", {"result", "score"},
                                                "with score, it hurries a win and delays a loss")
                                  .by_default("result"),
                              ties_parameter(), threads_parameter(),
                              Parameter::integer("table_mb", 1, 65'536, "the table's largest size")
                                  .by_default("256"),
                              Parameter::real("seconds", Decimal(1) / 1000, 10'000'000,
                                              "the run fails if a position takes longer to solve")
                                  .by_default("600")}},
          .guess_cost = guess_cost,
          .even_value = 0.5};
}

std::unique_ptr<Player> make_perfect_player(const Spec& agent, const Rules& rules,
                                            Catalog::SolverMaker make_solver) {
  const SolverLimits limits{width_of(agent), static_cast<std::size_t>(agent.count("table_mb")),
                            agent.real("seconds")};
  return std::make_unique<PerfectPlayer>(agent, make_solver(rules, limits));
}

void add_perfect_agent(Catalog& catalog) {
  catalog.add_agent(
      perfect_kind(),
      [hint = catalog.solver_hint()](const Spec&, const Rules&) -> std::unique_ptr<Player> {
        throw BadInput("perfect needs a solver, and this game has none; {}", hint);
      });
}

}  // namespace plyscale
