// UCT's batches of playouts, and the trees that threads share.
#include <array>
#include <string>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <tbb/global_control.h>

#include "tests/engine/duel.hpp"

namespace plyscale {
namespace {

constexpr std::array boards{"connect4",    "kalah", "othello", "breakthrough",
                            "hex(size=5)", "dara",  "chess",   "go(size=5)"};

TEST(UctBatch, MakesJustItsSimulationsAndRepeatsItself) {
  for (const char* game : boards) {
    const Board board(game);
    for (const char* keys : {"batch=7", "batch=256", "batch=32,threads=2", "batch=16,rave=true"}) {
      const std::string agent = fmt::format("uct(simulations=333,{})", keys);
      const Decision first = board.decide(agent, 3);
      const Decision again = board.decide(agent, 3);
      EXPECT_EQ(first.nodes, 333) << game << keys;
      EXPECT_TRUE(first.move == again.move && first.value == again.value) << game << keys;
    }
  }
}

TEST(UctBatch, TakesAWinInOneAfterASingleBatch) {
  const Board board("connect4", "1 2 1 2 1 2");
  for (const char* agent : {"uct(simulations=100,batch=256)", "uct(simulations=200,batch=200)"}) {
    for (int seed = 0; seed < 20; ++seed) EXPECT_EQ(board.move_of(agent, seed), "1") << agent;
  }
}

TEST(SharedTree, MakesJustItsSimulations) {
  const tbb::global_control threads(tbb::global_control::max_allowed_parallelism, 3);
  for (const char* game : boards) {
    for (const char* keys : {"", ",batch=8", ",playout=mast,rave=true"}) {
      const std::string agent = fmt::format("uct(simulations=500,threads=3,tree=shared{})", keys);
      EXPECT_EQ(Board(game).decide(agent).nodes, 500) << game << keys;
    }
  }
}

TEST(SharedTree, TakesAWinInOneThoughItsThreadsLackCores) {
  const tbb::global_control threads(tbb::global_control::max_allowed_parallelism, 8);
  const Board board("connect4", "4 1 4 1 4 2");
  for (int seed = 0; seed < 100; ++seed)
    ASSERT_EQ(board.move_of("uct(simulations=20000,threads=8,tree=shared)", seed), "4");
}

TEST(SharedTree, OfOneThreadIsThePrivateOne) {
  const Board board("connect4", "4");
  EXPECT_EQ(board.decide("uct(simulations=900,tree=shared)").value,
            board.decide("uct(simulations=900)").value);
}

TEST(ParallelSearches, FindTheOnlyMoveThatHoldsTheDraw) {
  // After opposite corners, only an edge holds. After one corner, only the centre does.
  for (const char* agent :
       {"uct(simulations=20000,batch=64)", "uct(simulations=20000,threads=2,tree=shared)",
        "uct(simulations=20000,threads=2,tree=shared,batch=16)",
        "uct(simulations=20000,threads=2,tree=shared,solver=true)",
        "uct(simulations=20000,batch=32,solver=true)",
        "puct(simulations=5000,eval=playouts,threads=2)",
        "puct(simulations=5000,eval=playouts,threads=2,tree=private)"}) {
    for (int seed = 0; seed < 5; ++seed) {
      EXPECT_EQ(Board("tictactoe", "a1").move_of(agent, seed), "b2") << agent;
      EXPECT_THAT(Board("tictactoe", "a1 b2 c3").move_of(agent, seed),
                  testing::AnyOf("a2", "b1", "b3", "c2"))
          << agent;
    }
  }
}

TEST(UctConstants, ChangeThePlayUnlessTheyHaveTheirDefaults) {
  const Board board("breakthrough");
  const auto value = [&](std::string_view keys) {
    return board.decide(fmt::format("uct(simulations=400,playout=mast,rave=true{})", keys)).value;
  };
  EXPECT_EQ(value(""), value(",rave_k=500,mast_temperature=0.1"));
  EXPECT_NE(value(""), value(",rave_k=5"));
  EXPECT_NE(value(""), value(",mast_temperature=1"));
}

}  // namespace
}  // namespace plyscale
