#include "engine/agents/general.hpp"

#include "engine/agents/agents.hpp"
#include "engine/agents/epsilon_greedy.hpp"
#include "engine/agents/expectimax.hpp"
#include "engine/agents/puct/puct.hpp"
#include "engine/agents/run_time_game.hpp"

namespace plyscale::searches {
namespace {

class RandomPlayer final : public Player {
 public:
  Decision decide(const Position& position, const Turn& turn) override {
    return {.move = Random(turn.seed).below(position.move_count(turn.seat))};
  }

  bool is_instant() const override { return true; }
  bool is_uniform() const override { return true; }
};

template <class Search>
class RunTimePlayer final : public Player {
 public:
  RunTimePlayer(const Rules& rules, const Spec& agent)
      : game_(rules, width_of(agent)), search_(game_, agent) {}

  void begin_match(const Fixture& /*fixture*/) override {
    if constexpr (requires { search_.begin_match(); }) search_.begin_match();
  }

  Decision decide(const Position& position, const Turn& turn) override {
    const RunTimeGame::State root(game_, position);
    root->move_count(turn.seat);  // Lists the moves, after which threads may share it.
    return RunTimeGame::mover(root) == turn.seat ? search_.decide(root, turn) : Decision{};
  }

 private:
  RunTimeGame game_;
  Search search_;
};

template <template <class> class Search>
std::unique_ptr<Player> make_search(const Spec& agent, const Rules& rules) {
  return std::make_unique<RunTimePlayer<Search<RunTimeGame>>>(rules, agent);
}

template <template <class> class Search>
std::unique_ptr<Player> make_minimax(const Spec& agent, const Rules& rules) {
  if (!rules.start()->has_chance()) return make_search<Search>(agent, rules);
  return std::make_unique<RunTimePlayer<Expectimax>>(rules, agent);
}

std::unique_ptr<Player> make_epsilon_greedy(const Spec& agent, const Rules& rules) {
  return std::make_unique<EpsilonGreedy>(agent, make_minimax<MinimaxSearch>(agent, rules));
}

std::unique_ptr<Player> make_genetic(const Spec& agent, const Rules& rules) {
  if (!rules.start()->has_chance()) return make_search<GeneticSearch>(agent, rules);
  throw BadInput(
      "it breeds single lines of play, so it cannot average over the moves of chance; use "
      "alphabeta or uct");
}

bool takes_turns(const Rules& rules) {
  const auto start = rules.start();
  int movers = 0;
  for (int seat = 0; seat < rules.seats(); ++seat) movers += start->has_choice(seat) ? 1 : 0;
  return !start->is_joint() && movers <= 1;
}

std::unique_ptr<Player> make_montecarlo(const Spec& agent, const Rules& rules) {
  if (!takes_turns(rules)) return std::make_unique<JointMonteCarlo>(rules, agent);
  return make_search<MonteCarloSearch>(agent, rules);
}

std::unique_ptr<Player> make_uct(const Spec& agent, const Rules& rules) {
  if (is_plain_uct(agent) && rules.seats() > 1 && takes_turns(rules)) {
    return make_search<PlainUct>(agent, rules);
  }
  return mcts::make_player(agent, [&] { return rules.start(); });
}

}  // namespace

void add_random_agent(Catalog& catalog) {
  catalog.add_agent({.declaration = {.name = "random", .summary = "uniform over the legal moves"},
                     .probe = "random",
                     .guess_cost = [](const Spec&, GameSize) { return Cost{5e-8}; }},
                    [](const Spec&, const Rules&) { return std::make_unique<RandomPlayer>(); });
}

void add_searches(Catalog& catalog) {
  if (catalog.plays_every_game("greedy")) return;
  catalog.add_agent(Greedy::kind(), make_minimax<MinimaxSearch>);
  catalog.add_agent(EpsilonGreedy::kind(), make_epsilon_greedy);
  catalog.add_agent(Minimax::kind(), make_minimax<MinimaxSearch>);
  catalog.add_agent(AlphaBeta::kind(), make_minimax<AlphaBetaSearch>);
  catalog.add_agent(MonteCarlo::kind(), make_montecarlo);
  catalog.add_agent(Uct::kind(), make_uct);
  catalog.add_agent(Genetic::kind(), make_genetic);
  catalog.add_agent(puct::kind(), puct::make_player);
}

void add_human(Catalog& catalog) {
  catalog.add_agent(
      {.declaration = {.name = "human",
                       .summary = "a person, at the terminal or on the page",
                       .parameters = {Parameter::text("name", "tells people apart in results")},
                       .mind = Mind::human}},
      [](const Spec&, const Rules&) -> std::unique_ptr<Player> {
        throw BadInput("a human plays only in `plyscale play` and `plyscale serve`");
      });
}

}  // namespace plyscale::searches
