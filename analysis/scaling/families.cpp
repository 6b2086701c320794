#include <algorithm>
#include <cmath>

#include "analysis/math/regression.hpp"
#include "analysis/scaling/scaling.hpp"
#include "analysis/scaling/sweeps.hpp"

namespace plyscale::analysis {
namespace {

using Term = RatingModel::Term;

double distance(const Family& family, const Member& from, const Member& to) {
  return position_on(family.scale, to.x) - position_on(family.scale, from.x);
}

Step step_between(const Family& family, const Member& from, const Member& to,
                  const RatingModel& model) {
  const Estimate gain = model.lead(to.agent, from.agent);
  const double units = distance(family, from, to);
  return {from.x, to.x, gain, transformed(gain, [units](double elo) { return elo / units; })};
}

/// The least-squares slope of the ratings against `position(member)`, where that is finite.
template <class Position>
Estimate slope_against(const Family& family, const RatingModel& model, Position position) {
  std::vector<double> x;
  std::vector<Term> terms;
  for (const Member& member : family.members) {
    if (!std::isfinite(position(member))) continue;
    x.push_back(position(member));
    terms.push_back({member.agent});
  }
  const std::vector<double> weights = slope_weights(x);
  if (weights.empty()) return {};
  for (std::size_t i = 0; i < terms.size(); ++i) terms[i].weight = weights[i];
  return model.contrast(terms);
}

Estimate branching_of(const Family& family) {
  std::vector<double> depths, log_nodes;
  for (const Member& member : family.members) {
    const double nodes = member.effort.nodes_per_move().value_or(0);
    if (nodes <= 0) continue;
    depths.push_back(member.x);
    log_nodes.push_back(std::log(nodes));
  }
  return transformed(slope_from_scatter(depths, log_nodes), [](double x) { return std::exp(x); });
}

/// Comparing two chords assumes no curve. Depths of unlike parity would show the odd-even effect
/// instead, so only those like the deepest count.
Estimate bend_of(const Family& family, const RatingModel& model) {
  std::vector<Member> members = family.members;
  if (family.parameter == "depth") {
    std::erase_if(
        members, [&](const Member& m) { return std::fmod(family.members.back().x - m.x, 2) != 0; });
  }
  if (members.size() < 3) return {};
  const Member& first = members.front();
  const Member& middle = members[members.size() / 2];
  const Member& last = members.back();
  const double lower = 1 / distance(family, first, middle);
  const double upper = 1 / distance(family, middle, last);
  return model.contrast(
      std::vector<Term>{{first.agent, lower}, {middle.agent, -lower - upper}, {last.agent, upper}});
}

bool is_weaker(const Member& a, const Member& b) { return *a.elo.value < *b.elo.value; }

/// Each member is held against the best one before it. Any two could have come up, so all pairs
/// share the risk.
std::vector<Step> setbacks_of(const Family& family, const RatingModel& model) {
  const auto n = static_cast<double>(family.members.size());
  const double risk = default_risk / (n * (n - 1) / 2);
  std::vector<Step> setbacks;
  const Member* best = &family.members.front();
  for (const Member& member : family.members) {
    if (is_weaker(*best, member)) best = &member;
    if (model.lead(member.agent, best->agent, risk).below(0)) {
      setbacks.push_back(step_between(family, *best, member, model));
    }
  }
  return setbacks;
}

/// The truly best value is dropped only if one of its rivals seems better, so the risk is shared
/// among that many one-sided tests. Of two equal values either may be dropped, so they count as
/// two.
Peak peak_of(const Family& family, const RatingModel& model) {
  const Member& best = *std::ranges::max_element(family.members, is_weaker);
  const double tests = std::max(static_cast<double>(family.members.size() - 1), 2.0);
  const double risk = 2 * default_risk / tests;
  Peak peak{.best = best.x};
  for (const Member& member : family.members) {
    if (&member != &best && !model.lead(best.agent, member.agent, risk).above(0)) {
      peak.as_good.push_back(member.x);
    }
  }
  return peak;
}

void measure(Family& family, const RatingModel& model) {
  for (std::size_t i = 1; i < family.members.size(); ++i) {
    family.steps.push_back(step_between(family, family.members[i - 1], family.members[i], model));
  }
  family.slope = slope_against(
      family, model, [&](const Member& member) { return position_on(family.scale, member.x); });
  family.bend = bend_of(family, model);
  family.shape = shape_of(family, model);
  family.setbacks = setbacks_of(family, model);
  if (family.parameter == "depth") family.branching = branching_of(family);

  family.is_budget = is_budget(family.parameter);
  if (!family.is_budget && family.parameter != "threads") {
    family.peak = peak_of(family, model);
    // An outside program's own budget shows itself by costing time and buying strength.
    const auto seconds = [](const Member& m) { return m.effort.seconds_per_move().value_or(0); };
    family.is_budget = family.slope.above(0) && family.setbacks.empty() &&
                       seconds(family.members.back()) > 2 * seconds(family.members.front());
  }
  if (family.is_budget) {
    family.slope_in_time = slope_against(family, model, [](const Member& member) {
      return std::log2(member.effort.seconds_per_move().value_or(0));
    });
  }
}

}  // namespace

std::vector<Family> families_of(const SettingReport& report, const std::vector<Agent>& agents,
                                const RatingModel& model) {
  const std::vector<int> rated = rated_agents(report);
  std::vector<SweepCandidate> candidates;
  candidates.reserve(rated.size());
  for (const int agent : rated) {
    candidates.push_back({&agents[agent].spec, std::to_string(model.group_of(agent))});
  }
  std::vector<Family> families;
  for (const Sweep& sweep : find_sweeps(candidates)) {
    Family family{.name = sweep.name, .parameter = sweep.parameter, .scale = sweep.scale};
    for (const auto& [x, candidate] : sweep.values) {
      const int agent = rated[candidate];
      family.group = model.group_of(agent);
      family.members.push_back({agent, x, model.rating(agent), report.agent(agent).effort});
    }
    measure(family, model);
    families.push_back(std::move(family));
  }
  return families;
}

}  // namespace plyscale::analysis
