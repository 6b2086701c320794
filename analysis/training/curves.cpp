#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "analysis/ratings/model.hpp"
#include "analysis/scaling/sweeps.hpp"
#include "analysis/spec.hpp"
#include "analysis/training/over_seeds.hpp"
#include "analysis/training/training.hpp"

namespace plyscale::analysis {
namespace {

using AgentsByGames = std::map<double, int>;

double core_seconds_of(const Agent& agent, const std::vector<Checkpoint>& checkpoints) {
  const auto found = std::ranges::find(checkpoints, agent.learner, &Checkpoint::learner);
  return found == checkpoints.end() ? 0 : found->core_seconds;
}

/// The checkpoints that all seeds have. If those make no curve, then the checkpoints of the seed
/// that has most, in every seed that has them all.
void add_points(const std::map<double, AgentsByGames>& by_seed, LearningCurve& curve) {
  const AgentsByGames& fullest = std::ranges::max_element(by_seed, {}, [](const auto& seed) {
                                   return seed.second.size();
                                 })->second;
  AgentsByGames shared = fullest;
  for (const auto& seed : by_seed)
    std::erase_if(shared, [&](const auto& point) { return !seed.second.contains(point.first); });
  for (const auto& [games, agent] : shared.size() > 1 ? shared : fullest)
    curve.points.push_back({games});
  for (const auto& [seed, agents] : by_seed) {
    curve.agents_left_out += agents.size();
    const auto has = [&, &own = agents](const auto& point) { return own.contains(point.games); };
    if (!std::ranges::all_of(curve.points, has)) continue;
    curve.seeds.push_back(seed);
    curve.agents_left_out -= curve.points.size();
    for (LearningCurve::Point& point : curve.points) point.agents.push_back(agents.at(point.games));
  }
}

void measure(LearningCurve& curve, int anchor, const RandomEffectsModel& model) {
  // `weights` go by point, and the anchor takes what they leave.
  const auto estimate = [&](const std::vector<double>& weights) {
    std::vector<Contrast> by_seed(curve.seeds.size());
    for (std::size_t seed = 0; seed < by_seed.size(); ++seed) {
      for (std::size_t nth = 0; nth < weights.size(); ++nth) {
        by_seed[seed][curve.points[nth].agents[seed]] += weights[nth];
        by_seed[seed][anchor] -= weights[nth];
      }
    }
    return mean_over_seeds(by_seed, model);
  };
  const std::size_t count = curve.points.size();
  std::vector<double> decades(count);
  double mean = 0, squares = 0;
  for (std::size_t nth = 0; nth < count; ++nth) {
    std::vector<double> alone(count);
    alone[nth] = 1;
    curve.points[nth].elo = estimate(alone);
    mean += (decades[nth] = std::log10(curve.points[nth].games)) / static_cast<double>(count);
  }
  if (count < 2) return;
  for (double& decade : decades) squares += std::pow(decade -= mean, 2);
  for (double& decade : decades) decade /= squares;
  curve.per_tenfold = estimate(decades);
  std::vector<double> ends(count);
  ends.front() = -1;
  ends.back() = 1;
  curve.gain = estimate(ends);
}

}  // namespace

std::vector<Checkpoint> checkpoints_of(const SettingReport& report, const Tables& tables) {
  std::set<std::string> used;
  for (const auto& [agent, timing] : report.timings) used.insert(tables.agents[agent].learner);
  std::vector<Checkpoint> found = tables.checkpoints;
  std::erase_if(found, [&](const Checkpoint& checkpoint) {
    return checkpoint.game != report.setting.game.text || !used.contains(checkpoint.learner);
  });
  return found;
}

std::vector<LearningCurve> curves_of(const SettingReport& report, const std::vector<Agent>& agents,
                                     const RandomEffectsModel& model) {
  std::map<std::pair<std::string, std::size_t>, std::size_t> rows;
  std::vector<LearningCurve> curves;
  std::vector<std::map<double, AgentsByGames>> members;  // By curve and seed.
  for (const int agent : rated_agents(report)) {
    const Spec& spec = agents[agent].spec;
    if (agents[agent].learner.empty()) continue;
    const LearningCurve curve{pattern_of(spec, {games_key}, seed_key), model.group_of(agent)};
    const auto [row, is_new] = rows.try_emplace({curve.name, curve.group}, curves.size());
    if (is_new) curves.push_back(curve);
    members.resize(curves.size());
    members[row->second][number_of(spec, seed_key).value_or(0)]
           [number_of(spec, games_key).value_or(1)] = agent;
  }
  for (std::size_t row = 0; row < curves.size(); ++row) {
    LearningCurve& curve = curves[row];
    add_points(members[row], curve);
    measure(curve, report.ratings.groups[curve.group].front(), model);
    const auto seeds = static_cast<double>(curve.seeds.size());
    for (LearningCurve::Point& point : curve.points) {
      bool is_known = true;
      for (const int agent : point.agents) {
        const double seconds = core_seconds_of(agents[agent], report.training.checkpoints);
        is_known = is_known && seconds > 0;
        point.core_seconds = is_known ? point.core_seconds + seconds / seeds : 0;
        point.seconds_per_move += report.agent(agent).effort.seconds_per_move().value_or(0) / seeds;
      }
    }
  }
  std::erase_if(curves, [](const LearningCurve& curve) {
    return curve.points.size() * curve.seeds.size() < 2;
  });
  return curves;
}

void set_aside_trained_families(SettingReport& report, const std::vector<Agent>& agents) {
  std::set<std::pair<int, std::string>> traded;
  for (const TradeOff& trade_off : report.training.trade_offs) {
    for (const std::size_t row : trade_off.curves) {
      for (const LearningCurve::Point& point : report.training.curves[row].points) {
        for (const int agent : point.agents) traded.emplace(agent, trade_off.parameter);
      }
    }
  }
  std::vector<Family> kept;
  for (Family& family : report.scaling.families) {
    const int agent = family.members.front().agent;
    const bool is_trained = !agents[agent].learner.empty();
    if (is_trained && family.parameter == seed_key) continue;
    const bool is_told =
        is_trained && (family.parameter == games_key || traded.contains({agent, family.parameter}));
    (is_told ? report.scaling.trained_families : kept).push_back(std::move(family));
  }
  report.scaling.families = std::move(kept);
}

}  // namespace plyscale::analysis
