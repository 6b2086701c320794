// The games, agents and evaluations that a program knows, and which of them go together.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <typeindex>
#include <utility>
#include <vector>

#include "engine/core/evaluator.hpp"
#include "engine/core/player.hpp"
#include "engine/core/position_of.hpp"
#include "engine/core/solver.hpp"
#include "engine/spec/spec.hpp"

namespace plyscale {

namespace learning {
class ModelLibrary;
}

/// A game's rough size, from random play.
struct GameSize {
  double plies = 1;
  double branching = 1;
};

/// What one move takes, over all its threads.
struct Cost {
  double seconds = 1e-3;
  double bytes = 0;
};

struct GameKind {
  Declaration declaration;
  /// Throws BadInput for parameters that do not fit together.
  std::unique_ptr<Rules> (*make)(const Spec& spec) = nullptr;
  /// Set for a game that the text of its `file` defines: checks the text, and gives its one
  /// spelling. Errors and warnings name `file` and the line.
  std::string (*normalise)(std::string_view text, std::string_view file,
                           Warnings& warnings) = nullptr;
};

/// Gives the text of a file that a spec names. Throws BadInput.
using ReadFile = std::function<std::string(const std::string& path)>;

struct AgentKind {
  Declaration declaration;
  /// A quick and repeatable spec of this kind, which signatures play. Empty if there is none.
  std::string probe;
  /// Orders work until it has been measured, and scales the sample of a dry run.
  Cost (*guess_cost)(const Spec& spec, GameSize game) = [](const Spec&, GameSize) {
    return Cost{};
  };
  /// The value that it gives an even position, if it values positions.
  std::optional<double> even_value;
};

/// The cores that an agent's search uses.
inline int width_of(const Spec& agent) {
  return agent.has("threads") ? agent.integer("threads") : 1;
}

/// An `ms` at its default is only a limit, and no budget.
inline bool is_timed(const Spec& agent) { return agent.sets("ms"); }

/// Whether the agent's moves depend on nothing but the position and the seed.
inline bool is_reproducible(const Spec& agent) {
  const bool threads_race = agent.has("nodes") || (agent.name() == "uct" && agent.sets("tree"));
  return agent.mind() == Mind::engine && !is_timed(agent) &&
         (!threads_race || width_of(agent) == 1);
}

class Catalog {
 public:
  /// Throws BadInput if the agent cannot play that game with those parameters.
  using PlayerMaker = std::function<std::unique_ptr<Player>(const Spec& agent, const Rules& rules)>;
  using SolverMaker = std::unique_ptr<Solver> (*)(const Rules& rules, SolverLimits limits);
  using PositionValue = std::function<int(const Position&)>;
  /// Throws BadInput if the evaluation cannot serve that game with those parameters.
  using ValueMaker = std::function<PositionValue(const Rules& rules, const Spec& evaluation)>;

  /// Every agent that needs only Position plays it, and the built-in searches are such agents.
  void add_game(GameKind kind);

  /// Adds an agent that needs only Position, and so plays every game.
  void add_agent(AgentKind kind, PlayerMaker make);

  /// Lets an agent play the games whose rules are of one type, in place of any general maker.
  void add_agent(AgentKind kind, std::type_index rules, PlayerMaker make);

  /// The next game or agent that is added under this name takes the place of the present one.
  void give_way(std::string name) { giving_way_.push_back(std::move(name)); }

  /// From now on `make` makes the players of an agent that plays every game.
  void replace_maker(const std::string& agent, PlayerMaker make);

  /// Lets agent `A` play game `G`. `A` has a static `kind()`, and a class template `Search<G>` that
  /// is built from the game and the spec, with `Decision decide(const State&, const Turn&)`.
  template <class A, Game G>
  void add_agent() {
    using Search = typename A::template Search<G>;
    add_agent(A::kind(), typeid(RulesOf<G>),
              [](const Spec& agent, const Rules& rules) -> std::unique_ptr<Player> {
                const G& game = static_cast<const RulesOf<G>&>(rules).game();
                return std::make_unique<PlayerOf<G, Search>>(game, agent);
              });
  }

  /// Adds an evaluation for every game of two seats.
  void add_evaluation(const evaluations::Kind& kind, PositionValue value);

  /// Adds an evaluation for these games: `int value(game, state)`.
  template <Game G, Game... More, class Value>
  void add_evaluation(const evaluations::Kind& kind, Value value) {
    add_evaluation_maker<G, More...>(kind, [value](const auto& game, const Spec&) {
      return [&game, value](const auto& state) { return value(game, state); };
    });
  }

  /// Adds an evaluation with parameters for every game of two seats. Each player makes its own.
  void add_evaluation_maker(const evaluations::Kind& kind, ValueMaker make);

