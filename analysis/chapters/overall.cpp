// The answer over all settings.
#include <algorithm>

#include <fmt/format.h>

#include "analysis/chapters/chapters.hpp"

namespace plyscale::analysis {
namespace {

constexpr std::size_t most_parameters_told = 6;

std::string winner_finding(const Winner& winner, const std::vector<Agent>& agents) {
  const std::string chosen =
      fmt::format("The search for the best chose {}.", agents[winner.agent].label);
  if (!winner.gain.value) return chosen + " It has yet to be measured; run the job again.";
  const bool trails = *winner.gain.value < 0;
  return fmt::format(
      "{} In {} on fresh openings, it {} {}{} by {}.", chosen,
      counted(winner.matches, "match", "matches"), trails ? "trails" : "leads",
      winner.yardsticks.size() > 1 ? "the mean of " : "", listed(labels(agents, winner.yardsticks)),
      spelled(trails ? subtracted_from(0, winner.gain) : winner.gain, elo_text, " Elo"));
}

std::string best_finding(const Overall& overall, const std::vector<Agent>& agents) {
  const std::string& name = agents[overall.best].label;
  const std::string field = fmt::format("{} {}", overall.candidates,
                                        overall.candidates < overall.ratings.size()
                                            ? "agents that took part in the search"
                                            : "agents");
  const std::string rivals = listed(labels(agents, overall.as_good), 6);
  if (overall.as_good.empty())
    return fmt::format("{} is the strongest overall of the {}.", name, field);
  if (overall.is_chosen)
    return fmt::format("Of the {}, it is not shown to beat {}.", field, rivals);
  return fmt::format("{} has the highest overall rating of the {}, but it cannot be told from {}.",
                     name, field, rivals);
}

std::string effect_finding(const SweptParameter& swept) {
  const auto [worst, best] = std::ranges::minmax_element(
      swept.effects, {}, [](const Effect& effect) { return *effect.gain.value; });
  const Effect* const told = best->is_clear && *best->gain.value > 0 ? &*best
                             : worst->is_clear                       ? &*worst
                                                                     : nullptr;
  const Parameter& baseline = swept.baseline;
  if (told == nullptr) {
    return fmt::format("In {}, no value of {} is shown to beat {}.", swept.family, baseline.name,
                       baseline.text);
  }
  const char* const rank = swept.effects.size() == 1 ? ""
                           : *told->gain.value > 0   ? " No value gains more."
                                                     : " No value is shown to gain.";
  return fmt::format("In {}, {}={} in place of {} is worth {}.{}", swept.family, baseline.name,
                     told->value.text, baseline.text, spelled(told->gain, elo_text, " Elo"), rank);
}

ReportTable overall_ratings_table(const Overall& overall, const std::vector<Agent>& agents) {
  ReportTable table{.name = "ratings",
                    .title = "Overall ratings",
                    .columns = {{"#", Column::number}, {"Agent"}, {"Elo", Column::estimate}}};
  for (const auto& [agent, elo] : overall.ratings) {
    table.rows.push_back({count_cell(table.rows.size() + 1), text_cell(agents[agent].label),
                          estimate_cell(elo, elo_text)});
  }
  table.note = fmt::format("Against {}.", agents[overall.anchor].label);
  if (overall.agents_left_out > 0) {
    table.note += fmt::format(" Left out, because some setting has no rating for them: {}.",
                              counted(overall.agents_left_out, "agent", "agents"));
  }
  return table;
}

ReportTable effects_table(const Overall& overall) {
  ReportTable table{
      .name = "effects",
      .title = "Effects of parameters",
      .columns = {
          {"Family"}, {"Parameter"}, {"Value"}, {"In place of"}, {"Gain", Column::estimate}}};
  if (overall.parameters.size() > 1)
    table.note = "Each is a mean over the values of any other parameters.";
  for (const auto& [family, baseline, effects] : overall.parameters) {
    for (const Effect& effect : effects) {
      table.rows.push_back({text_cell(family), text_cell(baseline.name),
                            text_cell(effect.value.text), text_cell(baseline.text),
                            estimate_cell(effect.gain, elo_text)});
    }
  }
  return table;
}

}  // namespace

Chapter overall_chapter(const Report& report, std::size_t most_rows) {
  const Overall& overall = *report.overall;
  Chapter chapter{
      .name = "overall", .title = "Overall", .warnings = overall.warnings, .most_rows = most_rows};
  if (overall.settings > 1) {
    chapter.subtitle = fmt::format("{} of {}.", counted(overall.settings, "setting", "settings"),
                                   counted(overall.games, "game", "games"));
  }
  if (overall.games > 1)
    chapter.subtitle += " Games count equally. Intervals hold for these games, not for others.";
  for (const Winner& winner : overall.winners)
    chapter.findings.push_back(winner_finding(winner, report.agents));
  if (overall.open_searches > 0) {
    chapter.findings.emplace_back(
        "A search for the best has no winner here, because it is unfinished, or --only leaves out "
        "some of its matches.");
  }
  if (overall.ratings.empty()) return chapter;
  if (overall.candidates > 1) chapter.findings.push_back(best_finding(overall, report.agents));
  for (const SweptParameter& swept :
       std::span(overall.parameters)
           .first(std::min(overall.parameters.size(), most_parameters_told)))
    chapter.findings.push_back(effect_finding(swept));
  chapter.add(overall_ratings_table(overall, report.agents));
  chapter.add(effects_table(overall));
  return chapter;
}

}  // namespace plyscale::analysis
