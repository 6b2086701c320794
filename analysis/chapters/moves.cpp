// Single moves: how a larger budget changes them, and their time and value over a game.
#include <fmt/format.h>

#include "analysis/chapters/chapters.hpp"

namespace plyscale::analysis {
namespace {

std::string changes_finding(const Family& family, const MoveChanges& changes) {
  const auto told = [](const MoveChanges::Step& step) {
    return fmt::format("from {} to {} changes {}", exact(step.from), exact(step.to),
                       spelled(step.share, percent));
  };
  const std::string first = fmt::format("In {} from these matches, the step of {} {} of the moves.",
                                        counted(changes.positions, "position", "positions"),
                                        family.name, told(changes.steps.front()));
  return changes.steps.size() == 1 ? first
                                   : fmt::format("{} That {}.", first, told(changes.steps.back()));
}

ReportTable changes_table(const SettingReport& report) {
  ReportTable table{.name = "changes",
                    .title = "Moves that a larger budget changes",
                    .note = "Both agents had the same seed.",
                    .columns = {{"Family"},
                                {"From", Column::number},
                                {"To", Column::number},
                                {"Changed", Column::estimate}}};
  for (const MoveChanges& changes : report.changes) {
    for (const MoveChanges::Step& step : changes.steps) {
      table.rows.push_back({text_cell(report.scaling.families[changes.family].name),
                            number_cell(step.from, exact), number_cell(step.to, exact),
                            estimate_cell(step.share, percent)});
    }
  }
  return table;
}

ReportTable plies_table(const Subject& subject) {
  ReportTable table{.name = "plies",
                    .title = "Recorded moves by ply",
                    .note = "Plain means. Value leaves out the moves with a proven result.",
                    .columns = {{"Agent"},
                                {"First ply", Column::number},
                                {"Last ply", Column::number},
                                {"Moves", Column::number},
                                {"Time/move", Column::number},
                                {"Value", Column::number},
                                {"Proven", Column::number}}};
  for (const auto& [agent, stages] : subject.report.ply_profiles) {
    for (const Stage& stage : stages) {
      table.rows.push_back({text_cell(subject.label(agent)), count_cell(stage.first_ply),
                            count_cell(stage.last_ply), count_cell(stage.moves),
                            number_cell(stage.seconds, duration), number_cell(stage.value, rounded),
                            number_cell(stage.decided, percent)});
    }
  }
  return table;
}

}  // namespace

void describe_moves(const Subject& subject, Chapter& chapter) {
  const SettingReport& report = subject.report;
  for (const MoveChanges& changes : report.changes)
    chapter.findings.push_back(changes_finding(report.scaling.families[changes.family], changes));
  chapter.add(changes_table(report));
  chapter.add(plies_table(subject));
}

}  // namespace plyscale::analysis
