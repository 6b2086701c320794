// The searches for two seats, on sheets.
#include <fmt/format.h>

#include "tests/gdl/support.hpp"

namespace plyscale::gdl {
namespace {

Decision decision_of(std::string_view agent, const Playing& game, std::uint64_t seed = 0) {
  const auto player = catalog().make_player(catalog().agent(agent), game.rules);
  player->begin_match({});
  const std::stop_token never;
  return player->decide(*game.position, {game.position->first_mover(), seed, never});
}

class Turns : public OnEachReasoner {};
RUN_ON_EACH_REASONER(Turns);

TEST_P(Turns, TicTacToeHasTheValuesOfTheBuiltInGame) {
  const Playing sheet(contents_of(path_of("jobs/gdl/tictactoe.kif")), GetParam());
  Random random(0);
  for (int trial = 0; trial < 20; ++trial) {
    // Both list the cells in rows or in columns, and the game cannot tell those apart.
    const Board built_in("tictactoe");
    sheet.position->restart();
    for (int ply = 0; ply < 2 + trial % 3; ++ply) {
      std::array moves{0, 0};
      moves[ply % 2] = random.below(9 - ply);
      sheet.position->play(moves);
      built_in.position->play(moves);
    }
    for (const char* agent :
         {"minimax(depth=4,eval=none)", "alphabeta(depth=9,eval=none)",
          "alphabeta(depth=9,eval=none,threads=3)", "genetic(depth=3,generations=200,eval=none)"}) {
      const Decision expected = built_in.decide(agent, trial);
      const Decision found = decision_of(agent, sheet, trial);
      EXPECT_EQ(found.value, expected.value) << agent << " after " << sheet.position->record();
      EXPECT_EQ(found.move, expected.move) << agent << " after " << sheet.position->record();
    }
  }
}

TEST_P(Turns, MinimaxAndAlphaBetaAgreeOnPlayouts) {
  const Playing game(contents_of(path_of("jobs/gdl/connect4.kif")), GetParam());
  const Decision full = decision_of("minimax(depth=2,eval=playouts,threads=2)", game);
  const Decision pruned = decision_of("alphabeta(depth=2,eval=playouts)", game);
  EXPECT_EQ(pruned.value, full.value);
  EXPECT_EQ(pruned.move, full.move);
}

constexpr std::string_view picking = R"((role a) (role b) (n 10) (n 70) (n 90) (init start)
    (<= (legal a wait) (true start))
    (<= (legal b ?n) (true start) (n ?n))
    (<= (next (has ?n)) (does b ?n) (n ?n))
    (<= (legal ?r wait) (role ?r) (not (true start)))
    (<= (next end) (not (true start)))
    (<= terminal (true end))
    (<= (goal ?r 50) (role ?r) (true end)))";

TEST_P(Turns, MaterialIsTheGoalsWhereBothAreDefined) {
  const Playing game(fmt::format("{}(<= (goal b ?n) (true (has ?n)))"
                                 "(<= (goal a 30) (true (has ?n)) (distinct ?n 90))",
                                 picking),
                     GetParam());
  const Decision decision = decision_of("greedy", game);
  EXPECT_EQ(game.position->notation(1, decision.move), "70");
  EXPECT_EQ(decision.value, 40);
}

TEST_P(Turns, OtherSheetsAreRefusedBeforePlay) {
  const auto refusal_for = [](std::string_view file) {
    const SheetRules rules(sheet_of(contents_of(path_of(file))), GetParam());
    return refusal([&] { catalog().make_player(catalog().agent("alphabeta(depth=2)"), rules); });
  };
  EXPECT_THAT(refusal_for("jobs/gdl/goofspiel.kif"), HasSubstr("both roles have a choice"));
  EXPECT_THAT(refusal_for("jobs/gdl/knights-tour.kif"), HasSubstr("two roles, and this has 1"));
}

}  // namespace
}  // namespace plyscale::gdl
