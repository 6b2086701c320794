// The answer over several settings, in made-up studies whose truth is known.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "analysis/render/render.hpp"
#include "tests/analysis/study.hpp"
#include "tests/analysis/sweep_measures.hpp"

namespace plyscale::analysis::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

/// The Elo of `uct(c=C,rave=RAVE)` in a game.
using Law = std::function<double(int game, int c, bool rave)>;

double additive(int /*game*/, int c, bool rave) { return 40 * c + (rave ? 60 : 0); }

Study sweep_under(const Law& law, int games, int openings, Dice& dice) {
  std::vector<std::string> specs;
  specs.reserve(6);
  for (int agent = 0; agent < 6; ++agent)
    specs.push_back(fmt::format("uct(c={},rave={})", agent / 2, agent % 2 == 1));
  Study study(specs);
  for (int game = 0; game < games; ++game) {
    if (game > 0) study.begin_setting(fmt::format("game{}", game));
    World world;
    for (int agent = 0; agent < 6; ++agent)
      world.elo.push_back(law(game, agent / 2, agent % 2 == 1));
    study.play(world, openings, dice);
  }
  return study;
}

TEST(Overall, CoversTheTruthAndSeldomWarnsWithoutCause) {
  Dice dice(1);
  Share ratings, effects, warned, best;
  for (int trial = 0; trial < 300; ++trial) {
    const Overall overall = *sweep_under(additive, 3, 30, dice).report().overall;
    for (const auto& [agent, elo] : overall.ratings) {
      if (agent != 0) ratings.add(!elo.excludes(additive(0, agent / 2, agent % 2 == 1)));
    }
    for (const Effect& effect : overall.parameters.at(0).effects)
      effects.add(!effect.gain.excludes(40 * *effect.value.number));
    effects.add(!overall.parameters.at(1).effects.at(0).gain.excludes(60));
    warned.add(!overall.warnings.empty());
    best.add(overall.best == 5 || std::ranges::count(overall.as_good, 5) == 1);
  }
  EXPECT_NEAR(ratings.value(), 0.95, 0.02);
  EXPECT_NEAR(effects.value(), 0.95, 0.025);
  EXPECT_LT(warned.value(), 0.1);  // There are three kinds.
  EXPECT_GT(best.value(), 0.95);
}

TEST(Overall, WeighsGamesEquallyHoweverManySettingsTheyHave) {
  Dice dice(2);
  Study study({"a", "b"});
  study.play({.elo = {0, 100}}, 3000, dice);
  for (int seed = 0; seed < 3; ++seed) {
    study.begin_setting("kalah");
    study.play({.elo = {0, 300}}, 3000, dice);
  }
  const Overall overall = *study.report().overall;
  EXPECT_NEAR(*overall.ratings.at(0).elo.value, 200, 8);
  EXPECT_THAT(overall.as_good, IsEmpty());
}

TEST(Overall, WarnsWhereGamesDisagreeOrParametersInteract) {
  Dice dice(3);
  const Law disputed = [](int game, int c, bool rave) {
    return 40 * c + (rave ? 100 - 160 * game : 0);
  };
  EXPECT_THAT(sweep_under(disputed, 2, 300, dice).report().overall->warnings,
              ElementsAre(HasSubstr("weaker than uct(c=2,rave=false) in game1"),
                          HasSubstr("The games disagree on rave")));
  const Law entangled = [](int, int c, bool rave) { return rave ? 80 * c : 0; };
  EXPECT_THAT(sweep_under(entangled, 2, 300, dice).report().overall->warnings,
              ElementsAre(HasSubstr("c and rave interact")));
}

TEST(Overall, LeavesOutAgentsThatSomeSettingLacks) {
  Dice dice(4);
  Study study({"a", "b", "c"});
  study.play({.elo = {0, 50, 900}}, 50, dice);
  EXPECT_FALSE(study.report().overall);
  study.begin_setting("kalah");
  study.play({.elo = {0, 50}}, 50, dice);
  EXPECT_EQ(study.report().overall->ratings.size(), 2);
  EXPECT_THAT(to_text(study.report()), HasSubstr("no rating for them: 1 agent"));
}

TEST(ShortText, StartsWithTheAnswerAndFitsAHundredLines) {
  Dice dice(5);
  for (const int games : {1, 2, 4, 9, 16, 60}) {
    Study study = sweep_under(additive, games, 20, dice);
    study.tables.agents[0].label = std::string(games == 9 ? 4000 : 10, 'x');
    const std::string text = to_text(study.report());
    EXPECT_LE(std::ranges::count(text, '\n'), 100) << games;
    EXPECT_EQ(text.starts_with("Overall"), games > 1);
    EXPECT_EQ(text.find("--full") == std::string::npos, text == to_full_text(study.report()));
    EXPECT_THAT(to_full_text(study.report()),
                HasSubstr(games == 1 ? "connect4" : fmt::format("game{}\n", games - 1)));
  }
}

}  // namespace
}  // namespace plyscale::analysis::testing
