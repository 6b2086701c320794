// Many playouts of a rule sheet at once, and `montecarlo`, which plays by them.
#include <bit>
#include <cmath>
#include <map>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <hwy/targets.h>

#include "engine/gdl/game.hpp"
#include "tests/engine/sheets.hpp"
#include "tests/engine/support.hpp"

namespace plyscale::gdl {
namespace {

using testing::HasSubstr;
using Reasoning = SheetRules::Reasoning;

/// The first seat's goals in some batches from the start, whose first moves go round.
std::vector<int> goals_in_lanes(const SheetRules& rules, int batches,
                                int lanes_used = Lanes::width) {
  const auto cursor = rules.logic().reasoner();
  const auto lanes = rules.logic().lanes();
  std::vector<int> goals;
  std::vector<int> places(lanes_used);
  for (int batch = 0, turn = 0; batch < batches; ++batch) {
    for (int& place : places) place = turn++ % static_cast<int>(cursor->moves(0).size());
    EXPECT_TRUE(lanes->play_out(cursor->state(), 0, places, batch, [] { return false; }));
    goals.insert(goals.end(), lanes->goals()[0].begin(), lanes->goals()[0].begin() + lanes_used);
  }
  return goals;
}

/// Within four and a half standard errors.
void expect_share(const std::vector<int>& goals, int goal, double share) {
  const auto games = static_cast<double>(goals.size());
  EXPECT_NEAR(static_cast<double>(std::ranges::count(goals, goal)) / games, share,
              4.5 * std::sqrt(share * (1 - share) / games))
      << "goal " << goal;
}

TEST(Lanes, MeetTheExactOutcomesOfTicTacToe) {
  const SheetRules rules(sheet_at(own_sheets / "tictactoe.kif"));
  for (const auto& goals : {goals_in_lanes(rules, 9 * 400), goals_in_lanes(rules, 1000, 99)}) {
    expect_share(goals, 100, 737.0 / 1260);
    expect_share(goals, 50, 8.0 / 63);
    expect_share(goals, 0, 121.0 / 420);
  }
}

TEST(Lanes, MeetTheSampledOutcomesOfConnect4) {
  expect_share(goals_in_lanes(SheetRules(sheet_at(own_sheets / "connect4.kif")), 70), 100, 0.556);
}

/// The first move leaves a lane all of the options, or only three. The goal is the next one's tens.
std::string lottery(int options) {
  std::string sheet = R"(
    (role r) (init start) (<= (legal r (leave ?k)) (true start) (kind ?k)) (kind all) (kind few)
    (<= (next (left ?k)) (does r (leave ?k))) (<= (legal r (take ?n)) (true (left all)) (worth ?n ?g))
    (<= (legal r (take ?n)) (true (left few)) (few ?n)) (few 0) (few 1) (few 2)
    (<= (next (got ?g)) (true (left all)) (does r (take ?n)) (worth ?n ?g))
    (<= (next (got 100)) (true (left few)) (does r (take 1)))
    (<= (next (got 99)) (true (left few)) (not (does r (take 1))))
    (<= terminal (true (got ?g))) (<= (goal r ?g) (true (got ?g))))";
  for (int nth = 0; nth < options; ++nth) sheet += fmt::format("(worth {} {})", nth, nth % 50);
  return sheet;
}

TEST(Lanes, ChooseUniformlyAmongAnyNumberOfMoves) {
  for (const int options : {3, 4, 15, 16, 17, 256, 257, 4096, 4097}) {
    SCOPED_TRACE(options);
    const std::vector<int> goals = goals_in_lanes(SheetRules(sheet_from(lottery(options))), 100);
    expect_share(goals, 100, 0.5 / 3);
    for (int goal = 0; goal < 50; ++goal) {
      const int ways = (options + 49 - goal) / 50;
      expect_share(goals, goal, 0.5 * ways / options);
    }
  }
}

TEST(Lanes, MeetTheMeanGoalOfSinglePlayouts) {
  std::vector<std::filesystem::path> paths = sheets_in(own_sheets);
  if (exists(reference_sheets)) {
    for (const char* name : {"3pConnectFour", "atariGo_7x7", "checkersTiny"}) {
      paths.push_back(reference_sheets / fmt::format("{}.kif", name));
    }
  }
  for (const auto& path : paths) {
    const SheetRules rules(sheet_at(path));
    const std::vector<int> goals = goals_in_lanes(rules, 8);
    const auto cursor = rules.logic().reasoner();
    const State start = cursor->state();
    Dice dice(1);
    double difference = 0;
    double squares = 0;
    for (const int goal : goals) {
      cursor->go_to(start);
      cursor->play_out(dice, {});
      difference += goal - cursor->goal(0);
      squares += std::pow(goal - cursor->goal(0), 2);
    }
    EXPECT_LE(std::abs(difference), 4.5 * std::sqrt(squares)) << path;
  }
}

/// Each group of stones is named by the step that made it, so lanes get a network for each ply.
std::string race_of_groups() {
  std::string sheet = R"(
    (role a) (role b) (init (step 0)) (init (turn a)) (rival a b) (rival b a)
    (<= (legal ?r (put ?c)) (true (turn ?r)) (cell ?c) (not (true (taken ?c))))
    (<= (legal ?r noop) (true (turn ?o)) (rival ?r ?o))
    (<= (next (turn ?o)) (true (turn ?r)) (rival ?r ?o))
    (<= (next (step ?t)) (true (step ?s)) (succ ?s ?t))
    (<= (next (taken ?c)) (or (true (taken ?c)) (does a (put ?c)) (does b (put ?c))))
    (<= (next (owner ?g ?r)) (true (owner ?g ?r)))
    (<= (next (owner ?s ?r)) (true (step ?s)) (true (turn ?r)))
    (<= (joins ?g) (does ?r (put ?c)) (near ?c ?d) (true (in ?g ?d)) (true (owner ?g ?r)))
    (<= (next (in ?s ?c)) (true (step ?s)) (does ?r (put ?c)))
    (<= (next (in ?s ?c)) (true (step ?s)) (joins ?g) (true (in ?g ?c)))
    (<= (next (in ?g ?c)) (true (in ?g ?c)) (not (joins ?g)))
    (<= (wins ?r) (true (owner ?g ?r)) (true (in ?g ?c)) (top ?c) (true (in ?g ?d)) (bottom ?d))
    (<= terminal (or (wins a) (wins b) (true (step 64))))
    (<= (goal ?r 100) (wins ?r)) (<= (goal ?r 0) (role ?r) (not (wins ?r))))";
  for (int cell = 0; cell < 64; ++cell) {
    sheet += fmt::format("(cell {0}) (succ {0} {1})", cell, cell + 1);
    if (cell % 8 < 7) sheet += fmt::format("(near {0} {1}) (near {1} {0})", cell, cell + 1);
    if (cell < 56) sheet += fmt::format("(near {0} {1}) (near {1} {0})", cell, cell + 8);
    if (cell < 8) sheet += fmt::format("(top {}) (bottom {})", cell, cell + 56);
  }
  return sheet;
}