  /// The same for these games: `make(game, spec)` gives `int value(state)`.
  template <Game G, Game... More, class Make>
  void add_evaluation_maker(const evaluations::Kind& kind, Make make) {
    add_evaluator(kind, typeid(RulesOf<G>),
                  [kind, make](const Catalog&, const Rules& rules, const Spec& spec) {
                    const G& game = static_cast<const RulesOf<G>&>(rules).game();
                    return evaluations::evaluator_of<G>(kind, make(game, spec));
                  });
    if constexpr (sizeof...(More) > 0) add_evaluation_maker<More...>(kind, make);
  }

  /// Adds an evaluation for every game that needs more than a value, such as a model.
  using EvaluatorMaker =
      std::function<evaluations::Evaluator(const Catalog&, const Rules&, const Spec& evaluation)>;
  void add_evaluator(const evaluations::Kind& kind, EvaluatorMaker make) {
    add_evaluator(kind, typeid(Rules), std::move(make));
  }

  /// The models that learned evaluations play with. A copy of the catalog shares them.
  learning::ModelLibrary& models() const { return *models_; }
  void set_models(std::shared_ptr<learning::ModelLibrary> models) { models_ = std::move(models); }

  /// Gives game `G` a solver, and the agent that plays by it. See engine/solve/solver_of.hpp.
  template <Game G>
  void add_solver(SolverMaker make, AgentKind agent, PlayerMaker make_agent) {
    solvers_[typeid(RulesOf<G>)] = make;
    add_agent(std::move(agent), typeid(RulesOf<G>), std::move(make_agent));
  }

  /// Ends the message that refuses a game without a solver.
  void set_solver_hint(std::string hint) { solver_hint_ = std::move(hint); }
  const std::string& solver_hint() const { return solver_hint_; }

  bool plays_every_game(const std::string& agent) const {
    return makers_.contains({agent, typeid(Rules)});
  }

  /// Null unless an evaluation was added under that name.
  const evaluations::Kind* find_evaluation(std::string_view name) const;

  /// Every evaluation that some agent takes, built in or added.
  std::vector<Declaration> evaluation_kinds() const;

  const std::vector<GameKind>& games() const { return games_; }
  const std::vector<AgentKind>& agents() const { return agents_; }

  // All of these throw BadInput for a name or a parameter that they do not know.
  const GameKind& game_kind(std::string_view name) const;
  const AgentKind& agent_kind(std::string_view name) const;
  // Without `read`, a game that needs a file is refused.
  std::vector<Spec> sweep_games(std::string_view text, Warnings& warnings,
                                const ReadFile& read = {}) const;
  std::vector<Spec> sweep_agents(std::string_view text, Warnings& warnings) const;
  Spec game(std::string_view text) const;
  Spec game(std::string_view text, Warnings& warnings, const ReadFile& read) const;
  Spec agent(std::string_view text) const;

  /// The rules of a sheet are costly to make, so the catalog keeps them.
  std::shared_ptr<const Rules> make_rules(const Spec& game) const;

  /// The same for a caller that meets ever new sheets.
  std::unique_ptr<Rules> make_own_rules(const Spec& game) const;

  /// Throws BadInput if the agent cannot play this game. `rules` must outlive the player.
  std::unique_ptr<Player> make_player(const Spec& agent, const Rules& rules) const;

  bool has_solver(const Rules& rules) const { return solvers_.contains(typeid(rules)); }

  /// Throws BadInput if the game has no solver. `rules` must outlive the solver.
  std::unique_ptr<Solver> make_solver(const Rules& rules, SolverLimits limits) const;

 private:
  /// By name and type of rules, where the type Rules itself stands for any.
  template <class Maker>
  using ByGame = std::map<std::pair<std::string, std::type_index>, Maker>;

  template <Game G, class Search>
  class PlayerOf final : public Player {
   public:
    PlayerOf(const G& game, const Spec& agent) : search_(game, agent) {}
    void begin_match(const Fixture& /*fixture*/) override {
      if constexpr (requires { search_.begin_match(); }) search_.begin_match();
    }
    Decision decide(const Position& position, const Turn& turn) override {
      return search_.decide(static_cast<const PositionOf<G>&>(position).state(), turn);
    }

   private:
    Search search_;
  };

  struct KeptRules {
    std::mutex mutex;
    std::map<std::string, std::shared_ptr<const Rules>> by_spec;
  };

  void add_evaluator(const evaluations::Kind& kind, std::type_index rules, EvaluatorMaker make);

  void make_way(const std::string& name, auto& kinds);

  std::vector<GameKind> games_;
  std::vector<AgentKind> agents_;
  std::vector<evaluations::Kind> evaluations_;
  ByGame<PlayerMaker> makers_;
  ByGame<EvaluatorMaker> evaluators_;
  std::vector<std::string> giving_way_;
  std::string solver_hint_ = "add one to the catalog";
  std::map<std::type_index, SolverMaker> solvers_;
  std::shared_ptr<KeptRules> kept_ = std::make_shared<KeptRules>();
  std::shared_ptr<learning::ModelLibrary> models_;
};

/// The games and agents that come with plyscale.
Catalog built_in_catalog();

}  // namespace plyscale
