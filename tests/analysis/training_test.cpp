// Strength against training, in made-up studies whose truth is known.
#include <cmath>
#include <numbers>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "analysis/render/render.hpp"
#include "tests/analysis/study.hpp"

namespace plyscale::analysis::testing {
namespace {

struct Law {
  double per_tenfold_training = 150;
  double per_tenfold_search = 100;
  double luck = 0;  ///< The standard deviation, among seeds, of the first of those.
};

double normal(Dice& dice) {
  const double radius = std::sqrt(-2 * std::log(1 - dice.uniform()));
  return radius * std::cos(2 * std::numbers::pi * dice.uniform());
}

/// `uct` at 0, and three checkpoints of each seed with each of `budgets` searches.
Study learners_under(const Law& law, int seeds, int budgets, int openings, Dice& dice) {
  std::vector<std::string> specs{"uct"}, learners{""};
  std::vector<Checkpoint> checkpoints;
  std::vector<Cost> costs(1);
  World world{.elo = {0}};
  for (int seed = 0; seed < seeds; ++seed) {
    const double slope = law.per_tenfold_training + law.luck * normal(dice);
    for (int decade = 0, games = 100; decade < 3; ++decade, games *= 10) {
      const std::string learner = fmt::format("net(games={},seed={})", games, seed);
      checkpoints.push_back({"connect4", learner, "0123456789abcdef", games / 50.0});
      for (int nth = 0, simulations = 1; nth < budgets; ++nth, simulations *= 10) {
        specs.push_back(fmt::format("puct(eval.games={},eval.seed={},simulations={})", games, seed,
                                    simulations));
        learners.push_back(learner);
        costs.push_back({1e-5F * static_cast<float>(simulations), simulations});
        world.elo.push_back(slope * decade + law.per_tenfold_search * nth - 200);
      }
    }
  }
  Study study(specs);
  for (std::size_t agent = 0; agent < specs.size(); ++agent)
    study.tables.agents[agent].learner = learners[agent];
  study.tables.checkpoints = checkpoints;
  study.tables.runs.emplace_back();
  study.setting().anchor = 0;
  study.costs = costs;
  study.play(world, openings, dice);
  return study;
}

TEST(TrainingReport, FindsTheRateOfExchangeAndTheFrontier) {
  Dice dice(1);
  const Training training = learners_under({}, 1, 4, 2000, dice).result().training;
  ASSERT_EQ(training.curves.size(), 4);
  const TradeOff& trade_off = training.trade_offs.at(0);
  EXPECT_NEAR(*trade_off.per_tenfold_training.value, 150, 5);
  EXPECT_NEAR(*trade_off.per_tenfold_search.value, 100, 5);
  EXPECT_NEAR(*trade_off.exchange.value, std::pow(10, 1.5), 4);
  ASSERT_FALSE(trade_off.frontiers.empty());
  for (const auto& [elo, points] : trade_off.frontiers) {
    for (const auto& [core_seconds, seconds_per_move] : points) {
      const double decades = (elo + 200 - 150 * std::log10(core_seconds / 2)) / 100;
      EXPECT_NEAR(std::log10(*seconds_per_move.value / 1e-5), decades, 0.15) << elo;
    }
  }
}

TEST(TrainingReport, HasIntervalsThatHoldForOtherSeeds) {
  constexpr int trials = 300;
  Dice dice(2);
  int slopes = 0, lasts = 0, exchanges = 0;
  for (int trial = 0; trial < trials; ++trial) {
    const Training training = learners_under({.luck = 25}, 3, 2, 12, dice).result().training;
    const LearningCurve& curve = training.curves.at(0);
    slopes += curve.per_tenfold.excludes(150) ? 0 : 1;
    lasts += curve.points.back().elo.excludes(100) ? 0 : 1;
    exchanges += training.trade_offs.at(0).exchange.excludes(std::pow(10, 1.5)) ? 0 : 1;
  }
  fmt::print("slope {}, last point {}, exchange {} of {}\n", slopes, lasts, exchanges, trials);
  for (const int covered : {slopes, lasts, exchanges}) {
    EXPECT_GE(covered, 0.93 * trials);
    EXPECT_LT(covered, trials);
  }
}

TEST(TrainingReport, SaysThatOneSeedIsOneTraining) {
  Dice dice(3);
  EXPECT_THAT(to_text(learners_under({}, 1, 1, 50, dice).report()),
              ::testing::HasSubstr("eval.seed"));
  EXPECT_THAT(to_text(learners_under({}, 2, 1, 50, dice).report()),
              ::testing::Not(::testing::HasSubstr("eval.seed to")));
}

TEST(TrainingReport, KeepsAllSeedsWhenOneIsTrainedFurther) {
  Dice dice(5);
  Study study = learners_under({}, 2, 1, 50, dice);
  std::erase_if(study.matches,
                [](const auto& entry) { return std::ranges::count(entry.first.second, 6) > 0; });
  const LearningCurve curve = study.result().training.curves.at(0);
  EXPECT_EQ(std::tuple(curve.seeds.size(), curve.points.size(), curve.agents_left_out),
            std::tuple(2, 2, 1));
}

TEST(TrainingReport, GivesNoRateWhereSearchGainsNothing) {
  Dice dice(4);
  const Study study = learners_under({.per_tenfold_search = -20}, 1, 3, 200, dice);
  EXPECT_FALSE(study.result().training.trade_offs.at(0).exchange.value);
}

}  // namespace
}  // namespace plyscale::analysis::testing
