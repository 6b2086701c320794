#include <cmath>
#include <map>

#include <gtest/gtest.h>

#include "engine/core/match.hpp"
#include "tests/engine/support.hpp"
#include "tests/solve/exhaustive.hpp"
#include "tests/solve/setting_of.hpp"

namespace plyscale {
namespace {

/// The exact chance that `player` beats uniformly random play after `line`. It must never lose.
double chance_to_win(Player& player, int seat, const Board& board, const std::string& line) {
  Position& position = *board.position;
  position.restart();
  play_line(position, line);
  if (position.over()) {
    EXPECT_GT(position.score(seat), 0) << line;
    return position.score(seat) == 1 ? 1 : 0;
  }
  std::vector<std::string> moves;
  if (board.mover() == seat) {
    moves.push_back(position.notation(seat, player.decide(position, {seat, 0, {}}).move));
  }
  for (int move = 0; move < position.move_count(1 - seat); ++move) {
    moves.push_back(position.notation(1 - seat, move));
  }
  double sum = 0;
  for (const std::string& move : moves) {
    sum += chance_to_win(player, seat, board, fmt::format("{} {}", line, move));
  }
  return sum / static_cast<double>(moves.size());
}

// The fractions are those of a full-depth minimax. That hurries to win, and `perfect` does not, but
// both win every won position and choose alike in drawn ones.
TEST(Perfect, WinsTicTacToeExactlyAsOftenAsMinimaxWithFirstTies) {
  const Board board("tictactoe");
  const auto player = catalog().make_player(catalog().agent("perfect(ties=first)"), *board.rules);
  EXPECT_NEAR(chance_to_win(*player, 0, board, ""), 191.0 / 192, 1e-12);
  EXPECT_NEAR(chance_to_win(*player, 1, board, ""), 254.0 / 315, 1e-12);
}

TEST(Perfect, WinsTicTacToeAsOftenAsMinimaxWithRandomTies) {
  constexpr int matches = 10'000;
  const Setting setting = setting_of("tictactoe");
  for (const auto& [seat, chance] : {std::pair{0, 75257.0 / 77760}, {1, 2645.0 / 3402}}) {
    std::vector agents(2, catalog().agent("random"));
    agents[seat] = catalog().agent("perfect");
    Seating seating(catalog(), setting, agents);
    std::map<float, double> share;
    for (int index = 0; index < matches; ++index) {
      share[seating.play(index).seats[seat].score] += 1.0 / matches;
    }
    EXPECT_EQ(share[0], 0);
    EXPECT_NEAR(share[1], chance, 4 * std::sqrt(chance * (1 - chance) / matches));
  }
}

TEST(Perfect, ChoosesByTiesAmongAllMovesThatKeepTheResult) {
  for (const char* game : {"kalah(pits=3,stones=2)", "mancala(pits=3,stones=2)"}) {
    const Board board(game);
    Exhaustive exhaustive(*board.rules);
    Random random(0);
    for (int trial = 0; trial < 30; ++trial) {
      board.shuffle(6, random);
      const std::string& line = board.position->record();
      const int seat = board.mover();
      const float best = exhaustive.result(line, seat);
      std::vector<std::string> keeping;
      for (int move = 0; move < board.position->move_count(seat); ++move) {
        const std::string written = board.position->notation(seat, move);
        if (exhaustive.result(fmt::format("{} {}", line, written), seat) == best)
          keeping.push_back(written);
      }
      EXPECT_EQ(board.move_of("perfect(ties=first)"), keeping.front()) << line;
      EXPECT_EQ(board.move_of("perfect(ties=last)"), keeping.back()) << line;
      EXPECT_EQ(board.decide("perfect").value, best) << line;
    }
  }
}

TEST(Perfect, CanKeepTheExactScore) {
  for (const auto& [game, cells] : {std::pair("tictactoe", 9),
                                    {"connect4(rows=4,cols=4)", 16},
                                    {"kalah(pits=3,stones=2)", 0}}) {
    const Board board(game);
    Exhaustive exhaustive(*board.rules, cells);
    Random random(1);
    for (int trial = 0; trial < 30; ++trial) {
      do board.shuffle(12, random);
      while (cells == 16 && board.position->plies() < 8);
      const std::string& line = board.position->record();
      const int seat = board.mover();
      for (const char* ties : {"first", "last"}) {
        const std::string move = board.move_of(fmt::format("perfect(keeps=score,ties={})", ties));
        EXPECT_EQ(exhaustive.score(fmt::format("{} {}", line, move), seat),
                  exhaustive.score(line, seat))
            << game << ' ' << line;
      }
    }
  }
}

TEST(Perfect, PlaysAMatchAlikeWhateverCameBefore) {
  const Setting setting = setting_of("connect4(rows=5,cols=5)");
  const std::vector agents{catalog().agent("perfect(threads=2)"), catalog().agent("random")};
  Seating used(catalog(), setting, agents);
  for (int index = 0; index < 4; ++index) {
    Seating fresh(catalog(), setting, agents);
    const MatchResult& expected = fresh.play(index);
    const MatchResult& result = used.play(index);
    EXPECT_EQ(result.moves, expected.moves);
    EXPECT_EQ(result.seats[0].nodes, expected.seats[0].nodes);
  }
}

// A change here must raise the agent's revision.
TEST(Perfect, PlayIsPinned) {
  EXPECT_EQ(catalog().agent_kind("perfect").declaration.revision, 1);
  const std::map<std::string, std::string> matches{
      {"tictactoe", "a2 c2 c3 a3 b1 a1 b2 b3 c1"},
      {"connect4(rows=4,cols=6)", "5 5 1 2 2 6 1 2 3 6 2 3 4 6 1 1 3 4"},
      {"kalah(pits=4,stones=3)", "3 2 1 4 2 2 1 3 1 4 4 1 1 2 2 3 3 4 2 1 1 3 3 4"},
      {"mancala(pits=4,stones=3)", "4 2 4 3 4 3 3 4"}};
  for (const auto& [game, moves] : matches) {
    const Setting setting = setting_of(game);
    Seating seating(catalog(), setting, std::vector(2, catalog().agent("perfect")));
    EXPECT_EQ(seating.play(0).moves, moves) << game;
  }
}

TEST(Perfect, FailsPastItsLimitWithTheWayOut) {
  try {
    Board("connect4(rows=9,cols=9)", "5").decide("perfect(seconds=0.01)");
    ADD_FAILURE() << "moved";
  } catch (const Failure& error) {
    EXPECT_STREQ(error.what(),
                 "perfect(seconds=0.01) cannot move at ply 2: the position was not solved "
                 "within 0.01 s (threads: 1, table: 256 MB); allow more seconds, threads or "
                 "table memory, or start from a longer opening");
  }
}

TEST(Perfect, RefusesAGameWithoutASolver) {
  EXPECT_EQ(
      refusal([] { Board("dara").decide("perfect"); }),
      "perfect needs a solver, and this game has none; the built-in tictactoe, connect4, kalah, "
      "mancala, othello and hex up to size=7 have one");
}

}  // namespace
}  // namespace plyscale
