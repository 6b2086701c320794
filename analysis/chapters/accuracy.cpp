// Strength without an opponent: moves graded by the solver, or by a reference agent.
#include <algorithm>

#include <fmt/format.h>

#include "analysis/chapters/chapters.hpp"

namespace plyscale::analysis {
namespace {

Cell rate_cell(const Rate& rate) { return estimate_cell(rate.estimate(), percent); }

std::string accuracy_sentence(const Subject& subject, const Accuracy& accuracy) {
  const auto share = [](const AgentAccuracy& entry) {
    return entry.overall.all().estimate().value.value_or(1);
  };
  const AgentAccuracy& best = *std::ranges::min_element(accuracy.agents, {}, share);
  const std::string deed = accuracy.reference ? fmt::format("picks a move that {} rates best",
                                                            subject.label(*accuracy.reference))
                                              : "throws away a win or a draw";
  return fmt::format("{} {}{} in {} of {}.", subject.label(best.agent),
                     accuracy.agents.size() > 1 ? "has the fewest mistakes: it " : "", deed,
                     spelled(accuracy.headline(best.overall), percent),
                     counted(best.overall.all().chances, "position", "positions"));
}

Table overall_table(const Subject& subject, const Accuracy& accuracy) {
  Table table{.name = "accuracy",
              .title = accuracy_title(subject, accuracy),
              .note = accuracy.reference
                          ? ""
                          : "Each share is of the positions that had that to throw away.",
              .columns = {{"Agent"},
                          {"Positions", Column::number},
                          {accuracy.reference ? "Agreement" : "Either", Column::estimate},
                          {"Wins", Column::estimate},
                          {"Draws", Column::estimate},
                          {"Time/move", Column::number, Column::in_files}}};
  for (const auto& [agent, overall, by_phase, effort] : accuracy.agents) {
    table.rows.push_back({text_cell(subject.label(agent)), count_cell(overall.positions),
                          estimate_cell(accuracy.headline(overall), percent),
                          accuracy.reference ? Cell{} : rate_cell(overall.wins_thrown),
                          rate_cell(overall.draws_thrown),
                          number_cell(effort.seconds_per_move(), duration)});
  }
  return table;
}

Table phase_table(const Subject& subject, const Accuracy& accuracy) {
  Table table{
      .name = "accuracy-by-phase",
      .title = accuracy_title(subject, accuracy) + ", by phase",
      .note = accuracy.reference
                  ? ""
                  : "The phases are thirds of the part of the game that can be solved quickly.",
      .columns = {{"Agent"},
                  {"Early", Column::estimate},
                  {"Middle", Column::estimate},
                  {"Late", Column::estimate}}};
  for (const AgentAccuracy& entry : accuracy.agents) {
    auto& row = table.rows.emplace_back(1, text_cell(subject.label(entry.agent)));
    for (const Mistakes& phase : entry.by_phase)
      row.push_back(estimate_cell(accuracy.headline(phase), percent));
  }
  return table;
}

}  // namespace

std::string accuracy_title(const Subject& subject, const Accuracy& accuracy) {
  return accuracy.reference ? "Agreement with " + subject.label(*accuracy.reference)
                            : "Wins and draws thrown away";
}

void describe_accuracy(const Subject& subject, Chapter& chapter) {
  for (const Accuracy& accuracy : subject.report.accuracies) {
    chapter.findings.push_back(accuracy_sentence(subject, accuracy));
    chapter.add(overall_table(subject, accuracy));
    chapter.add(phase_table(subject, accuracy));
  }
}

}  // namespace plyscale::analysis