TEST(Lanes, FollowLinesAsASingleCursorDoes) {
  std::vector<Sheet> sheets{sheet_from(race_of_groups()), sheet_at(own_sheets / "connect4.kif"),
                            sheet_at(own_sheets / "knights-tour.kif")};
  if (exists(reference_sheets)) sheets.push_back(sheet_at(reference_sheets / "hex.kif"));
  Random random(5);
  for (const Sheet& sheet : sheets) {
    const SheetRules rules(sheet);
    const int seats = rules.seats();
    std::vector<std::vector<int>> lines(40);
    std::vector<std::unique_ptr<Position>> ends;
    for (std::vector<int>& line : lines) {
      Position& end = *ends.emplace_back(rules.start());
      const int plies = ends.size() % 2 == 0 ? 1 + random.below(30) : 1000;
      while (!end.over() && end.plies() < plies) {
        for (int seat = 0; seat < seats; ++seat)
          line.push_back(end.has_choice(seat) ? random.below(end.move_count(seat)) : 0);
        end.play(std::span(line).last(seats));
      }
    }
    const auto lanes = rules.logic().lanes();
    const std::vector<std::span<const int>> spans(lines.begin(), lines.end());
    ASSERT_TRUE(lanes->follow(rules.logic().reasoner()->state(), spans, 1, [] { return false; }));
    for (std::size_t game = 0; game < ends.size(); ++game) {
      const Position& end = *ends[game];
      for (int seat = 0; seat < seats; ++seat) {
        const auto moves = static_cast<int>(lanes->move_counts()[game * seats + seat]);
        EXPECT_EQ(moves, end.over() ? 0 : std::max(end.move_count(seat), 1));
        if (!end.over()) continue;
        EXPECT_EQ(static_cast<float>(lanes->goals()[seat][game]), end.points(seat));
      }
    }
  }
}

TEST(Lanes, PlayTheSameGamesOnEveryTarget) {
  for (const auto& path : sheets_in(own_sheets)) {
    const SheetRules rules(sheet_at(path));
    const std::vector<int> expected = goals_in_lanes(rules, 2);
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
      hwy::SetSupportedTargetsForTest(target);
      EXPECT_EQ(goals_in_lanes(rules, 2), expected) << path << hwy::TargetName(target);
    }
    hwy::SetSupportedTargetsForTest(0);
  }
}

Decision decide(const SheetRules& rules, std::string_view budget, int seat = 0,
                const std::stop_token& stop = {}) {
  const auto position = rules.start();
  const Spec agent = catalog().agent(fmt::format("montecarlo({})", budget));
  return catalog().make_player(agent, rules)->decide(*position, {seat, 7, stop});
}

