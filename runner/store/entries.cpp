#include "runner/store/entries.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "engine/base/error.hpp"

namespace plyscale {
namespace {

AdaptiveExperiment experiment_of(const Tables& tables, const std::vector<const EntryRow*>& rows) {
  const EntryRow& any = *rows.front();
  analysis::Field field{any.goal == "best" ? analysis::Goal::best : analysis::Goal::ratings,
                        any.budget, any.precision};
  std::map<decltype(tables.games.front().setting()), int> settings;
  std::map<std::pair<bool, std::string_view>, const EntryRow*> agents;
  std::map<std::pair<int, int>, double> costs;
  for (const EntryRow* row : rows) {
    settings.emplace(tables.games[row->game].setting(), row->game);
    agents[{row->role == "opponent", tables.agents[row->agent].spec}] = row;
    costs[{row->game, row->agent}] = row->cost;
  }
  for (const auto& [key, row] : agents) {
    if (row->role == "first") field.first_named = field.entrants;
    field.entrants += key.first ? 0 : 1;
    field.agents.push_back(row->agent);
  }
  std::map<std::string_view, double> settings_by_game;
  for (const auto& [key, game] : settings) ++settings_by_game[tables.games[game].spec];
  bool is_sound = field.entrants >= 2;
  for (const auto& [key, game] : settings) {
    field.settings.push_back(game);
    field.weights.push_back(1 / settings_by_game[tables.games[game].spec] /
                            static_cast<double>(settings_by_game.size()));
    std::vector<double>& own = field.costs.emplace_back();
    for (const int agent : field.agents) own.push_back(costs[{game, agent}]);
    is_sound = is_sound && tables.games[game].seats == 2 && std::ranges::min(own) > 0;
  }
  if (!is_sound) throw BadInput("the stored entries of an adaptive experiment are incomplete");
  return {std::move(field), any.record != 0};
}

}  // namespace

std::vector<PlanRow> AdaptiveExperiment::stand_ins() const {
  const std::size_t entrants = field.entrants, opponents = field.agents.size() - entrants;
  std::vector<PlanRow> rows;
  for (const int setting : field.settings) {
    for (std::size_t nth = 0; nth < std::max(entrants, opponents); ++nth) {
      const std::size_t other = opponents > 0 ? entrants + nth % opponents : (nth + 1) % entrants;
      rows.push_back({setting, {field.agents[nth % entrants], field.agents[other]}});
    }
  }
  return rows;
}

std::vector<AdaptiveExperiment> adaptive_experiments(const Tables& tables,
                                                     std::span<const EntryRow> entries) {
  std::map<std::pair<int, int>, std::vector<const EntryRow*>> grouped;
  for (const EntryRow& row : entries) grouped[{row.run, row.experiment}].push_back(&row);
  std::vector<AdaptiveExperiment> experiments;
  experiments.reserve(grouped.size());
  for (const auto& [key, rows] : grouped) experiments.push_back(experiment_of(tables, rows));
  return experiments;
}

void add_stand_ins(Tables& tables) {
  if (tables.entries.empty()) return;
  std::set<std::array<std::int32_t, 3>> planned;
  for (const PlanRow& row : tables.plan) planned.insert(row.identity());
  for (const AdaptiveExperiment& experiment : adaptive_experiments(tables, tables.entries)) {
    for (const PlanRow& row : experiment.stand_ins()) {
      if (planned.insert(row.identity()).second) tables.plan.push_back(row);
    }
  }
}

}  // namespace plyscale
