#include "analysis/pairings/summary.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "analysis/math/clustered_mean.hpp"
#include "analysis/tally/openings.hpp"

namespace plyscale::analysis {
namespace {

int quarters_of(const OpeningResult& result) {
  return (static_cast<int>(result.pair_score() * 8) + 1) / 2;
}

/// Applies the rule at each checkpoint of the complete prefix, as the scheduler did.
Stop replay(const Pairing& rule, const PairingTally& tally) {
  const bool reversed = rule.a != tally.agents[0];
  Stop stop{.rule = rule};
  Pentanomial prefix{};
  std::uint64_t checkpoint = next_checkpoint(rule, 0);
  for_each_index(tally, [&](const OpeningResult& pair) {
    if (stop.verdict != Verdict::undecided || pair.opening != stop.pairs) return;
    ++prefix[reversed ? 4 - quarters_of(pair) : quarters_of(pair)];
    if (++stop.pairs < checkpoint) return;
    stop.verdict = verdict(rule, prefix);
    checkpoint = next_checkpoint(rule, stop.pairs);
  });
  if (rule.sprt && stop.pairs > 0) stop.llr = log_likelihood_ratio(*rule.sprt, prefix);
  return stop;
}

/// Everything that is a plain sum over the stored matches.
PairingReport counts_of(const PairingTally& tally, int seats) {
  PairingReport report{.a = tally.agents[0],
                       .b = tally.agents[1],
                       .distinct = tally.distinct,
                       .forfeits = tally.forfeits,
                       .effort = tally.effort};
  report.by_seat.resize(report.self_play() ? 1 : seats);
  for (const SeatingTally& seating : tally.seatings) {
    const Record of_a = seating.side == 0 ? seating.record : seating.record.reversed();
    report.record += of_a;
    if (seating.side == 0) {
      report.by_seat[seating.seat] = of_a;
    } else if (seats == 2) {
      report.by_seat[1] = of_a;
    }
  }
  report.distinct.games = std::min(report.distinct.games, report.matches());
  report.mean_plies = if_finite(tally.plies / static_cast<double>(report.matches()));
  report.repeats_itself =
      report.matches() > 0 && std::ranges::none_of(tally.seatings, &SeatingTally::varied);
  return report;
}

/// Counts a pairing's pairs, and an opening that only ever repeats its games once.
class PairCounter {
 public:
  void add(const OpeningResult& result) {
    const std::uint64_t repeats = result.varied ? 0 : result.passes - 1;
    counts_[quarters_of(result)] += result.passes;
    repeats_[quarters_of(result)] += repeats;
    has_means_ = has_means_ || (result.varied && result.passes > 1);
  }

  Pentanomial finish(const PairingTally& tally) && {
    if (has_means_) {
      // The mean of a line's pairs does not say what each scored.
      counts_ = {};
      for_each_index(tally, [&](const OpeningResult& pair) { ++counts_[quarters_of(pair)]; });
    }
    for (int quarters = 0; quarters <= 4; ++quarters) counts_[quarters] -= repeats_[quarters];
    return counts_;
  }

