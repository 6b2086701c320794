#include <cmath>
#include <stdexcept>

#include <gmock/gmock.h>

#include "tests/analysis/study.hpp"

namespace plyscale::analysis::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

std::vector<std::uint64_t> counts(const Record& r) { return {r.wins, r.draws, r.losses}; }
using Counts = std::vector<std::uint64_t>;

TEST(Pairings, CountResultsBySeatFromTheSideThatThePlanNamesFirst) {
  Study study({"x", "y"});
  study.tables.plan = {{.a = 1, .b = 0, .target = 6}};
  study.costs = {{.seconds = 0.5, .nodes = 7}, {.seconds = 0.25, .nodes = 9, .depth = 3}};
  study.add_pair(1, 0, 0, 1, 0);
  study.add_pair(1, 0, 1, 1, 0.5);
  study.add_pair(1, 0, 2, 0.5, 0.5);

  const SettingReport result = study.result();
  const PairingReport& pairing = result.pairings.at(0);
  EXPECT_EQ(pairing.a, 1);
  EXPECT_EQ(counts(pairing.record), (Counts{2, 3, 1}));
  EXPECT_EQ(counts(pairing.by_seat[0]), (Counts{2, 1, 0}));
  EXPECT_EQ(counts(pairing.by_seat[1]), (Counts{0, 2, 1}));
  EXPECT_EQ(pairing.duel->pentanomial, (Pentanomial{0, 0, 2, 1, 0}));
  EXPECT_DOUBLE_EQ(*pairing.score.value, 3.5 / 6);
  EXPECT_DOUBLE_EQ(*result.first_seat_score.value, 4.5 / 6);
  EXPECT_EQ(pairing.distinct.games, 6);
  EXPECT_EQ(pairing.mean_plies, 20);
  EXPECT_EQ(pairing.effort[0].mean_points(), 28);
  EXPECT_EQ(pairing.effort[0].seconds_per_move(), 0.25);
  EXPECT_EQ(pairing.effort[0].mean_depth(), 3);
  EXPECT_EQ(pairing.effort[1].nodes_per_move(), 7);
  EXPECT_THAT(result.warnings, IsEmpty());
}

TEST(Pairings, BoundAShutoutAsClopperAndPearsonDo) {
  Study study({"x", "y"});
  study.add_pairs(0, 1, {0, 0, 0, 0, 10});
  const PairingReport pairing = study.result().pairings.at(0);
  EXPECT_NEAR(*pairing.score.low, 0.6915, 1e-4);
  EXPECT_NEAR(*pairing.duel->elo.low, 140.2, 0.1);
  EXPECT_FALSE(pairing.duel->elo.value || pairing.duel->elo.high);
  EXPECT_DOUBLE_EQ(*pairing.duel->los, 1 - 1.0 / 1024);
}

TEST(Pairings, GiveAllDrawsAWidth) {
  Study study({"x", "y"});
  study.add_pairs(0, 1, {0, 0, 100, 0, 0});
  const Duel duel = *study.result().pairings.at(0).duel;
  EXPECT_EQ(duel.elo.value, 0);
  EXPECT_NEAR(*duel.elo.high, 12.6, 0.1);  // 3.6% of the pairs could be won without one showing.
  EXPECT_NEAR(*duel.elo.low, -12.6, 0.1);
  EXPECT_EQ(duel.los, 0.5);
}

TEST(Pairings, GiveNoIntervalForOneDistinctPair) {
  Study study({"x", "y"});
  for (int index = 0; index < 50; ++index) {
    study.add({0, 1}, index, {{1, 0}, 11});
    study.add({1, 0}, index, {{0.5, 0.5}, 12});
  }
  const SettingReport result = study.result();
  const PairingReport& pairing = result.pairings.at(0);
  EXPECT_EQ(pairing.distinct.games, 2);
  EXPECT_EQ(pairing.score.value, 0.75);
  EXPECT_FALSE(pairing.score.low || pairing.duel->elo.high || pairing.duel->los);
  EXPECT_FALSE(result.first_seat_score.low);
  EXPECT_THAT(result.warnings, Contains(HasSubstr("opening_plies")));
}

TEST(Pairings, WarnWhenFewGamesAreDistinct) {
  Study study({"x", "y"});
  for (int index = 0; index < 100; ++index) {
    study.add({0, 1}, index, {{1, 0}, index % 7});
    study.add({1, 0}, index, {{1, 0}, index % 7 + 3});
  }
  EXPECT_EQ(study.result().pairings.at(0).distinct.games, 10);
  EXPECT_THAT(study.result().warnings, Contains(HasSubstr("Few games are distinct")));
}

