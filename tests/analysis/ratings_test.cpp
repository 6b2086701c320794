#include "analysis/ratings/ratings.hpp"

#include <cmath>

#include <gmock/gmock.h>

#include "analysis/chapters/chapters.hpp"
#include "tests/analysis/study.hpp"

namespace plyscale::analysis::testing {
namespace {

using ::testing::Contains;
using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::Pointwise;

constexpr Pentanomial three_to_one{0, 0, 500, 0, 500};
constexpr Pentanomial shutout{0, 0, 0, 0, 50};
const double elo_of_three_to_one = 400 * std::log10(3);

std::vector<std::string> numbered_agents(int count) {
  std::vector<std::string> specs(count);
  for (int i = 0; i < count; ++i) specs[i] = "a(depth=" + std::to_string(i + 1) + ')';
  return specs;
}

std::string headline_of(const Study& study) {
  return chapters_of(study.report(), all_rows).at(0).findings.at(0);
}

/// Pairs that are all won or all lost, with this score to within 1 in 4,000.
Pentanomial scoring(double score) {
  const auto won = static_cast<std::uint64_t>(std::lround(4000 * score));
  return {4000 - won, 0, 0, 0, won};
}

TEST(Ratings, AddUpAlongALadderFromAnyAnchor) {
  Study study({"x", "y", "z"});
  study.add_pairs(1, 0, three_to_one);
  study.add_pairs(2, 1, three_to_one);
  Ratings ratings = study.result().ratings;
  EXPECT_EQ(ratings.table.at(0).agent, 2);
  EXPECT_EQ(ratings.find(0)->elo.value, 0);
  EXPECT_NEAR(*ratings.find(2)->elo.value, 2 * elo_of_three_to_one, 0.5);

  study.setting().anchor = 2;
  ratings = study.result().ratings;
  EXPECT_EQ(ratings.find(2)->elo.value, 0);
  EXPECT_NEAR(*ratings.find(1)->elo.value, -elo_of_three_to_one, 0.5);
}

TEST(Ratings, TakeOnlyTheSeatTermFromSelfPlay) {
  Study study({"x", "y", "z"});
  study.add_pairs(0, 1, {5, 0, 0, 0, 5});
  for (int index = 0; index < 20'000; ++index) {
    const float score = index % 4 == 0 ? 0 : 1;
    study.add({2, 2}, index, {{score, 1 - score}});
  }
  const Ratings ratings = study.result().ratings;
  EXPECT_EQ(ratings.find(2), nullptr);
  EXPECT_NEAR(*ratings.first_seat_elo.value, elo_of_three_to_one, 0.5);
  EXPECT_NEAR(*ratings.find(1)->elo.value, 0, 1e-6);
}

TEST(Ratings, StayFiniteUnderShutoutsAndAreMarkedAsBounds) {
  Study study({"a(depth=1)", "a(depth=2)", "a(depth=3)"});
  study.add_pairs(1, 0, shutout);
  study.add_pairs(2, 1, three_to_one);
  const SettingReport result = study.result();
  const Estimate elo = result.ratings.find(1)->elo;
  // Firth's penalty adds half a win and half a loss to the 100 matches.
  EXPECT_NEAR(*elo.value, 400 * std::log10(201), 1);
  EXPECT_NEAR(*elo.low, -*result.pairings[0].duel->elo.high, 30);
  EXPECT_FALSE(elo.high);
  EXPECT_TRUE(result.ratings.find(2)->is_bound());
  EXPECT_TRUE(result.scaling.families.at(0).steps.at(1).gain.bounded());
  EXPECT_THAT(result.warnings, Contains(HasSubstr("only a bound for a(depth=3) and a(depth=2)")));
}

TEST(Ratings, AreNotBoundsWhenAnotherPairingPinsThem) {
  Study study({"x", "y", "z"});
  study.add_pairs(1, 0, three_to_one);
  study.add_pairs(2, 1, three_to_one);
  study.add_pairs(2, 0, {0, 0, 0, 0, 5});
  EXPECT_TRUE(study.result().ratings.find(2)->elo.bounded());
}

TEST(Ratings, AreBoundsWhenTheSeatCannotBeToldFromStrength) {
  Study study({"x", "y"});
  for (int index = 0; index < 50; ++index) study.add_pair(1, 0, index, 1, 0.5);
  const SettingReport result = study.result();
  EXPECT_TRUE(result.ratings.find(1)->elo.above(0));
  EXPECT_FALSE(result.ratings.find(1)->elo.high || result.ratings.first_seat_elo.high);
  EXPECT_THAT(result.warnings, Contains(HasSubstr("separate the seat")));
}

TEST(Ratings, SpeakOfAnOutrightWinOnlyAfterAShutout) {
  Study study({"x", "y", "z"});
  for (int index = 0; index < 50; ++index) study.add_pair(1, 0, index, 1, index == 7 ? 0 : 1);
  EXPECT_THAT(study.result().warnings, Not(Contains(HasSubstr("outright"))));
  EXPECT_THAT(study.result().warnings,
              Contains(HasSubstr("strength, and the rating is only a bound for y.")));
  study.add_pairs(2, 1, shutout);
  EXPECT_THAT(study.result().warnings,
              Contains(HasSubstr("outright, the rating is only a bound for z.")));
}

TEST(Ratings, CarryTheirMisfitInTheirIntervals) {
  // Three leads of 30 Elo in a ring leave three residuals of 30, on one degree of freedom.
  Study study({"x", "y", "z"});
  for (int a = 0; a < 3; ++a) study.add_pairs((a + 1) % 3, a, scoring(score_of_elo(30)));
  const Ratings ratings = study.result().ratings;
  const double sampling_error = 400 / std::log(10) / std::sqrt(4000 * 0.25);
  const double spread = std::sqrt(3 * 30 * 30 - sampling_error * sampling_error);
  EXPECT_NEAR(ratings.misfit_elo.at(0), spread, 0.5);
  // A lead takes 2/3 of its own pairing's effect and 1/3 of each other's. Student's t(5) is 2.571.
  EXPECT_NEAR(*ratings.find(1)->elo.high, 2.571 * spread * std::sqrt(6.0 / 9), 2);
}

TEST(Ratings, TakeNoMisfitFromAFewUpsetsInLopsidedPairings) {
  Study study({"random", "y", "z"});
  study.add_pairs(0, 1, {255, 0, 1, 0, 0});
  study.add_pairs(0, 2, {249, 0, 7, 0, 0});
  study.add_pairs(1, 2, {160, 0, 320, 0, 160});
  EXPECT_THAT(study.result().ratings.misfit_elo, ElementsAre(0));
}

TEST(Ratings, AreWidenedWithTheirPairingOnceAnSprtHasDecided) {
  Study study({"x", "y"});
  study.add_pairs(0, 1, {100, 200, 400, 200, 100});
  const SettingReport plain = study.result();
  study.tables.plan.push_back({.a = 0, .b = 1, .target = 2000, .sprt = Sprt{}});
  const SettingReport decided = study.result();
  const Duel &before = *plain.pairings[0].duel, &after = *decided.pairings[0].duel;
  const double factor = std::sqrt(sprt_variance_factor);
  EXPECT_NEAR(*after.elo.high / *before.elo.high, factor, 0.01);
  EXPECT_NEAR(*decided.ratings.find(1)->elo.high / *plain.ratings.find(1)->elo.high, factor, 0.01);
  EXPECT_EQ(after.normal.elo.high, before.normal.elo.high);
}

TEST(Ratings, HaveNoMisfitWhereLeadsAddUp) {
  Study study({"x", "y", "z"});
  study.add_pairs(1, 0, scoring(0.75));
  study.add_pairs(2, 1, scoring(0.75));
  study.add_pairs(2, 0, scoring(0.9));
  EXPECT_THAT(study.result().ratings.misfit_elo, ElementsAre(0));
  EXPECT_THAT(headline_of(study), HasSubstr("z is the strongest of 3 agents. It leads y by +191"));
}

TEST(Leader, IsNotCalledStrongestAgainstItsOwnPairing) {
  const auto headline_after = [](const Pentanomial& against_y) {
    Study study({"x", "y", "z"});
    study.add_pairs(1, 0, scoring(0.55));
    study.add_pairs(2, 0, scoring(0.9));
    study.add_pairs(2, 1, against_y);
    return headline_of(study);
  };
  const std::string start = "z has the highest rating of 3 agents, but ";
  EXPECT_EQ(headline_after(scoring(0.45)), start + "head to head it loses to y.");
  EXPECT_EQ(headline_after({2, 0, 0, 0, 1}), start + "it cannot be told from y.");
  EXPECT_EQ(headline_after({1, 0, 0, 0, 3}), start + "head to head it is not shown to beat y.");
}

TEST(Leader, HasAllItsRivalsNamedOrCounted) {
  const auto headline_among = [](int equals) {
    std::vector<std::string> names{"weak"};
    for (int i = 0; i < equals; ++i) names.emplace_back(1, static_cast<char>('a' + i));
    Study study(names);
    study.add_pairs(1, 0, three_to_one);
    for (int other = 2; other <= equals; ++other) {
      study.add_pairs(1, other, {50, 0, 0, 0, 50U + other});
    }
    return headline_of(study);
  };
  EXPECT_THAT(headline_among(7), ::testing::EndsWith("told from b, c, d, e, f and g."));
  EXPECT_THAT(headline_among(10), ::testing::EndsWith("told from b, c, d, e, f, g and 3 more."));
}

TEST(Ratings, ConvergeWhenEveryPairingIsAShutout) {
  for (const int reach : {1, 3, 30}) {
    Study study(numbered_agents(30));
    for (int a = 0; a < 30; ++a) {
      for (int b = std::max(a - reach, 0); b < a; ++b) study.add_pairs(a, b, shutout);
    }
    const Ratings ratings = study.result().ratings;
    EXPECT_TRUE(ratings.converged) << reach;
    for (int rank = 0; rank < 29; ++rank) {
      EXPECT_EQ(ratings.table[rank].agent, 29 - rank);
      EXPECT_TRUE(ratings.table[rank].elo.above(0));
    }
  }
}

TEST(Ratings, HaveNoIntervalFromOneDistinctPair) {
  Study study({"x", "y"});
  for (int index = 0; index < 100; ++index) {
    study.add({0, 1}, index, {{1, 0}, 1});
    study.add({1, 0}, index, {{0.5, 0.5}, 2});
  }
  const Estimate elo = study.result().ratings.find(1)->elo;
  EXPECT_LT(*elo.value, 0);
  EXPECT_FALSE(elo.low || elo.high);
}

TEST(Ratings, RateDisconnectedGroupsApart) {
  Study study({"w(n=1)", "w(n=2)", "w(n=3)", "w(n=4)"});
  study.setting().anchor = 3;
  study.add_pairs(1, 0, three_to_one);
  study.add_pairs(3, 2, three_to_one);
  const SettingReport result = study.result();
  EXPECT_THAT(result.ratings.groups, ElementsAre(ElementsAre(3, 2), ElementsAre(0, 1)));
  EXPECT_NEAR(*result.ratings.find(1)->elo.value, elo_of_three_to_one, 0.5);
  EXPECT_NEAR(*result.ratings.find(2)->elo.value, -elo_of_three_to_one, 0.5);
  EXPECT_EQ(result.scaling.families.size(), 2);
  EXPECT_THAT(result.warnings, Contains(HasSubstr("group 2 (w(n=1) and w(n=2))")));
}

TEST(Ratings, ShowACycleAndItsMisfits) {
  Study study({"rock", "paper", "scissors", "pebble"});
  for (int a = 0; a < 3; ++a) {
    study.add_pairs((a + 1) % 3, a, three_to_one);
    study.add_pairs(a, 3, three_to_one);
  }
  const Ratings ratings = study.result().ratings;
  EXPECT_THAT(ratings.cycles, ElementsAre(ElementsAre(0, 2, 1)));
  EXPECT_EQ(ratings.misfits.size(), 3);
  EXPECT_NEAR(ratings.misfits.at(0).expected, 0.5, 1e-6);
  EXPECT_NEAR(ratings.find(0)->nash->weight, 1.0 / 3, 1e-5);
  EXPECT_NEAR(*ratings.find(0)->nash->score.value, 0.5, 1e-5);
  EXPECT_NEAR(*ratings.find(3)->nash->score.value, 0.25, 1e-5);
}

TEST(Ratings, AreLeftOutWithANoteForTooManyAgents) {
  Study study(numbered_agents(3001));
  for (int a = 1; a < 3001; ++a) study.add_pairs(a, a - 1, {0, 1, 0, 1, 0});
  const SettingReport result = study.result();
  EXPECT_TRUE(result.ratings.table.empty());
  EXPECT_EQ(result.pairings.size(), 3000);
  EXPECT_THAT(result.warnings, Contains(HasSubstr("3,001 agents")));
}

std::vector<double> mixture_of(const std::vector<std::vector<double>>& lower_triangle) {
  Matrix payoff(lower_triangle.size(), lower_triangle.size());
  for (std::size_t i = 0; i < payoff.rows(); ++i) {
    for (std::size_t j = 0; j < i; ++j) payoff(j, i) = -(payoff(i, j) = lower_triangle[i][j]);
  }
  return nash_mixture(payoff);
}

TEST(Nash, WeighsEachOfThreeByTheMarginBetweenTheOthers) {
  EXPECT_THAT(mixture_of({{}, {0.1}, {-0.3, 0.4}}),
              Pointwise(DoubleNear(1e-5), {0.5, 0.375, 0.125}));
}

TEST(Nash, SplitsAWeightEvenlyAmongCopies) {
  EXPECT_THAT(mixture_of({{}, {0.4}, {-0.4, 0.4}, {-0.4, 0.4, 0}}),
              Pointwise(DoubleNear(1e-5), {1.0 / 3, 1.0 / 3, 1.0 / 6, 1.0 / 6}));
}

TEST(Nash, LeavesNoAgentAGainInARandomGame) {
  Dice dice(5);
  std::vector<std::vector<double>> margins(40);
  for (std::size_t i = 0; i < margins.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) margins[i].push_back(dice.uniform() - 0.5);
  }
  const std::vector<double> mixture = mixture_of(margins);
  for (std::size_t i = 0; i < margins.size(); ++i) {
    double gain = 0;
    for (std::size_t j = 0; j < margins.size(); ++j) {
      if (j != i) gain += mixture[j] * (j < i ? margins[i][j] : -margins[j][i]);
    }
    EXPECT_LT(gain, 1e-5);
  }
}

}  // namespace
}  // namespace plyscale::analysis::testing
