#include "runner/cli/dry_run_text.hpp"

#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "runner/system/wording.hpp"

namespace plyscale {
namespace {

constexpr std::size_t most_listed = 20;

bool is_graded(const Tables& tables, const PlanRow& row) {
  return tables.games[row.game].kind() == TaskKind::graded_position;
}

/// How many of the tasks that are missing are graded positions.
std::uint64_t graded_in(const RunEstimate& estimate) {
  const Tables& tables = estimate.job.tables;
  std::uint64_t positions = 0;
  for (const PairingEstimate& line : estimate.pairings)
    positions += is_graded(tables, tables.plan[line.pairing]) ? line.matches : 0;
  return positions;
}

/// The rows that the tables have for graded positions are no further settings or pairings.
std::string size_of_plan(const Tables& tables) {
  const auto settings = std::ranges::count(tables.games, TaskKind::match, &GameRow::kind);
  const auto pairings = std::ranges::count_if(tables.plan, [&](const PlanRow& row) {
    return !is_graded(tables, row) && !row.is_stand_in();
  });
  return fmt::format("{}, {}{}", counted(settings, "setting", "settings"),
                     counted(tables.agents.size(), "agent", "agents"),
                     pairings == 0 ? "" : ", " + counted(pairings, "pairing", "pairings"));
}

std::string work_of(const RunEstimate& estimate) {
  const std::uint64_t graded = graded_in(estimate);
  std::string matches = show_matches(estimate.missing - graded);
  if (graded == 0) return matches;
  return (graded < estimate.missing ? matches + " and " : "") +
         counted(graded, "graded position", "graded positions");
}

std::string table_of(const RunEstimate& estimate) {
  const std::vector<PairingEstimate>& lines = estimate.pairings;
  const Tables& tables = estimate.job.tables;
  const std::uint64_t graded = graded_in(estimate);
  const char* const if_graded = graded < estimate.missing ? "tasks" : "positions";
  std::string text = fmt::format("\n{:>14}  {:>11}  {}\n", graded == 0 ? "matches" : if_graded,
                                 "core-hours", graded < estimate.missing ? "pairing" : "agent");
  for (const PairingEstimate& line : std::span(lines).first(std::min(lines.size(), most_listed))) {
    text += fmt::format("{:>14}  {:>10}{}  {}\n", grouped(line.matches),
                        show_amount(line.core_hours()), line.cost.extrapolated ? '*' : ' ',
                        tables.describe(tables.seatings(tables.plan[line.pairing]).front()));
  }
  if (lines.size() > most_listed)
    text += fmt::format("{:>29}and {} cheaper ones\n", "", grouped(lines.size() - most_listed));
  if (std::ranges::any_of(lines, [](const PairingEstimate& line) {
        return line.cost.extrapolated && !line.is_outside;
      })) {
    text +=
        "* Scaled from other pairings or smaller budgets, so it may be off by a factor of "
        "several.\n";
  }
  if (!tables.entries.empty())
    text += "Adaptive pairings are chosen during the run. Here an even share stands in for them.\n";
  if (std::ranges::any_of(lines, &PairingEstimate::is_outside)) {
    text +=
        "* No outside agent was started: their time is a guess, and their memory is left out.\n";
  }
  return text;
}

std::string training_table_of(const RunEstimate& estimate) {
  const std::vector<CourseEstimate>& lines = estimate.trainings;
  if (lines.empty()) return "";
  const Tables& tables = estimate.job.tables;
  std::string text = fmt::format("\n{:>14}  {:>11}  {}\n", "games", "core-hours", "training");
  for (const CourseEstimate& line : std::span(lines).first(std::min(lines.size(), most_listed))) {
    const Course& course = line.course;
    text += fmt::format("{:>14}  {:>10}{}  {}: {}, for {}\n", grouped(course.games_left()),
                        show_amount(line.core_seconds / 3600), line.is_scaled ? '*' : ' ',
                        tables.games[tables.row_of_game(course.game())].name(),
                        training_of(course.goal()),
                        counted(course.checkpoints.size(), "model", "models"));
  }
  if (lines.size() > most_listed)
    text += fmt::format("{:>29}and {} cheaper ones\n", "", grouped(lines.size() - most_listed));
  if (std::ranges::any_of(lines, &CourseEstimate::is_scaled))
    text += "* Scaled from earlier games. Later ones may be twice as long, as play improves.\n";
  text += "Models count at their full size below. Young ones compress to a small part of that.\n";
  return text;
}

std::string books_of(const RunEstimate& estimate) {
  const Job& job = estimate.job;
  std::string text;
  for (const auto& [setting, title, use, positions] : estimate.books) {
    text += fmt::format("{} in {}, seed {}: {}", job.book_files.at(setting), title,
                        job.tables.games[setting].seed, use.text());
    if (positions < use.lines)
      text += "; the book has " + counted(positions, "distinct position", "distinct positions");
    text += '\n';
  }
  if (estimate.other_books == 0) return text;
  return text + fmt::format("and {} with a book\n",
                            counted(estimate.other_books, "more setting", "more settings"));
}

std::string totals_of(const Resources& needs) {
  return fmt::format(
      "\ntime    about {} core-hours ({} on one core)\n"
      "memory  up to {} a rank and {} a core, and {} more on rank 0\n"
      "disk    about {} more, and up to {} in all until the run ends\n",
      show_amount(needs.core_hours), show_duration(3600 * needs.core_hours),
      show_bytes(needs.rank_bytes), show_bytes(needs.core_bytes), show_bytes(needs.rank_zero_bytes),
      show_bytes(needs.disk_bytes), show_bytes(needs.peak_disk_bytes));
}

}  // namespace

std::string text_of(const RunEstimate& estimate) {
  std::string text =
      fmt::format("{}: {}\n{}{} to play into {}, which holds {}\n", estimate.job.name,
                  size_of_plan(estimate.job.tables), estimate.may_stop_early ? "at most " : "",
                  work_of(estimate), estimate.file.string(), grouped(estimate.stored));
  text += books_of(estimate);
  if (estimate.pairings.empty() && estimate.trainings.empty()) return text;
  text += training_table_of(estimate);
  if (!estimate.pairings.empty()) text += table_of(estimate);
  return text + totals_of(estimate.resources);
}

}  // namespace plyscale
