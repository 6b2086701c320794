#include <algorithm>

#include "engine/core/solver.hpp"
#include "tests/learn/support.hpp"

namespace plyscale::learning {
namespace {

TEST(Puct, ProvesWhatTheSolverDoes) {
  for (const char* game : {"tictactoe", "kalah(pits=3,stones=1)", "hex(size=3)"}) {
    const School school(game);
    const auto solver = school.catalog.make_solver(*school.rules, {});
    for (const char* threads : {"1", "2"}) {
      const auto player =
          school.player(fmt::format("puct(simulations=2000000,eval=none,threads={})", threads));
      for_each_random_position(*school.rules, 4, [&](const Position& position) {
        if (position.plies() < 2) return;
        const Decision decision = player->decide(position, {position.first_mover(), 0, {}});
        const float result = solver->result(position, {});
        EXPECT_EQ(decision.value, result) << game << ' ' << position.record();
        EXPECT_TRUE(solver->secures(position, decision.move, result, {})) << position.record();
        EXPECT_LT(decision.nodes, 2'000'000);
      });
    }
  }
}

TEST(Puct, GainsFromMoreSimulations) {
  const School school("connect4");
  for (const char* eval : {"lines", "playouts", "ntuple(games=1000,entries=256)"}) {
    EXPECT_GT(school.score(fmt::format("puct(simulations=200,eval={})", eval),
                           fmt::format("puct(simulations=10,eval={})", eval), 30, 3),
              0.65)
        << eval;
  }
}

TEST(Puct, MakesTheSameSearchOnThreadsEveryTime) {
  const School school("hex(size=6)");
  const char* const agent = "puct(simulations=3000,threads=3,eval=net(games=100,width=16))";
  const auto position = school.rules->start();
  const Decision first = school.player(agent)->decide(*position, {0, 7, {}});
  EXPECT_EQ(first.nodes, 3000);
  const auto player = school.player(agent);
  for (int again = 0; again < 5; ++again)
    EXPECT_EQ(player->decide(*position, {0, 7, {}}).value, first.value);
}

TEST(Puct, EndsWhenItsTreeIsFull) {
  const Decision decision =
      plyscale::Board("hex").decide("puct(simulations=1000000,eval=none,tree_mb=1)");
  EXPECT_GT(decision.nodes, 100);
  EXPECT_LT(decision.nodes, 1000);
}

TEST(Puct, SaysWhatThreeSeatsNeed) {
  const School school("seven.kif");
  EXPECT_THAT(refusal([&] { school.player("puct(simulations=9)"); }), HasSubstr("eval=playouts"));
  EXPECT_GT(school.score("puct(simulations=50,eval=playouts)", "random", 500), 0.38);
}

TEST(EpsilonGreedy, MakesThatShareOfMovesAtRandom) {
  const plyscale::Board board("connect4", "1 2 1 2 1 2");
  int wins = 0;
  for (int seed = 0; seed < 2000; ++seed)
    wins += board.move_of("epsilon-greedy(epsilon=0.35)", seed) == "1" ? 1 : 0;
  EXPECT_NEAR(wins / 2000.0, 0.65 + 0.35 / 7, 0.03);
  const plyscale::Board othello("othello", "f5 d6 c3");
  for (int seed = 0; seed < 10; ++seed) {
    EXPECT_EQ(othello.move_of("epsilon-greedy(epsilon=0,eval=wpc)", seed),
              othello.move_of("greedy(eval=wpc)", seed));
  }
}

}  // namespace
}  // namespace plyscale::learning