/// Agent x wins both games of the first 30 of 40 lines, and loses the rest.
SettingReport deterministic_book(int indexes) {
  Study study({"x", "y"});
  study.setting().book_lines = 40;
  for (int index = 0; index < indexes; ++index) {
    const float score = index % 40 < 30 ? 1 : 0;
    study.add({0, 1}, index, {{score, 1 - score}, index % 40});
    study.add({1, 0}, index, {{1 - score, score}, index % 40 + 100});
  }
  return study.result();
}

TEST(Pairings, CountARepeatedBookLineOnce) {
  const SettingReport once = deterministic_book(40);
  const SettingReport wrapped = deterministic_book(430);
  EXPECT_EQ(wrapped.pairings[0].duel->pentanomial, (Pentanomial{10, 0, 0, 0, 30}));
  EXPECT_EQ(wrapped.pairings[0].score.value, 0.75);
  EXPECT_EQ(wrapped.pairings[0].score.low, once.pairings[0].score.low);
  EXPECT_THAT(once.warnings, IsEmpty());
  EXPECT_THAT(wrapped.warnings, Contains(HasSubstr("40 lines")));
}

TEST(Pairings, WeighTheGamesOfAVariedBookLineByHowOftenTheyCame) {
  Study study({"x", "y"});
  study.setting().book_lines = 2;
  for (int index = 0; index < 8; ++index) {
    const bool lost = index == 6;
    study.add({0, 1}, index, {{lost ? 0.F : 1.F, lost ? 1.F : 0.F}, lost ? 9 : index % 2});
    study.add({1, 0}, index, {{0, 1}, 5 + index % 2});
  }
  const PairingReport pairing = study.result().pairings.at(0);
  EXPECT_EQ(pairing.sample.count, 2);
  EXPECT_DOUBLE_EQ(*pairing.score.value, 15.0 / 16);
  EXPECT_EQ(pairing.duel->pentanomial, (Pentanomial{0, 0, 1, 0, 4}));
}

TEST(Pairings, LeaveHalfPlayedPairsOutOfEstimatesAtAnyIndex) {
  Study study({"x", "y"});
  for (const std::uint64_t index : {3ULL, 4ULL, 132ULL, 1ULL << 40, 1ULL << 63}) {
    study.add_pair(0, 1, index, 1, 0);
  }
  for (const std::uint64_t index : {0ULL, 5ULL, 1ULL << 41}) study.add({0, 1}, index, {{1, 0}});
  study.add({1, 0}, 6, {{0, 1}});

  const SettingReport result = study.result();
  EXPECT_EQ(result.pairings[0].matches(), 14);
  EXPECT_EQ(result.pairings[0].unpaired, 4);
  EXPECT_EQ(result.pairings[0].duel->pentanomial, (Pentanomial{0, 0, 5, 0, 0}));
  EXPECT_EQ(result.pairings[0].score.value, 0.5);
  EXPECT_EQ(result.first_seat_score.value, 1);
  EXPECT_THAT(result.warnings, Contains(HasSubstr("every seating")));
}

TEST(Pairings, ReportSelfPlayPerMatchFromSeatZero) {
  Study study({"x"});
  for (int index = 0; index < 8; ++index) {
    study.add({0, 0}, index, {{index < 6 ? 1.F : 0.F, index < 6 ? 0.F : 1.F}});
  }
  const SettingReport result = study.result();
  EXPECT_EQ(counts(result.pairings[0].record), (Counts{6, 0, 2}));
  EXPECT_FALSE(result.pairings[0].duel);
  EXPECT_EQ(result.first_seat_score.value, 0.75);
}

TEST(Pairings, GiveMeanScoresInAOneSeatGame) {
  Study study({"x", "y"}, 1);
  for (int index = 0; index < 100; ++index) {
    study.add({0}, index, {{static_cast<float>(index) / 100}});
    study.add({1}, index, {{1}});
  }
  const SettingReport result = study.result();
  const Estimate score = *result.agents.at(0).score;
  EXPECT_NEAR(*score.value, 0.495, 1e-12);
  EXPECT_NEAR(*score.high, 0.55257, 1e-5);  // scipy.stats.t.interval
  EXPECT_EQ(result.agents.at(1).score->value, 1);
}

