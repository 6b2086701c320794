#include "runner/query/status.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <optional>
#include <set>

#include <fmt/format.h>

#include "runner/cluster/backlog.hpp"
#include "runner/store/courses.hpp"
#include "runner/store/plan.hpp"
#include "runner/store/segments.hpp"
#include "runner/store/store.hpp"
#include "runner/store/submissions.hpp"
#include "runner/system/host.hpp"
#include "runner/system/wording.hpp"

namespace plyscale {
namespace {

/// The runs that were playing at the time of the last commit: one, or the shards of an array.
struct LastRuns {
  std::set<int> rows;
  double start = std::numeric_limits<double>::max();
  double end = 0;
  int threads = 0;

  explicit LastRuns(const std::vector<RunRow>& runs) {
    const auto last = std::ranges::max_element(runs, {}, &RunRow::end);
    for (int row = 0; row < std::ssize(runs); ++row) {
      if (runs[row].end < last->start) continue;
      rows.insert(row);
      start = std::min(start, runs[row].start);
      end = std::max(end, runs[row].end);
      threads += runs[row].threads;
    }
  }
};

/// Work is the agents' own time. Its ratio to wall time takes in cores, widths and overhead alike.
struct Work {
  double seconds = 0;
  std::uint64_t matches = 0;
};

Work work_of(const Results& results, const LastRuns& runs) {
  Work work;
  for (const Results::Entry* entry : results.entries()) {
    for (const auto& [first, extent] : entry->second.extents) {
      if (runs.rows.contains(extent.run)) work.matches += extent.indexes.size();
    }
    for (const auto& [run, seconds] : entry->second.seconds) {
      if (runs.rows.contains(run)) work.seconds += seconds;
    }
  }
  return work;
}

std::optional<double> seconds_per_match(const Results& results, const PlanRow& pairing) {
  Work work;
  for (const SeatingKey& key : results.tables().seatings(pairing)) {
    const StoredSeating& stored = results.seating(key);
    work.matches += stored.matches;
    for (const auto& [run, seconds] : stored.seconds) work.seconds += seconds;
  }
  if (work.matches == 0) return std::nullopt;
  return work.seconds / static_cast<double>(work.matches);
}

/// Costly pairings are played first, so one that has not begun is taken to be like the cheapest
/// that has.
double seconds_of(const std::map<int, std::uint64_t>& missing, const std::vector<PlanRow>& plan,
                  const Results& results) {
  std::optional<double> cheapest;
  for (const PlanRow& pairing : plan) {
    if (const auto cost = seconds_per_match(results, pairing))
      cheapest = std::min(*cost, cheapest.value_or(*cost));
  }
  double seconds = 0;
  for (const auto& [pairing, matches] : missing) {
    seconds += static_cast<double>(matches) *
               seconds_per_match(results, plan[pairing]).value_or(cheapest.value_or(0));
  }
  return seconds;
}

std::string state_of(const fs::path& file, bool is_complete) {
  if (Store::is_in_use(file)) return "running";
  const std::vector<std::string> ids = SubmissionFolders(file).last_job_ids();
  const bool is_merged = segments_of(file).empty();
  if (is_complete && is_merged) return "done";
  if (!ids.empty())
    return fmt::format("not running; unless Slurm job {} is still in the queue, submit again",
                       ids.back());
  return is_complete ? "played; `plyscale merge` or a run will fold its segments"
                     : "stopped; run the job again to go on";
}

/// `1 of 3 models; 40,000 games to go`, with their cost where the games so far show it.
std::string training_line(const std::vector<CheckpointRow>& wanted,
                          const std::vector<Course>& courses) {
  const auto trained =
      std::ranges::count_if(wanted, [](const CheckpointRow& row) { return !row.model.empty(); });
  std::string text =
      fmt::format("{} of {}", grouped(trained), counted(wanted.size(), "model", "models"));
  if (courses.empty()) return text;
  text += fmt::format("; {} to go", counted(games_left_in(courses), "game", "games"));
  double seconds = 0;
  for (const Course& course : courses) {
    if (course.first_game() == 0) return text;
    seconds += course.start->row.seconds * static_cast<double>(course.games_left()) /
               static_cast<double>(course.first_game());
  }
  return text + fmt::format(", or about {} on one core", show_duration(seconds));
}

/// The shard that all its runs played, if the file is one shard's own.
Shard shard_of(const fs::path& file, const std::vector<RunRow>& runs) {
  const bool is_own =
      fs::exists(file) && !runs.empty() &&
      std::ranges::count(runs, runs.front().shard, &RunRow::shard) == std::ssize(runs);
  return is_own ? Shard::parse(runs.front().shard) : Shard{};
}

}  // namespace

std::string Status::text() const {
  std::string text;
  for (const auto& [heading, line] : lines) text += fmt::format("{:<11}{}\n", heading, line);
  return text;
}

Status status_of(const fs::path& file, const Notices& notices) {
  if (!holds_results(file) && !SubmissionFolders(file).last_job_ids().empty()) {
    return {{{"state", state_of(file, false)}, {"matches", "0 so far"}}};
  }
  Results results = open_results(file, notices);
  Tables tables = results.tables();
  tables.plan = current_plan(results);
  tables.entries = current_entries(results.tables());
  add_stand_ins(tables);
  const Shard shard = shard_of(file, tables.runs);
  const Backlog backlog(tables, results, results.add(Tables{tables.games, tables.agents}), shard,
                        no_pulse);
  const std::map<int, std::uint64_t> missing = backlog.most_missing();
  std::uint64_t left = 0;
  for (const auto& [pairing, matches] : missing) left += matches;

  const std::string_view bound = backlog.holds_back() ? "at most " : "";
  const std::uint64_t total = results.matches() + left;
  Status status{.percent = total == 0 ? 100 : static_cast<int>(100 * results.matches() / total)};
  auto& lines = status.lines;
  const std::vector<CheckpointRow> checkpoints = current_checkpoints(tables);
  const std::vector<Course> courses = courses_for(checkpoints, results);
  lines.emplace_back("state", state_of(file, left == 0 && courses.empty()));
  if (!checkpoints.empty()) lines.emplace_back("training", training_line(checkpoints, courses));
  if (!checkpoints.empty() && total == 0) return status;
  lines.emplace_back("matches", fmt::format("{} of {}{} ({}%)", grouped(results.matches()), bound,
                                            grouped(total), status.percent));
  lines.emplace_back("pairings", tables.entries.empty()
                                     ? fmt::format("{} of {} complete",
                                                   grouped(tables.plan.size() - missing.size()),
                                                   grouped(tables.plan.size()))
                                     : "chosen adaptively");
  if (shard.count > 1) lines.emplace_back("shard", shard.text());

  const LastRuns runs(tables.runs);
  const Work work = work_of(results, runs);
  const double elapsed = runs.end - runs.start;
  if (work.seconds <= 0 || elapsed <= 0) return status;
  lines.emplace_back("rate", fmt::format("{} matches/s on {}; last commit {} ago",
                                         show_amount(static_cast<double>(work.matches) / elapsed),
                                         counted(runs.threads, "core", "cores"),
                                         show_duration(std::max(unix_time() - runs.end, 0.0))));
  if (left > 0) {
    const double seconds = seconds_of(missing, tables.plan, results) * elapsed / work.seconds;
    lines.emplace_back("time left",
                       fmt::format("{}about {} on those cores{}", bound, show_duration(seconds),
                                   courses.empty() ? "" : ", besides the training"));
  }
  return status;
}

}  // namespace plyscale
