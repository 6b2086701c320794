// Uses what <plyscale/plyscale.hpp> offered in release 0.1.0, as a program of that time could.
// This file also builds and passes against that release, so add nothing newer to it.
#include <string>
#include <variant>

#include <gtest/gtest.h>
#include <plyscale/plyscale.hpp>

using namespace plyscale;

// A user's own names. Each would be ambiguous below if the library took it.
struct Shape {};
struct Drawing {};
struct Value {};
struct Fields {};
struct Evaluator {};
struct Board {};
struct Model {};
struct Node {};
struct Step {};
struct Traits {};
using OwnTypes =
    std::tuple<Shape, Drawing, Value, Fields, Evaluator, Board, Model, Node, Step, Traits>;
inline constexpr int draw = 1, eval = 1, search = 1, drawing = 1, alphabeta = 1, solve = 1;
static_assert(draw + eval + search + drawing + alphabeta + solve == 6);

namespace released {

// clang-format off
// NOLINTBEGIN(misc-unused-using-decls)
using plyscale::AgentKind, plyscale::AgentList, plyscale::Allowance, plyscale::AlphaBeta,
    plyscale::AlphaBetaTree, plyscale::BadInput, plyscale::Bits128, plyscale::Bits384,
    plyscale::Breeder, plyscale::Confidence, plyscale::Connect4Board, plyscale::Cost,
    plyscale::DaraMove, plyscale::DaraMoves, plyscale::Deadline, plyscale::Decimal,
    plyscale::Declaration, plyscale::End, plyscale::Evolution, plyscale::Failure, plyscale::Fault,
    plyscale::Finding, plyscale::GameList, plyscale::GameSize, plyscale::Gene, plyscale::Line,
    plyscale::Mind, plyscale::MoveOrder, plyscale::MoveSet, plyscale::NodePool, plyscale::Phrase,
    plyscale::PitPicker, plyscale::PlainAlphaBetaSearch, plyscale::PlainUct, plyscale::Playouts,
    plyscale::ReadFile, plyscale::ReservationTree, plyscale::RuleSheet, plyscale::Solver,
    plyscale::SolverLimits, plyscale::Sown, plyscale::Split, plyscale::Stopwatch, plyscale::Strand,
    plyscale::TableSize, plyscale::Team, plyscale::TranspositionTable, plyscale::UctTree,
    plyscale::Unsolved, plyscale::Warnings, plyscale::add_dara, plyscale::add_sowing_games,
    plyscale::add_tictactoe, plyscale::at_place, plyscale::before_share, plyscale::depth_parameter,
    plyscale::even_value_of, plyscale::find_move, plyscale::guess_playout_seconds,
    plyscale::is_decided, plyscale::is_reproducible, plyscale::net_wins_one_by_one,
    plyscale::nth_bit, plyscale::perft, plyscale::playout, plyscale::portable_log,
    plyscale::random_move, plyscale::run_command_line, plyscale::share_of, plyscale::solvable_games,
    plyscale::standard_catalog, plyscale::throw_if_stopped, plyscale::total_score,
    plyscale::write_cell, plyscale::mcts::MoveKeys, plyscale::mcts::Snapshot;
// NOLINTEND(misc-unused-using-decls)
// clang-format on

static_assert(HasScene<Kalah> && HasPoints<Mancala> && HasLines<TicTacToe> && HasPlayout<Kalah> &&
              HasSaidu<Dara<Bits64>> && HasNetWins<SmallConnect4> && HasMoveKey<LargeConnect4> &&
              HasPliesLeft<UsualConnect4> && HasRandomMove<Dara<Bits384>>);

const Catalog& catalog() {
  static const Catalog built_in = built_in_catalog();
  return built_in;
}

Decision first_decision(const Catalog& in, const char* game, const char* agent) {
  const auto rules = in.make_rules(in.game(game));
  const auto position = rules->start();
  return in.make_player(in.agent(agent), *rules)->decide(*position, {0, 5, {}});
}

/// Its `draw` and `fields` mean something else than a drawing.
struct OwnDara : Dara<Bits64> {
  using Dara::Dara;
  bool draw(const State& state) const { return state.status == Status::drawn; }
  int fields(const State& /*state*/) const { return 30; }
};

/// `greedy`, as a user would write it.
struct Glance {
  template <Game G>
  struct Search {
    Search(const G& played, const Spec& spec)
        : game(played), evaluation(played, spec), ties(spec) {}

    Decision decide(const typename G::State& state, const Turn& turn) {
      evaluation.begin(turn);
      const auto moves = game.moves(state);
      const auto value = [&](int i) {
        return evaluation.estimate(game.after(state, moves[i]), turn.seat);
      };
      const int best = ties.best(length_of(moves), turn.seed, value);
      return {best, evaluation.reported(value(best), 1)};
    }

