// The sheets in jobs/gdl/, against the built-in games and against counts that are known.
#include <algorithm>
#include <map>
#include <set>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "engine/gdl/game.hpp"
#include "tests/engine/sheets.hpp"
#include "tests/engine/support.hpp"

namespace plyscale::gdl {
namespace {

using testing::ElementsAre;

struct OwnSheet {
  explicit OwnSheet(const std::string& name)
      : rules(sheet_at(own_sheets / (name + ".kif"))), position(rules.start()) {}

  SheetRules rules;
  std::unique_ptr<Position> position;
};

/// The mover's moves by what they name: `(capture c3 c4 a2)` and `c3-c4xa2` are both `c3c4a2`.
std::map<std::string, int> moves_by_cells(const Position& position, int seat) {
  std::map<std::string, int> moves;
  for (int move = 0; move < position.move_count(seat); ++move) {
    std::string text = position.notation(seat, move);
    if (text.starts_with('(')) text.erase(0, text.find(' '));
    std::erase_if(text, [](char c) { return c == ' ' || c == ')' || c == '-' || c == 'x'; });
    moves[text] = move;
  }
  return moves;
}

/// Plays one random game on both, and compares them at every ply.
void follow(Position& sheet, Position& built_in, Random& random) {
  while (!built_in.over()) {
    SCOPED_TRACE(built_in.record());
    const int depth = random.below(8) == 0 ? 2 : 1;
    ASSERT_EQ(sheet.perft(depth), built_in.perft(depth));
    const int seat = built_in.first_mover();
    const auto own = moves_by_cells(sheet, seat);
    const auto known = moves_by_cells(built_in, seat);
    ASSERT_TRUE(std::equal(own.begin(), own.end(), known.begin(), known.end(),
                           [](const auto& a, const auto& b) { return a.first == b.first; }));
    const auto& [cells, move] = *std::next(known.begin(), random.below(built_in.move_count(seat)));
    std::vector<int> ply(2);
    ply[seat] = move;
    built_in.play(ply);
    ply[seat] = own.at(cells);
    sheet.play(ply);
  }
  ASSERT_TRUE(sheet.over()) << built_in.record();
  ASSERT_EQ(sheet.score(0), built_in.score(0)) << built_in.record();
}

/// Gives the first seat's scores that came up.
std::set<float> compare(const std::string& name, const std::string& game, int depth, int games) {
  const OwnSheet sheet(name);
  const Board built_in(game);
  EXPECT_EQ(sheet.position->perft(depth), built_in.position->perft(depth));
  Random random(1);
  std::set<float> scores;
  for (int played = 0; played < games && !testing::Test::HasFailure(); ++played) {
    sheet.position->restart();
    built_in.position->restart();
    follow(*sheet.position, *built_in.position, random);
    if (built_in.position->over()) scores.insert(built_in.position->score(0));
  }
  return scores;
}

TEST(OwnSheets, TicTacToeIsTheBuiltInGame) {
  EXPECT_THAT(compare("tictactoe", "tictactoe", 7, 50), ElementsAre(0, 0.5, 1));
}

TEST(OwnSheets, ConnectFourIsTheBuiltInGame) {
  // One random game in 400 fills the board.
  EXPECT_THAT(compare("connect4", "connect4", 6, 1000), ElementsAre(0, 0.5, 1));
}

TEST(OwnSheets, DaraIsTheBuiltInGame) {
  // Only the quiet rule draws, and a win takes captures or a blockade.
  EXPECT_THAT(compare("dara", "dara(rows=4,cols=4,pieces=6,quiet=20)", 4, 300),
              ElementsAre(0, 0.5, 1));
}

TEST(OwnSheets, TheKnightHas304Tours) {
  // By symmetry, half of them begin with each of the two first jumps.
  const OwnSheet tour("knights-tour");
  play_line(*tour.position, "(jump 2 3)");
  EXPECT_EQ(tour.position->perft(23), 304 / 2);
  EXPECT_EQ(tour.position->points(0), 8);
}

TEST(OwnSheets, GoofspielGivesEachPrizeToTheHigherBid) {
  const OwnSheet game("goofspiel");
  EXPECT_EQ(game.position->perft(3), (6 * 5 * 4) * (6 * 5 * 4));
  const auto first_seats_score = [&](const std::string& north, const std::string& south) {
    game.position->restart();
    for (int ply = 0; ply < 6; ++ply)
      play_line(*game.position, fmt::format("((bid {}) (bid {}))", north[ply], south[ply]));
    return game.position->score(0);
  };
  EXPECT_EQ(first_seats_score("654321", "165432"), 0);    // 6 to 15.
  EXPECT_EQ(first_seats_score("651234", "213456"), 1);    // 11 to 10.
  EXPECT_EQ(first_seats_score("321456", "231546"), 0.5);  // 6 + 2 to 5 + 3.
}

}  // namespace
}  // namespace plyscale::gdl
