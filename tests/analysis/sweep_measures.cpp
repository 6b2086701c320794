#include "tests/analysis/sweep_measures.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/overall/joint_ratings.hpp"
#include "analysis/pairings/pairings.hpp"
#include "tests/analysis/arena.hpp"

namespace plyscale::analysis::testing {
namespace {

/// The games agree on the hill but for 15 Elo of their own. From its top, a corner is 300 Elo down.
std::vector<World> hill_of(const BestStudy& study, Dice& dice) {
  std::vector<World> worlds(4, {.first_seat_elo = 30});
  const double top_x = 0.25 + dice.uniform() / 2, top_y = 0.25 + dice.uniform() / 2;
  for (int x = 0; x < study.side; ++x) {
    for (int y = 0; y < study.side; ++y) {
      const double distance =
          std::hypot(x / (study.side - 1.0) - top_x, y / (study.side - 1.0) - top_y);
      for (World& world : worlds)
        world.elo.push_back(100 - 600 * distance * distance + 52 * (dice.uniform() - 0.5));
    }
  }
  for (World& world : worlds) {
    if (study.has_opponent) world.elo.push_back(0);
  }
  return worlds;
}

void judge(int choice, const Arena& arena, int trials, BestMeasures& measures) {
  double best = arena.elo(0);
  for (int agent = 1; agent < arena.field.entrants; ++agent)
    best = std::max(best, arena.elo(agent));
  measures.errors.add(arena.elo(choice) < best);
  measures.regret += (best - arena.elo(choice)) / trials;
}

}  // namespace

RatingMeasures measure_ratings(int agents, double span, std::uint64_t openings, double saving,
                               int trials) {
  Dice dice(1);
  RatingMeasures measures;
  for (int trial = 0; trial < trials; ++trial) {
    Arena arena({field_of(agents, span, dice)}, dice);
    const auto matches = static_cast<double>(openings * agents * (agents - 1));
    if (saving == 0) arena.play_round_robin(openings);
    if (saving > 0) arena.play_contest(Goal::ratings, static_cast<std::uint64_t>(matches / saving));
    SettingTally tally(arena.tables, 0);
    arena.for_each_block([&](const Block& block) { tally.add(block); });
    const SettingReport report = summarise(arena.tables, 0, tally);
    const SettingFit fit(report, tally);
    std::vector<int> order = arena.field.agents;
    std::ranges::sort(order, {}, [&](int agent) { return arena.elo(agent); });
    for (int nth = 1; nth < agents; ++nth) {
      const Estimate lead = fit.model.lead(order[nth], order[nth - 1]);
      const double truth = span / (agents - 1), share = 1.0 / (agents - 1) / trials;
      measures.neighbour_width +=
          share * (lead.high.value_or(HUGE_VAL) - lead.low.value_or(-HUGE_VAL));
      measures.neighbour_error += share * std::pow(*lead.value - truth, 2);
      measures.neighbours_covered.add(!lead.excludes(truth));
      measures.ratings_covered.add(!fit.model.rating(nth).excludes(arena.elo(nth) - arena.elo(0)));
    }
  }
  measures.neighbour_error = std::sqrt(measures.neighbour_error);
  return measures;
}

Share overall_coverage(int agents, std::uint64_t budget, int trials) {
  Dice dice(4);
  Share covered;
  for (int trial = 0; trial < trials; ++trial) {
    Arena arena(
        {field_of(agents, 600, dice), field_of(agents, 600, dice), field_of(agents, 600, dice)},
        dice);
    arena.play_contest(Goal::ratings, budget);
    const Overall overall = *arena.report().overall;
    for (const auto& [agent, elo] : overall.ratings) {
      if (agent != 0) covered.add(!elo.excludes(arena.elo(agent) - arena.elo(0)));
    }
  }
  return covered;
}

BestMeasures BestStudy::adaptive(bool with_reports) const {
  Dice worlds(2), dice(3);
  BestMeasures measures;
  for (int trial = 0; trial < trials; ++trial) {
    Arena arena(hill_of(*this, worlds), dice, has_opponent ? 1 : 0);
    arena.play_contest(Goal::best, budget);
    judge(*arena.winner(), arena, trials, measures);
    if (!with_reports) continue;
    const Overall overall = *arena.report().overall;
    const Winner& winner = overall.winners.at(0);
    const double gain = arena.elo(*arena.winner()) - arena.elo(winner.yardsticks.at(0));
    measures.gains_covered.add(winner.agent == arena.winner() && !winner.gain.excludes(gain));
    for (const auto& [agent, elo] : overall.ratings) {
      if (agent != overall.anchor)
        measures.ratings_covered.add(!elo.excludes(arena.elo(agent) - arena.elo(overall.anchor)));
    }
  }
  return measures;
}

/// A gauntlet or a round robin, whose winner has the most points.
BestMeasures BestStudy::even() const {
  Dice worlds(2), dice(3);
  BestMeasures measures;
  const int entrants = side * side;
  for (int trial = 0; trial < trials; ++trial) {
    Arena arena(hill_of(*this, worlds), dice, has_opponent ? 1 : 0);
    if (!has_opponent) arena.play_round_robin((budget - 1) / (4 * entrants * (entrants - 1)) + 1);
    for (int nth = 0; nth < 4 * entrants && has_opponent; ++nth)
      arena.play({nth % 4, {nth / 4, entrants}, budget / 8 / entrants});
    std::vector<double> points(entrants + 1);
    for (const auto& [key, blocks] : arena.scores) {
      for (std::size_t at = 0; const float score : blocks.at(0)) points[key[1 + at++ % 2]] += score;
    }
    points.pop_back();
    judge(static_cast<int>(std::ranges::max_element(points) - points.begin()), arena, trials,
          measures);
  }
  return measures;
}

}  // namespace plyscale::analysis::testing
