#include "runner/store/plan.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace plyscale {
namespace {

/// By job name, the last run that has a row in the plan.
std::map<std::string_view, int> latest_runs(const Tables& tables) {
  std::map<std::string_view, int> latest;
  for (const PlanRow& row : tables.plan) {
    int& run = latest.try_emplace(tables.runs[row.run].name, row.run).first->second;
    if (tables.runs[row.run].start > tables.runs[run].start) run = row.run;
  }
  return latest;
}

}  // namespace

std::vector<PlanRow> current_plan(const Results& results) {
  const Tables& tables = results.tables();
  const auto latest = latest_runs(tables);
  std::vector<PlanRow> plan;
  for (PlanRow row : tables.plan) {
    if (row.run != latest.at(tables.runs[row.run].name)) {
      const std::vector<SeatingKey> keys = tables.seatings(row);
      for (const SeatingKey& key : keys) {
        const auto gaps = results.seating(key).indexes.gaps({0, row.target / keys.size()});
        if (!gaps.empty()) row.target = gaps.front().begin * keys.size();
      }
      row.least = std::min(row.least, row.target);
    }
    if (row.target > 0) plan.push_back(std::move(row));
  }
  return plan;
}

std::vector<CheckpointRow> current_checkpoints(const Tables& tables) {
  std::map<std::string_view, double> latest;
  for (const RunRow& run : tables.runs) latest[run.name] = std::max(latest[run.name], run.start);
  std::vector<CheckpointRow> rows = tables.checkpoints;
  std::erase_if(rows, [&](const CheckpointRow& row) {
    return tables.runs[row.run].start < latest[tables.runs[row.run].name];
  });
  return rows;
}

bool is_planned(const Tables& tables, std::string_view job, std::vector<PlanRow> plan) {
  const auto latest = latest_runs(tables);
  const auto run = latest.find(job);
  if (run == latest.end()) return false;
  std::vector<PlanRow> stored = tables.plan;
  std::erase_if(stored, [&](const PlanRow& row) { return row.run != run->second; });
  for (PlanRow& row : plan) row.run = run->second;
  const auto pairing = [](const PlanRow& row) { return std::tie(row.game, row.agents); };
  std::ranges::sort(stored, {}, pairing);
  std::ranges::sort(plan, {}, pairing);
  return stored == plan;
}

}  // namespace plyscale
