#include <algorithm>

#include <fmt/format.h>

#include "analysis/chapters/chapters.hpp"
#include "analysis/spec.hpp"

namespace plyscale::analysis {
namespace {

std::string leader_sentence(const Subject& subject) {
  const Ratings& ratings = subject.report.ratings;
  const std::string& first = subject.label(ratings.table[0].agent);
  const std::string& second = subject.label(ratings.table[1].agent);
  const std::string field = fmt::format("{} agents{}", ratings.groups[0].size(),
                                        ratings.groups.size() > 1 ? " in group 1" : "");
  const std::string lead = spelled(ratings.lead, elo_text, " Elo");
  if (!ratings.cycles.empty()) {
    return fmt::format("{} has the highest rating of {}, but some beat each other in a cycle.",
                       first, field);
  }
  if (!ratings.rival) {
    return fmt::format("{} is the strongest of {}. It leads {} by {}.", first, field, second, lead);
  }
  return fmt::format(
      "{} has the highest rating of {}, but among so many it cannot be told from {}.", first, field,
      subject.label(*ratings.rival));
}

std::string note_on(const Rating& rating, const Ratings& ratings) {
  if (ratings.is_anchor(rating)) return "anchor";
  if (rating.elo.bounded()) return "";
  return rating.elo.low || rating.elo.high ? "bound" : "no interval";
}

Table ratings_table(const Subject& subject) {
  const Ratings& ratings = subject.report.ratings;
  Table table{.name = "ratings",
              .title = "Ratings",
              .note =
                  "Nash: each agent's weight in the mixture that no agent beats, and its score "
                  "against it.",
              .columns = {{"#", Column::number},
                          {"Agent"},
                          {"Group", Column::number},
                          {"Elo", Column::estimate},
                          {"Note"},
                          {"Time/move", Column::number},
                          {"Nash", Column::number},
                          {"Nash score", Column::estimate}},
              // Between two agents, the pairing says it all.
              .in_terminal = ratings.table.size() > 2};
  for (const Rating& rating : ratings.table) {
    const auto& nash = rating.nash;
    table.rows.push_back(
        {count_cell(table.rows.size() + 1), text_cell(subject.label(rating.agent)),
         ratings.groups.size() > 1 ? count_cell(rating.group + 1) : Cell{},
         estimate_cell(rating.elo, elo_text), text_cell(note_on(rating, ratings)),
         number_cell(subject.report.agent(rating.agent).effort.seconds_per_move(), duration),
         nash ? number_cell(nash->weight, percent) : Cell{},
         nash ? estimate_cell(nash->score, percent) : Cell{}});
  }
  if (!std::ranges::any_of(ratings.table, [](const Rating& r) { return r.nash.has_value(); })) {
    table.note.clear();
  }
  return table;
}

Table misfit_table(const Subject& subject) {
  Table table{.name = "misfits",
              .title = "Pairings that the ratings do not explain",
              .columns = {{"Agent A"},
                          {"Agent B"},
                          {"Score of A", Column::estimate},
                          {"Expected", Column::number}}};
  for (const Misfit& misfit : subject.report.ratings.misfits) {
    table.rows.push_back({text_cell(subject.label(misfit.a)), text_cell(subject.label(misfit.b)),
                          estimate_cell(misfit.score, percent),
                          number_cell(misfit.expected, percent)});
  }
  return table;
}

Table agents_table(const Subject& subject) {
  Table table{.name = "agents",
              .title = "Agents",
              .columns = {{"Agent"},
                          {"Matches", Column::number},
                          {"Mean score", Column::estimate},
                          {"Time/move", Column::number},
                          {"Slowest", Column::number},
                          {"Nodes/move", Column::number},
                          {"Depth", Column::number}},
              .in_terminal = false};
  for (const AgentReport& entry : subject.report.agents) {
    const Effort& effort = entry.effort;
    table.rows.push_back({text_cell(subject.label(entry.agent)), count_cell(entry.matches),
                          estimate_cell(entry.score.value_or(Estimate{}), percent),
                          number_cell(effort.seconds_per_move(), duration),
                          number_cell(if_finite(effort.slowest), duration),
                          number_cell(effort.nodes_per_move(), rounded),
                          number_cell(effort.mean_depth(), rounded)});
    if (entry.score || budget_ms(subject.agents[entry.agent].spec)) table.in_terminal = true;
  }
  return table;
}

void describe_best_score(const Subject& subject, Chapter& chapter) {
  const AgentReport* best = nullptr;
  for (const AgentReport& entry : subject.report.agents) {
    if (entry.score && (!best || entry.score->value > best->score->value)) best = &entry;
  }
  if (!best) return;
  chapter.findings.push_back(fmt::format("{} has the highest mean score: {}.",
                                         subject.label(best->agent),
                                         spelled(*best->score, percent)));
}

}  // namespace

void describe_ratings(const Subject& subject, Chapter& chapter) {
  const Ratings& ratings = subject.report.ratings;
  if (!ratings.groups.empty() && ratings.groups[0].size() > 2) {
    chapter.findings.push_back(leader_sentence(subject));
  }
  describe_best_score(subject, chapter);
  chapter.add(ratings_table(subject));
  chapter.add(misfit_table(subject));
  chapter.add(agents_table(subject));
}

}  // namespace plyscale::analysis