    const G& game;
    Evaluation<G> evaluation;
    Ties ties;
  };

  static AgentKind kind() { return {{.name = "glance", .parameters = {eval_parameter()}}}; }
};

TEST(ReleasedNames, AddAGameAndAnAgent) {
  Catalog own = built_in_catalog();
  add_game<OwnDara>(own,
                    {{.name = "own"}, [](const Spec&) { return rules_of(OwnDara(DaraRules{})); }});
  own.add_agent<Glance, Dara<Bits64>>();
  for (const std::string key : {"", "(eval=saidu)", "(eval=playouts)"}) {
    const Decision expected = first_decision(own, "dara", ("greedy" + key).c_str());
    for (const auto& [game, agent] : {std::pair("own", "greedy"), std::pair("dara", "glance")}) {
      const Decision found = first_decision(own, game, (agent + key).c_str());
      EXPECT_EQ(found.move, expected.move) << game << ' ' << agent << key;
      EXPECT_EQ(found.value, expected.value) << game << ' ' << agent << key;
    }
  }
}

TEST(ReleasedNames, BringTheSearchesAlongWithABuiltInGame) {
  Catalog own;
  add_connect4(own);
  for (const char* agent : {"montecarlo(simulations=70)", "genetic(depth=2,generations=1)"}) {
    EXPECT_EQ(first_decision(own, "connect4", agent).value,
              first_decision(catalog(), "connect4", agent).value);
  }
}

TEST(ReleasedNames, ReadAScene) {
  const UsualConnect4 game;
  PositionOf<UsualConnect4> position(game);
  play_line(position, "1 1");
  const auto grid = std::get<Scene::Grid>(position.scene().board);
  EXPECT_TRUE(grid.falls);
  EXPECT_EQ(grid.owners[7], 1);
  const Kalah kalah({});
  const auto [board, counts] = kalah.scene(kalah.start());
  EXPECT_EQ(std::get<Scene::Pits>(board).rows[1], std::vector(6, 4));
}

TEST(ReleasedNames, SearchWithoutACatalogsPlayer) {
  const Kalah game({});
  const Kalah::State root = game.start();
  for (const char* text : {"uct(simulations=90,rave=true,playout=mast)",
                           "uct(simulations=90,playout=greedy,solver=true)"}) {
    const Spec agent = catalog().agent(text);
    const auto walking = mcts::make_search(
        agent, [&] { return std::make_unique<mcts::GameWalker<Kalah>>(game, agent, root); });
    walking->begin_match();
    const Decision expected = first_decision(catalog(), "kalah", text);
    EXPECT_EQ(walking->decide({0, 5, {}}).value, expected.value) << text;
    EXPECT_EQ(UctSearch<Kalah>(game, agent).decide(root, {0, 5, {}}).value, expected.value) << text;
  }
}

TEST(ReleasedNames, UseSaidusEvaluationWithoutACatalogsPlayer) {
  const Dara<Bits64> game(DaraRules{});
  const Spec greedy = catalog().agent("greedy(eval=saidu)");
  EXPECT_EQ(Glance::Search<Dara<Bits64>>(game, greedy).decide(game.start(), {0, 5, {}}).value,
            first_decision(catalog(), "dara", "greedy(eval=saidu)").value);
}

TEST(ReleasedNames, LeaveAProgramItsOwnHexAndPuct) {
  Catalog own = built_in_catalog();
  GameKind hex = own.game_kind("tictactoe");
  hex.declaration.name = "hex";
  own.add_game(hex);
  AgentKind puct = own.agent_kind("random");
  puct.declaration.name = "puct";
  own.add_agent(puct, [](const Spec&, const Rules& rules) {
    return catalog().make_player(catalog().agent("greedy(ties=last)"), rules);
  });
  EXPECT_EQ(first_decision(own, "hex", "puct").move,
            first_decision(own, "tictactoe", "greedy(ties=last)").move);
  EXPECT_THROW(own.add_game(hex), std::logic_error);
}

TEST(ReleasedNames, ChooseAnEvaluation) {
  const EvalChoice choice(catalog().agent("greedy(eval=saidu)"), {2, true, true, true});
  EXPECT_EQ(choice.kind, EvalChoice::Kind::saidu);
  EXPECT_EQ(choice.reported(saidu_rank(3, 3), 1), 10);
  EXPECT_EQ(EvalChoice(catalog().agent("greedy"), {2, true, false, false}).kind,
            EvalChoice::Kind::material);
}

}  // namespace released
