#include <set>
#include <string>
#include <string_view>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/engine/support.hpp"

namespace plyscale {
namespace {

using testing::ElementsAre;

std::set<std::string> moves_of(const Board& board, std::string_view agent) {
  std::set<std::string> moves;
  for (int seed = 0; seed < 100; ++seed) moves.insert(board.move_of(agent, seed));
  return moves;
}

/// Lets one player make the mover's whole turn, with a new seed for each ply as in a match. Gives
/// its first decision.
Decision play_turn(const Board& board, std::string_view agent, std::uint64_t seed) {
  const auto player = catalog().make_player(catalog().agent(agent), *board.rules);
  const int seat = board.mover();
  const auto play = [&] {
    const Decision decision = player->decide(*board.position, {seat, seed++, {}});
    play_line(*board.position, board.position->notation(seat, decision.move));
    return decision;
  };
  const Decision first = play();
  while (board.position->move_count(seat) > 0) play();
  return first;
}

TEST(SowingAgents, MoveAgainEndsInItsStoreIfItCan) {
  // Four stones reach the store from pit 3; seven overshoot it from every pit.
  EXPECT_THAT(moves_of(Board("kalah"), "move-again"), ElementsAre("3"));
  EXPECT_EQ(moves_of(Board("kalah(stones=7)"), "move-again").size(), 6);
  EXPECT_EQ(Board("kalah(stones=7)").move_of("move-again(ties=last)"), "6");
}

TEST(SowingAgents, MaxScoreCountsItsOwnStoreWithTheSweep) {
  EXPECT_THAT(moves_of(Board("kalah"), "max-score"), ElementsAre("3", "4", "5", "6"));
  // From 0 2 against 1 1, seat 1 banks its pit 2 and moves again. Pit 1 then lands in the empty
  // pit 2, which faces nothing, and seat 0's pit 2 sows its store and the pit beyond.
  EXPECT_EQ(Board("kalah(pits=2,stones=1)", "1 2 1").decide("max-score").value, 1);
  // Seat 0's last stone goes to its store, and seat 1 sweeps its own.
  EXPECT_EQ(Board("kalah(pits=1,stones=1)").decide("max-score").value, 1);
}

TEST(SowingAgents, MancalaHas26286FirstTurns) {
  const Board board("mancala");
  EXPECT_EQ(board.decide("longest-turn").nodes, 26'286);
  EXPECT_EQ(board.decide("longest-turn(generate=500)").nodes, 500);
}

TEST(SowingAgents, LongestTurnListsInMoveOrder) {
  // Kalah's ten first turns: 1, 2, then 3 with each of the five other pits, then 4, 5 and 6.
  const Board board("kalah");
  EXPECT_EQ(board.decide("longest-turn").nodes, 10);
  EXPECT_THAT(moves_of(board, "longest-turn(generate=2)"), ElementsAre("1", "2"));
  EXPECT_THAT(moves_of(board, "longest-turn(generate=3)"), ElementsAre("3"));
  for (const auto& [ties, turn] : {std::pair("first", "3 1"), std::pair("last", "3 6")}) {
    board.position->restart();
    play_turn(board, fmt::format("longest-turn(ties={})", ties), 0);
    EXPECT_EQ(board.position->record(), turn);
  }
}

TEST(SowingAgents, KeepToTheTurnThatTheyChose) {
  // A new choice at each ply would see turns beyond the first thirty, and other samples.
  const Board board("mancala");
  for (int seed = 0; seed < 50; ++seed) {
    board.position->restart();
    const Decision longest = play_turn(board, "longest-turn(generate=30)", seed);
    EXPECT_EQ(longest.value, board.position->plies());

    board.position->restart();
    const Decision sampled =
        play_turn(board, "sampled-minimax(turns=1,generate=30,sample=3)", seed);
    if (board.position->over()) continue;
    EXPECT_EQ(sampled.value, board.position->points(0) - board.position->points(1));
  }
}

TEST(SowingAgents, ChooseAfreshInAnotherPosition) {
  const Board board("mancala");
  const auto player = catalog().make_player(catalog().agent("longest-turn"), *board.rules);
  const Decision first = player->decide(*board.position, {0, 1, {}});
  const Decision again = player->decide(*board.position, {0, 1, {}});
  EXPECT_EQ(again.move, first.move);
  EXPECT_EQ(again.nodes, first.nodes);
}

TEST(SowingAgents, SampledMinimaxKeepsTheLongestOfAUniformSample) {
  const Board board("kalah");
  EXPECT_THAT(moves_of(board, "sampled-minimax(turns=1,keep=5)"), ElementsAre("3"));
  int long_turns = 0;
  for (int seed = 0; seed < 2000; ++seed) {
    long_turns += board.move_of("sampled-minimax(turns=1,sample=2,keep=1)", seed) == "3" ? 1 : 0;
  }
  // Five turns of ten start with pit 3, so two draws miss them all 5/10 * 4/9 of the time.
  EXPECT_NEAR(long_turns, 2000 * 7 / 9.0, 70);
}

TEST(SowingAgents, SampledMinimaxOverEveryTurnIsMinimax) {
  Random random(1);
  for (const char* game : {"kalah(pits=3,stones=1)", "mancala(pits=2,stones=3)"}) {
    const Board board(game);
    for (int trial = 0; trial < 30; ++trial) {
      board.shuffle(6, random);
      EXPECT_EQ(board.decide("sampled-minimax(turns=30,sample=500,keep=500)", trial).value,
                board.decide("minimax(depth=100)").value)
          << game << " after " << board.position->record();
    }
  }
}

TEST(SowingAgents, RefuseOtherGames) {
  for (const char* agent :
       {"move-again", "max-score", "longest-turn", "sampled-minimax(turns=1)"}) {
    EXPECT_THAT(refusal([&] { Board("dara").decide(agent); }),
                testing::HasSubstr("only the sowing games"));
  }
}

}  // namespace
}  // namespace plyscale
