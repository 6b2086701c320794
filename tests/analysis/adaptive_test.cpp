// Adaptive pairing, in made-up studies whose truth is known.
#include <set>

#include <gmock/gmock.h>

#include "analysis/adaptive/fresh_openings.hpp"
#include "tests/analysis/arena.hpp"
#include "tests/analysis/sweep_measures.hpp"

namespace plyscale::analysis::testing {
namespace {

using Key = std::array<std::uint64_t, 4>;

std::set<Key> pairs_in(const std::vector<Bout>& bouts) {
  std::set<Key> pairs;
  for (const auto& [setting, agents, count, first] : bouts) {
    const auto [a, b] = std::minmax<std::uint64_t>({0U + agents[0], 0U + agents[1]});
    for (auto index = first; index < first + count; ++index)
      EXPECT_TRUE(pairs.insert({0U + setting, a, b, index}).second);
  }
  return pairs;
}

/// The pairs that a contest plays when its results come from `arena`, one by one in a random order.
std::set<Key> replay(Arena& arena, std::uint64_t budget, Dice& dice) {
  Field field = arena.field;
  field.budget = budget;
  Contest contest(field);
  std::vector<Bout> all;
  std::vector<std::pair<std::array<int, 3>, std::uint64_t>> out;
  do {
    for (const Bout& bout : contest.take_due()) {
      if (field.goal == Goal::best && is_fresh(bout.first)) continue;
      const auto [a, b] = all.emplace_back(bout).agents;
      for (auto index = bout.first; index < bout.first + bout.count; ++index)
        out.insert(out.end(), {{{bout.setting, a, b}, index}, {{bout.setting, b, a}, index}});
    }
    if (out.empty()) break;
    std::swap(out.back(),
              out[static_cast<std::size_t>(dice.uniform() * static_cast<double>(out.size()))]);
    const auto [key, index] = out.back();
    out.pop_back();
    const auto& [first, block] = *std::prev(arena.scores.at(key).upper_bound(index));
    contest.add(key[0], std::span(key).subspan(1), index,
                std::span(block).subspan(2 * (index - first), 2));
  } while (true);
  return pairs_in(all);
}

TEST(Contest, PlaysTheSameInAnyOrderAndALargerBudgetGoesOnFromASmaller) {
  Dice dice(1);
  for (const auto& [goal, opponents] :
       {std::pair(Goal::ratings, 0), {Goal::best, 0}, {Goal::best, 2}}) {
    for (const int agents : {2, 3, 11}) {
      Arena arena(
          {field_of(agents + opponents, 600, dice), field_of(agents + opponents, 600, dice)}, dice,
          opponents);
      std::set<Key> larger = pairs_in(arena.play_contest(goal, 6000));
      EXPECT_THAT(arena.matches(), ::testing::AllOf(::testing::Le(6000), ::testing::Gt(5980)));
      std::erase_if(larger, [&, best = goal == Goal::best](const Key& key) {
        return best && is_fresh(key[3]);
      });
      EXPECT_EQ(replay(arena, 6000, dice), larger);
      for (const int budget : {5900, 2001, 300}) {
        const std::set<Key> smaller = replay(arena, budget, dice);
        EXPECT_TRUE(std::ranges::includes(larger, smaller)) << budget;
        EXPECT_GT(2 * smaller.size(), 0.88 * budget);
        larger = smaller;
      }
    }
  }
}

TEST(Contest, SplitsTheIndexesInTwo) {
  std::array<std::uint64_t, 2> seen{};
  for (std::uint64_t index = 0; index < 5000; ++index) {
    const bool fresh = is_fresh(index);
    ASSERT_EQ(nth_index(seen[fresh ? 1 : 0]++, fresh), index);
    ASSERT_EQ(is_fresh(index + 1) != fresh, end_of_stretch(index) == index + 1);
  }
}

TEST(Contest, HasALogarithmOfItsOwn) {
  for (const double x : {1e-90, 0.3, 0.5, 1.0, 7.0, 1e90})
    EXPECT_NEAR(portable_log(x), std::log(x), 1e-9);
}

TEST(Contest, GivesARoundRobinsIntervalsWithHalfItsMatches) {
  const RatingMeasures even = measure_ratings(40, 1500, 50, 0, 10);
  const RatingMeasures adaptive = measure_ratings(40, 1500, 50, 2, 100);
  EXPECT_LT(adaptive.neighbour_width, even.neighbour_width);
  EXPECT_NEAR(adaptive.neighbours_covered.value(), 0.95, 0.02);
  EXPECT_NEAR(adaptive.ratings_covered.value(), 0.95, 0.02);
}

TEST(Contest, SpendsLessOnCostlyAgents) {
  Dice dice(2);
  Arena arena({field_of(20, 800, dice)}, dice);
  for (const int agent : arena.field.agents)
    arena.field.costs[0][agent] = arena.elo(agent) > 400 ? 64 : 1;
  std::uint64_t costly = 0;
  for (const Bout& bout : arena.play_contest(Goal::ratings, 40'000))
    costly += arena.elo(bout.agents[0]) > 400 ? 2 * bout.count : 0;
  EXPECT_THAT(costly, ::testing::AllOf(::testing::Gt(8000), ::testing::Lt(15'000)));
}

TEST(Contest, EndsAtItsPrecision) {
  Dice dice(3);
  Arena arena({field_of(12, 600, dice)}, dice);
  arena.play_contest(Goal::ratings, 10'000'000, 20);
  EXPECT_LT(arena.matches(), 20'000);
  const Ratings ratings = arena.report().settings.at(0).ratings;
  EXPECT_NEAR(*ratings.leader->lead.value, 55, 25);

  Arena race({field_of(30, 1500, dice)}, dice);
  race.play_contest(Goal::best, 10'000'000, 10);
  EXPECT_LT(race.matches(), 20'000);
  EXPECT_EQ(race.elo(*race.winner()), 1500);
}

TEST(Contest, NoticesAWeakAgentThatBeatsTheStrongOnes) {
  Dice dice(4);
  World world = field_of(20, 1200, dice);
  std::ranges::sort(world.elo);
  for (int strong = 15; strong < 20; ++strong) world.upsets[{3, strong}] = 1200;
  Arena arena({world}, dice);
  arena.play_contest(Goal::ratings, 40'000);
  EXPECT_FALSE(arena.report().settings.at(0).ratings.cycles.empty());
}

TEST(Contest, FindsTheBestAsOftenAsEvenAllocationWithFiveTimesTheMatches) {
  for (const bool has_opponent : {true, false}) {
    BestStudy study{.has_opponent = has_opponent, .budget = 79'200, .trials = 60};
    const BestMeasures adaptive = study.adaptive(false);
    study.budget *= 5;
    EXPECT_LE(adaptive.errors.value(), study.even().errors.value());
  }
}

TEST(Contest, DoesNotFlatterItsWinner) {
  for (const bool has_opponent : {true, false}) {
    const BestMeasures found = BestStudy{4, has_opponent, 8000, 200}.adaptive(true);
    EXPECT_NEAR(found.gains_covered.value(), 0.95, 0.025);
    // An agent that dropped out after a few matches has a cautious interval.
    EXPECT_NEAR(found.ratings_covered.value(), 0.96, 0.025);
  }
}

TEST(Contest, LeavesOverallRatingsThatCoverTheTruth) {
  EXPECT_NEAR(overall_coverage(12, 12'000, 300).value(), 0.95, 0.02);
}

}  // namespace
}  // namespace plyscale::analysis::testing
