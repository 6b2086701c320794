#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "analysis/scaling/scaling.hpp"

namespace plyscale::analysis {
namespace {

/// The agent against which the rest are best known.
int hub_among(const std::vector<int>& agents, const RandomEffectsModel& model) {
  // The sum of the variances of its leads, less a part that is the same for every candidate.
  const auto variance_around = [&](int candidate) {
    double sum = 0;
    for (const int other : agents) {
      sum += model.covariance(candidate, candidate) - 2 * model.covariance(candidate, other);
    }
    return sum;
  };
  return std::ranges::min(agents, {}, variance_around);
}

/// The anchor if it is among the agents, and else their hub.
int baseline_among(const std::vector<int>& agents, const RandomEffectsModel& model) {
  const int anchor = model.fit().groups()[model.group_of(agents.front())].front();
  return std::ranges::count(agents, anchor) > 0 ? anchor : hub_among(agents, model);
}

/// The anchor, unless it is so far from the rest that it would more than double their intervals.
Panel panel_of_group(const std::vector<int>& group, const RandomEffectsModel& model) {
  const auto against = [&](int baseline) {
    Panel panel{.baseline = baseline};
    for (const int agent : group) panel.elo[agent] = model.lead(agent, baseline);
    return panel;
  };
  const auto usual_width = [](const Panel& panel) {
    std::vector<double> widths;
    widths.reserve(panel.elo.size());
    for (const auto& [agent, elo] : panel.elo)
      widths.push_back(elo.bounded() ? *elo.high - *elo.low : HUGE_VAL);
    std::ranges::sort(widths);
    return widths[widths.size() / 2];
  };
  Panel anchored = against(group.front()), centred = against(hub_among(group, model));
  return usual_width(anchored) > 2 * usual_width(centred) ? centred : anchored;
}

/// A panel for each set of rows of `families`.
template <class Key>
std::vector<Panel> panels_of(const std::map<Key, std::vector<std::size_t>>& sets,
                             const std::vector<Family>& families, const RandomEffectsModel& model) {
  std::vector<Panel> panels;
  for (const auto& [key, rows] : sets) {
    std::vector<int> agents;
    for (const std::size_t row : rows) {
      for (const Member& member : families[row].members) agents.push_back(member.agent);
    }
    Panel& panel = panels.emplace_back(Panel{rows, baseline_among(agents, model)});
    for (const int agent : agents) panel.elo[agent] = model.lead(agent, panel.baseline);
  }
  return panels;
}

}  // namespace

void add_panels(Scaling& scaling, const RandomEffectsModel& model) {
  std::map<std::tuple<std::size_t, std::string, Scale>, std::vector<std::size_t>> alike;
  std::map<std::size_t, std::vector<std::size_t>> budgets;
  for (std::size_t row = 0; row < scaling.families.size(); ++row) {
    const Family& family = scaling.families[row];
    alike[{family.group, family.parameter, family.scale}].push_back(row);
    if (family.is_budget) budgets[family.group].push_back(row);
  }
  scaling.parameter_panels = panels_of(alike, scaling.families, model);
  scaling.time_panels = panels_of(budgets, scaling.families, model);
  for (const std::vector<int>& group : model.fit().groups())
    scaling.group_panels.push_back(panel_of_group(group, model));
}

}  // namespace plyscale::analysis