TEST(Lanes, GiveMonteCarloItsPinnedPlay) {
  std::uint64_t play = 0;
  for (const char* sheet : {"tictactoe.kif", "connect4.kif"}) {
    const Decision decision = decide(SheetRules(sheet_at(own_sheets / sheet)), "simulations=1030");
    play = derive(derive(play, decision.move), std::bit_cast<std::uint64_t>(*decision.value));
  }
  EXPECT_EQ(play, 1871932116937950122U)
      << "if that is meant, raise montecarlo's revision, and pin both here";
  EXPECT_EQ(catalog().agent_kind("montecarlo").declaration.revision, 1);
}

class SheetMonteCarlo : public testing::TestWithParam<Reasoning> {
 protected:
  static SheetRules rules_of(const std::string& text) {
    return SheetRules(sheet_from(text), GetParam());
  }
};

TEST_P(SheetMonteCarlo, ValuesAMoveAgainstRandomOnesOfTheSamePly) {
  // Seat 1 gets 30 for `a`. For `b` it gets 90, but 0 if seat 2 plays `b` too.
  const SheetRules rules = rules_of(R"(
    (role p) (role q) (role r) (init fresh) (<= (legal ?r a) (role ?r)) (<= (legal ?r b) (role ?r))
    (<= (next (made ?r ?m)) (does ?r ?m)) (<= terminal (not (true fresh))) (goal p 0) (goal r 0)
    (<= (goal q 30) (true (made q a))) (<= (goal q 90) (true (made q b)) (true (made r a)))
    (<= (goal q 0) (true (made q b)) (true (made r b))))");
  const Decision decision = decide(rules, "simulations=4000", 1);
  EXPECT_EQ(decision.move, 1);
  EXPECT_NEAR(decision.value.value_or(-1), 0.45, 0.045);
}

TEST_P(SheetMonteCarlo, SpendsItsBudgetAlikeOnAnyThreads) {
  const SheetRules rules(sheet_at(own_sheets / "tictactoe.kif"), GetParam());
  for (const int simulations : {1, 5, 100, 256, 259, 1000}) {
    const Decision alone = decide(rules, fmt::format("simulations={}", simulations));
    const Decision three = decide(rules, fmt::format("simulations={},threads=3", simulations));
    EXPECT_EQ(alone.nodes, simulations);
    EXPECT_EQ(std::tie(three.nodes, three.move, three.value),
              std::tie(alone.nodes, alone.move, alone.value));
  }
  EXPECT_EQ(decide(rules, "simulations=9000").move, 4) << "the centre";
}

TEST_P(SheetMonteCarlo, KeepsToAClockAndToAStop) {
  const SheetRules rules(sheet_at(own_sheets / "connect4.kif"), GetParam());
  EXPECT_GE(decide(rules, "ms=1,threads=2").nodes, 1);
  const std::stop_source stop;
  stop.request_stop();
  EXPECT_THROW(decide(rules, "simulations=1e9", 0, stop.get_token()), Stopped);
}

TEST_P(SheetMonteCarlo, ReportsTheFaultsOfASheet) {
  // The fault lies two plies deep, and only after `bad` twice.
  const std::string sheet = R"(
    (role r) (init start) (option bad) (option good) (<= (next once) (true start) (does r bad))
    (<= (next lost) (true once) (does r bad)) (<= (next lost) (true lost))
    (<= (next done) (does r good) (not (true lost))) (<= terminal (true done))
    (<= (goal r 100) (true done)) (<= (legal r ?m) (option ?m) (not (true lost))))";
  const std::string ends = "(<= terminal (true lost))";
  const std::map<std::string, std::string> faults{
      {"", "has no legal move"},
      {"(legal r bad)", "has not ended after"},
      {ends, "has no goal"},
      {ends + "(<= (goal r 1) (true lost)) (<= (goal r 2) (true lost))", "more than one goal"},
      {ends + "(<= (goal r much) (true lost))", "has the goal much"}};
  for (const auto& [rest, message] : faults) {
    const SheetRules rules = rules_of(sheet + rest);
    const std::string from_lanes = refusal([&] { decide(rules, "simulations=256"); });
    EXPECT_THAT(from_lanes, HasSubstr(message));
    if (message != "has not ended after") {
      EXPECT_THAT(from_lanes, testing::EndsWith("That state is: lost"));
    }
    const auto cursor = rules.logic().reasoner();
    Dice dice(1);
    EXPECT_THAT(refusal([&] {
                  for (int ply = 0; ply < 2; ++ply) cursor->play(std::vector{0});
                  cursor->play_out(dice, {});
                  cursor->goal(0);
                }),
                HasSubstr(message));
  }
}

INSTANTIATE_TEST_SUITE_P(Reasoners, SheetMonteCarlo,
                         testing::Values(Reasoning::fastest, Reasoning::general),
                         [](const auto& info) { return info.index == 0 ? "ground" : "general"; });

}  // namespace
}  // namespace plyscale::gdl
