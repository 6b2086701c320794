#include "runner/store/plan.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace plyscale {
namespace {

/// By job name, the last run that has a row in the plan or among the entries.
std::map<std::string_view, int> latest_runs(const Tables& tables) {
  std::map<std::string_view, int> latest;
  const auto add = [&](const auto& rows) {
    for (const auto& row : rows) {
      int& run = latest.try_emplace(tables.runs[row.run].name, row.run).first->second;
      if (tables.runs[row.run].start > tables.runs[run].start) run = row.run;
    }
  };
  add(tables.plan);
  add(tables.entries);
  return latest;
}

template <class Row>
bool are_rows_of(int run, std::vector<Row> stored, std::vector<Row> wanted) {
  std::erase_if(stored, [&](const Row& row) { return row.run != run; });
  for (Row& row : wanted) row.run = run;
  const auto order = [](const Row& row) {
    if constexpr (std::is_same_v<Row, PlanRow>) {
      return std::tie(row.game, row.agents);
    } else {
      return std::tie(row);
    }
  };
  std::ranges::sort(stored, {}, order);
  std::ranges::sort(wanted, {}, order);
  return stored == wanted;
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

std::vector<EntryRow> current_entries(const Tables& tables) {
  const auto latest = latest_runs(tables);
  std::vector<EntryRow> rows = tables.entries;
  std::erase_if(
      rows, [&](const EntryRow& row) { return row.run != latest.at(tables.runs[row.run].name); });
  return rows;
}

bool is_planned(const Tables& tables, std::string_view job, std::vector<PlanRow> plan,
                std::vector<EntryRow> entries) {
  const auto latest = latest_runs(tables);
  const auto run = latest.find(job);
  return run != latest.end() && are_rows_of(run->second, tables.plan, std::move(plan)) &&
         are_rows_of(run->second, tables.entries, std::move(entries));
}

}  // namespace plyscale
