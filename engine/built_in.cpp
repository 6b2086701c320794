// The list of built-in games. It is the one place that joins a game's folder to the solver.
#include <array>
#include <span>

#include <fmt/ranges.h>

#include "engine/agents/general.hpp"
#include "engine/games/breakthrough/breakthrough.hpp"
#include "engine/games/chess/chess.hpp"
#include "engine/games/connect4/solver_model.hpp"
#include "engine/games/dara/dara.hpp"
#include "engine/games/go/go.hpp"
#include "engine/games/hex/solver_model.hpp"
#include "engine/games/othello/solver_model.hpp"
#include "engine/games/sowing/solver_model.hpp"
#include "engine/games/tictactoe/solver_model.hpp"
#include "engine/gdl/game.hpp"
#include "engine/learn/evaluations.hpp"
#include "engine/solve/solver_of.hpp"

namespace plyscale {
namespace {

struct GameFolder {
  void (*add_games)(Catalog& catalog);
  void (*add_solvers)(Catalog& catalog) = nullptr;
  const char* solver_limit = "";  ///< Follows the name of a game that is solved only in part.
};

template <Model... Models>
void solved_by(Catalog& catalog) {
  (add_solver<Models>(catalog), ...);
}

constexpr std::array game_folders{
    GameFolder{add_tictactoe, solved_by<TicTacToeModel>},
    GameFolder{add_connect4, solved_by<Connect4Model<UsualConnect4>, Connect4Model<SmallConnect4>,
                                       Connect4Model<LargeConnect4>>},
    GameFolder{add_sowing_games, solved_by<SowingModel<Kalah>, SowingModel<Mancala>>},
    GameFolder{add_dara},
    GameFolder{classics::othello::add_to,
               solved_by<classics::othello::SolverModel<classics::othello::SmallOthello>,
                         classics::othello::SolverModel<classics::othello::LargeOthello>>},
    GameFolder{classics::hex::add_to, solved_by<classics::hex::SolverModel>, " up to size=7"},
    GameFolder{classics::breakthrough::add_to},
    GameFolder{classics::go::add_to},
    GameFolder{classics::chess::add_to},
    GameFolder{gdl::add_gdl},
};

}  // namespace

Catalog built_in_catalog() {
  Catalog catalog;
  searches::add_random_agent(catalog);
  searches::add_searches(catalog);
  std::vector<std::string> solved;
  for (const GameFolder& folder : game_folders) {
    const std::size_t known = catalog.games().size();
    folder.add_games(catalog);
    for (const GameKind& kind : std::span(catalog.games()).subspan(known)) {
      if (folder.add_solvers != nullptr)
        solved.push_back(kind.declaration.name + folder.solver_limit);
    }
  }
  catalog.set_solver_hint(fmt::format("the built-in {} and {} have one",
                                      fmt::join(solved.begin(), solved.end() - 1, ", "),
                                      solved.back()));
  add_perfect_agent(catalog);
  for (const GameFolder& folder : game_folders) {
    if (folder.add_solvers != nullptr) folder.add_solvers(catalog);
  }
  learning::add_learners(catalog);
  searches::add_human(catalog);
  // A program that was written against release 0.1.0 may have its own of these.
  for (const char* name :
       {"othello", "hex", "breakthrough", "go", "chess", "puct", "epsilon-greedy"})
    catalog.give_way(name);
  return catalog;
}

}  // namespace plyscale
