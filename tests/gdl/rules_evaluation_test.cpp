#include "engine/gdl/rules_evaluation.hpp"

#include <array>
#include <tuple>
#include <vector>

#include "engine/gdl/ground/fact_values.hpp"
#include "tests/gdl/support.hpp"

namespace plyscale::gdl {
namespace {

using testing::DoubleNear;
using testing::Each;

/// Each row has a, b, a again, a number that bears on nothing, and then 7 + 2a - 3b with noise.
std::vector<std::vector<double>> noisy_plane() {
  Random random(1);
  std::vector<std::vector<double>> rows(2000);
  for (std::vector<double>& row : rows) {
    const double a = random.below(10), b = a + random.below(10), other = random.below(10);
    row = {a, b, a, other, 7 + 2 * a - 3 * b + (random.below(3) - 1)};
  }
  return rows;
}

TEST(StepwiseFit, FindsAPlaneAndLeavesOutNoiseAndCopies) {
  const LinearFit fit = stepwise_fit(noisy_plane(), 3.5, 4);
  EXPECT_NEAR(fit.intercept, 7, 0.2);
  EXPECT_THAT(fit.weights, ElementsAre(DoubleNear(2, 0.05), DoubleNear(-3, 0.05), 0, 0));
}

TEST(StepwiseFit, KeepsOutATermOfTheWrongSign) {
  EXPECT_EQ(stepwise_fit(noisy_plane(), 3.5, 1).weights[1], 0);
}

TEST(StepwiseFit, GivesTheMeanWhereNothingCanBeFit) {
  for (const std::vector<std::vector<double>>& rows :
       {std::vector<std::vector<double>>{{1, 5}}, {{1, 5}, {2, 5}, {3, 5}}, {{1, 4}, {1, 6}}}) {
    const LinearFit fit = stepwise_fit(rows, 3.5, 1);
    EXPECT_EQ(fit.intercept, 5);
    EXPECT_THAT(fit.weights, ElementsAre(0));
  }
}

/// The first role lights no lamp, the left one or both, and wins with both.
constexpr std::string_view lamps = R"(
  (role a) (role b) (init start)
  (legal a none) (legal a one) (legal a two) (legal b noop)
  (<= (next left) (does a one)) (<= (next left) (does a two)) (<= (next right) (does a two))
  (<= terminal (not (true start)))
  (<= lit (true left) (true right))
  (<= (goal a 100) lit) (<= (goal a 0) (not lit))
  (<= (goal b 0) lit) (<= (goal b 100) (not lit)))";

TEST(Forecast, MultipliesTheSharesOfGamesInWhichFactsCameTrue) {
  const SheetRules rules(sheet_of(lamps));
  const auto forecast = rules.logic().forecast();
  const State start = SheetPosition(rules).state();
  for (int move = 0; move < 3; ++move) {
    SheetPosition position(rules);
    position.play(std::array{move, 0});
    forecast->learn(std::array{start, position.state()}, 2 * position.score(0) - 1);
  }
  // With the imagined game, the left lamp is lit in two of four and the right in one.
  const double lit = 2.0 / 4 * 1 / 4;
  const Forecast::Outlook outlook = forecast->outlook(start);
  EXPECT_THAT(outlook.lead, Each(DoubleNear(100 * lit - 100 * (1 - lit), 1e-9)));
  EXPECT_THAT(outlook.end, Each(DoubleNear(3.0 / 4, 1e-9)));
}

TEST(FactValues, ApproachTheMeanResultOfEachState) {
  // Facts 0 and 1 each begin a game. The first leads on to fact 2, which wins three games of four.
  ground::FactValues values(4);
  for (int game = 0; game < 100'000; ++game) {
    values.learn(std::array{State{0b1001}, State{0b1100}, State{0}}, game % 4 == 0 ? -1 : 1);
    values.learn(std::array{State{0b1010}, State{0}}, -1);
  }
  EXPECT_NEAR(values.sum({0b1001}), 0.5, 0.02);
  EXPECT_NEAR(values.sum({0b1100}), 0.5, 0.02);
  EXPECT_NEAR(values.sum({0b1010}), -1, 0.02);
}

TEST(SheetEvaluations, ValueAFactThatNoGoalNamesInWholeSteps) {
  // The first role picks a loaded die and a hat. Chance then rolls, and no goal names die or hat.
  const SheetRules rules(sheet_of(R"(
    (role a) (role b) (role random) (init (at 0)) (succ 0 1) (succ 1 2) (succ 2 3)
    (face 1) (face 2) (face 3) (face 4) (hat red) (hat blue)
    (wins good 1) (wins good 2) (wins good 3) (wins bad 1)
    (<= (legal a (pick ?d ?h)) (true (at 0)) (wins ?d 1) (hat ?h))
    (<= (legal a noop) (not (true (at 0)))) (legal b noop) (<= (legal random ?f) (face ?f))
    (<= (next (die ?d)) (does a (pick ?d ?h))) (<= (next (die ?d)) (true (die ?d)))
    (<= (next (wears ?h)) (does a (pick ?d ?h)))
    (<= (next (at ?n)) (true (at ?m)) (succ ?m ?n)) (<= terminal (true (at 3)))
    (<= (next won) (true (at 2)) (true (die ?d)) (does random ?f) (wins ?d ?f))
    (<= (goal a 100) (true won)) (<= (goal a 0) (not (true won)))
    (<= (goal b 0) (true won)) (<= (goal b 100) (not (true won))))"));
  const auto value_after = [&](std::string_view pick) {
    SheetPosition position(rules);
    play_line(position, fmt::format("((pick {}) noop 1)", pick));
    return rules.evaluation().estimate(position);
  };
  EXPECT_NEAR(value_after("good red"), 50'000, 8000);
  EXPECT_NEAR(value_after("bad red"), -50'000, 8000);
  EXPECT_EQ((value_after("good red") - value_after("bad blue")) % 2000, 0);
}

TEST(SheetEvaluations, StayAsStoredMatchesKnewThem) {
  const SheetRules rules(sheet_of(contents_of(path_of("jobs/gdl/tictactoe.kif"))));
  SheetPosition position(rules);
  Random random(1);
  std::uint64_t values = 0;
  for (int game = 0; game < 20; ++game, position.restart()) {
    for (; !position.over(); position.play_uniformly(position.plies() + 1, random, {}))
      values = derive(values, rules.evaluation().estimate(position));
  }
  EXPECT_EQ(values, 2161809650959029824U)
      << "an evaluation has no revision, so give a changed one a new name";
}

TEST(Forecast, IsTheSheetsOwnLogicUntilItHasLearned) {
  const SheetRules rules(sheet_of(contents_of(path_of("jobs/gdl/connect4.kif"))));
  const auto forecast = rules.logic().forecast();
  SheetPosition position(rules);
  Random random(1);
  for (int game = 0; game < 20; ++game, position.restart()) {
    while (!position.over()) {
      ASSERT_THAT(forecast->outlook(position.state()).end, Each(0));
      position.play_uniformly(position.plies() + 1, random, {});
    }
    const Forecast::Outlook outlook = forecast->outlook(position.state());
    EXPECT_THAT(outlook.end, Each(1));
    EXPECT_THAT(outlook.lead, Each(position.points(0) - position.points(1)));
  }
}

/// Each role spends its own tokens, and loses on having none left at its turn. No goal holds before
/// the end. The opening move gives the first role two tokens or six, and the other four.
constexpr std::string_view tokens = R"(
  (role a) (role b) (init deal) (other a b) (other b a)
  (few 1) (few 2) (some 1) (some 2) (some 3) (some 4) (many 5) (many 6)
  (<= (legal a (take few)) (true deal)) (<= (legal a (take many)) (true deal))
  (<= (next (has a ?n)) (does a (take few)) (few ?n))
  (<= (next (has a ?n)) (does a (take many)) (or (some ?n) (many ?n)))
  (<= (next (has b ?n)) (true deal) (some ?n))
  (<= (next (turn b)) (true deal))
  (<= (legal ?r (spend ?n)) (true (turn ?r)) (true (has ?r ?n)))
  (<= (legal b noop) (true deal))
  (<= (legal ?r noop) (other ?r ?o) (true (turn ?o)))
  (<= (next (has ?r ?n)) (true (has ?r ?n)) (not (does ?r (spend ?n))))
  (<= (next (turn ?r)) (other ?r ?o) (true (turn ?o)))
  (<= (solvent ?r) (true (has ?r ?n)))
  (<= (broke ?r) (true (turn ?r)) (not (solvent ?r)))
  (<= terminal (broke ?r))
  (<= (goal ?r 0) (broke ?r)) (<= (goal ?r 100) (other ?r ?o) (broke ?o)))";

using SheetEvaluation = OnEachReasoner;
RUN_ON_EACH_REASONER(SheetEvaluation);

TEST_P(SheetEvaluation, FavoursTheRoleThatWillOutlastTheOther) {
  const SheetRules rules(sheet_of(tokens), GetParam());
  for (const auto& [line, count, sign] : {std::tuple{"(take few)", 2, -1}, {"(take many)", 6, 1}}) {
    SheetPosition position(rules);
    play_line(position, line);
    const std::uint64_t hash = position.hash();
    EXPECT_THAT(position.next_move_counts(), ElementsAre(count, 1));
    EXPECT_GT(sign * rules.evaluation().estimate(position), 20'000) << line;
    EXPECT_EQ(position.hash(), hash);
  }
}

}  // namespace
}  // namespace plyscale::gdl