TEST(Pairings, ScoreTheLoneAgentInAThreeSeatGame) {
  Study study({"x", "y", "z"}, 3);
  for (int index = 0; index < 5; ++index) {
    for (const int lone : {0, 1}) {
      for (int seat = 0; seat < 3; ++seat) {
        std::vector<int> seating(3, 1 - lone);
        std::vector<float> scores(3, 0.3F);
        seating[seat] = lone;
        scores[seat] = lone == 0 ? 0.5F + 0.1F * static_cast<float>(seat) : 0.2F;
        study.add(seating, index, {scores});
      }
    }
  }
  study.add({0, 1, 2}, 0, {{1, 0, 0}});

  const SettingReport result = study.result();
  EXPECT_EQ(result.matches, 31);
  EXPECT_EQ(result.strays, 1);
  EXPECT_EQ(counts(result.pairings.at(0).record), (Counts{30, 0, 0}));
  EXPECT_NEAR(*result.pairings[0].score.value, 0.6, 1e-12);
  EXPECT_NEAR(*result.agents.at(1).score->value, 0.2, 1e-12);
  EXPECT_NEAR(*result.first_seat_score.value, 0.35, 1e-12);
}

TEST(Pairings, WarnOfOverrunsFaultsAndMissingMatches) {
  Study study({"late(ms=10)", "punctual(ms=100)"});
  study.tables.plan = {{.a = 0, .b = 1, .target = 100}};
  study.costs = {{.seconds = 0.02F}, {.seconds = 0.101F}};
  study.add_pairs(0, 1, {1, 1, 1, 1, 1});
  study.add({1, 0}, 0, {.scores = {0, 1}, .end = 2});
  const SettingReport result = study.result();
  EXPECT_EQ(result.pairings[0].forfeits, 1);
  EXPECT_EQ(result.agent(0).effort.forfeits, 0);
  EXPECT_EQ(result.agent(1).effort.forfeits, 1);
  EXPECT_THAT(result.warnings,
              ::testing::ElementsAre(
                  HasSubstr("still missing"),
                  HasSubstr("overrun by late(ms=10) (in 10 matches; slowest move 20.0 ms)."),
                  HasSubstr("punctual(ms=100) (1 fault)")));
}

TEST(Analysis, RefusesBlocksThatBreakTheContract) {
  const Study study({"x", "y"});
  const std::vector seating{0, 1};
  Columns good, bad;
  good.add({{1, 0}}, seating, study.costs);
  bad.add({{NAN, 0}}, seating, study.costs);
  const auto add_second = [&](const Block& block) {
    Analysis analysis(study.tables);
    analysis.add(good.block(0, seating, 5));
    analysis.add(block);
  };
  EXPECT_NO_THROW(add_second(good.block(0, seating, 6)));
  EXPECT_THROW(add_second(good.block(0, seating, 5)), std::invalid_argument);
  EXPECT_THROW(add_second(good.block(1, seating, 6)), std::invalid_argument);
  EXPECT_THROW(add_second(good.block(0, {0, 2}, 6)), std::invalid_argument);
  EXPECT_THROW(add_second(good.block(0, {0}, 6)), std::invalid_argument);
  EXPECT_THROW(add_second(bad.block(0, seating, 6)), std::invalid_argument);
}

TEST(DistinctCounter, IsExactUpToItsLimitAndCloseBeyond) {
  DistinctCounter counter;
  std::vector<std::uint64_t> traces(DistinctCounter::default_limit);
  std::uint64_t next = 0;
  for (std::uint64_t& trace : traces) trace = next++;
  counter.add(traces);
  counter.add(traces);
  EXPECT_TRUE(counter.count().exact);
  EXPECT_EQ(counter.count().games, next);

  for (int block = 0; block < 9; ++block) {
    for (std::uint64_t& trace : traces) trace = next++;
    counter.add(traces);
  }
  const auto ratio = [&] { return static_cast<double>(counter.count().games) / 1'310'720; };
  EXPECT_FALSE(counter.count().exact);
  EXPECT_NEAR(ratio(), 1, 0.015);
  counter.lower_limit(512);
  EXPECT_NEAR(ratio(), 1, 0.2);
  EXPECT_LE(counter.bytes(), 8192);
}

}  // namespace
}  // namespace plyscale::analysis::testing