 private:
  bool has_means_ = false;
  Pentanomial counts_{}, repeats_{};
};

/// Means over several pairings, which share their openings.
struct Pools {
  ClusteredMean first_seat;
  std::map<int, ClusteredMean> scores;  ///< By agent, unless the game has two seats.
};

PairingReport report_of(const PairingTally& tally, const Setting& setting, Pools& pools) {
  PairingReport report = counts_of(tally, setting.seats);
  const bool is_duel = setting.seats == 2 && !report.self_play();
  const double matches_at_seat_0 = report.self_play() ? 1 : 2;
  // Self-play says nothing of strength, unless the agent plays alone.
  const bool has_scores = setting.seats == 1 || (setting.seats > 2 && !report.self_play());

  Moments of_a, of_b, first_seat;
  double focal_of_a = 0;
  PairCounter pairs;
  for_each_opening(tally, setting.book_lines, [&](const OpeningResult& result) {
    report.complete_indexes += result.passes;
    of_a.add(is_duel ? result.pair_score() : result.focal[0]);
    focal_of_a += result.focal[0];
    of_b.add(result.focal[1]);
    first_seat.add(result.first_seat);
    pools.first_seat.add(cluster_of(result), result.first_seat, matches_at_seat_0);
    pairs.add(result);
    if (!has_scores) return;
    pools.scores[report.a].add(cluster_of(result), result.focal[0]);
    if (!report.self_play()) pools.scores[report.b].add(cluster_of(result), result.focal[1]);
  });

  report.unpaired = report.matches() - report.complete_indexes * tally.planned_seatings;
  report.sample = of_a.sample();
  report.focal_scores = {focal_of_a / std::max(report.sample.count, 1.0), of_b.sample().mean};
  report.score = mean_score(report.sample);
  report.first_seat_score = mean_score(first_seat.sample());
  if (setting.seats == 2) {
    report.score_of_b = subtracted_from(1, report.score);
  } else if (!report.self_play()) {
    report.score_of_b = mean_score(of_b.sample());
  }
  if (is_duel) {
    report.duel = Duel{.pentanomial = std::move(pairs).finish(tally),
                       .elo = transformed(report.score, elo_of_score),
                       .los = likelihood_of_superiority(report.sample),
                       .normal = normal_approximation(report.sample)};
  }
  return report;
}

void apply_plan(const Tables& tables, int setting, const SettingTally& tally,
                std::vector<PairingReport>& pairings) {
  for (const Pairing& planned : tables.plan) {
    if (planned.setting != setting) continue;
    const std::size_t row = tally.row_of(planned.a, planned.b);
    PairingReport& report = pairings[row];
    report.target = std::max(report.target, planned.target);
    if (report.duel && (planned.precision || planned.sprt)) {
      Stop& stop = report.duel->stops.emplace_back(replay(planned, tally.pairings()[row]));
      stop.is_void = stop.verdict != Verdict::undecided &&
                     static_cast<double>(stop.pairs) > report.sample.count;
    }
  }
}

std::vector<AgentReport> agents_of(const std::vector<PairingReport>& pairings, const Pools& pools) {
  std::map<int, AgentReport> by_row;
  std::map<int, double> openings;
  for (const PairingReport& pairing : pairings) {
    if (pairing.matches() == 0) continue;
    by_row[pairing.a].matches += pairing.matches();
    if (!pairing.self_play()) by_row[pairing.b].matches += pairing.matches();
    for (const int side : {0, 1}) {
      const int agent = side == 0 ? pairing.a : pairing.b;
      by_row[agent].effort += pairing.effort[side];
      openings[agent] = std::max(openings[agent], pairing.sample.count);
    }
  }
  std::vector<AgentReport> agents;
  for (auto& [agent, report] : by_row) {
    report.agent = agent;
    if (const auto pool = pools.scores.find(agent); pool != pools.scores.end()) {
      report.score = mean_score(pool->second.sample(openings[agent]));
    }
    agents.push_back(report);
  }
  return agents;
}

}  // namespace

SettingReport summarise(const Tables& tables, int setting, const SettingTally& tally) {
  SettingReport report{
      .setting = tables.settings[setting], .strays = tally.strays(), .lengths = tally.lengths()};
  report.matches = std::reduce(report.lengths.begin(), report.lengths.end());

  Pools pools;
  double openings = 0;
  for (const PairingTally& pairing : tally.pairings()) {
    report.pairings.push_back(report_of(pairing, report.setting, pools));
    openings = std::max(openings, report.pairings.back().sample.count);
  }
  apply_plan(tables, setting, tally, report.pairings);
  report.agents = agents_of(report.pairings, pools);
  report.first_seat_score = report.pairings.size() == 1
                                ? report.pairings[0].first_seat_score
                                : mean_score(pools.first_seat.sample(openings));
  return report;
}

}  // namespace plyscale::analysis
