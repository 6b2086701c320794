// The figures that span the settings.
#include <algorithm>
#include <map>
#include <set>

#include "analysis/figures/figures.hpp"

namespace plyscale::analysis {
namespace {

constexpr std::size_t most_panels = 12;

void add_overall_figures(const Report& report, Chapter& chapter) {
  const Overall& overall = *report.overall;
  if (overall.ratings.empty()) return;
  Forest ratings{rating_axis(report.agents[overall.anchor].label)};
  for (const auto& [agent, elo] : overall.ratings) {
    ratings.rows.push_back(
        {report.agents[agent].label, elo, std::to_string(ratings.rows.size() + 1) + ". "});
  }
  const std::string heading = overall.games == 1
                                  ? heading_of(report.settings.front().setting)
                                  : "Mean of " + counted(overall.games, "game", "games");
  chapter.figures.push_back(
      {"ratings", "Overall ratings", "With 95% intervals.", {ratings, heading}});

  Forest effects{elo_axis("Elo gained")};
  effects.axis.from_zero = true;
  for (const auto& [family, baseline, values] : overall.parameters) {
    effects.rows.push_back(
        {family.substr(0, family.find('(')) + ", against " + baseline.name + '=' + baseline.text});
    for (const Effect& effect : values)
      effects.rows.push_back({baseline.name + '=' + effect.value.text, effect.gain});
  }
  if (effects.rows.empty()) return;
  chapter.figures.push_back({"effects",
                             "Effects of parameters",
                             "Means over the values of the other parameters, with 95% intervals.",
                             {effects, heading}});
}

/// The game's name, and what else tells the setting from the others of that game.
std::string panel_heading(const Setting& setting, const Report& report) {
  bool by_opening = false, by_seed = false;
  for (const SettingReport& other : report.settings) {
    if (other.setting.game.text != setting.game.text) continue;
    by_opening = by_opening || other.setting.opening != setting.opening;
    by_seed = by_seed || other.setting.seed != setting.seed;
  }
  return heading_of(setting) + (by_opening ? ", " + setting.opening : "") +
         (by_seed ? ", seed " + std::to_string(setting.seed) : "");
}

bool has_too_many_series(const std::vector<Plot>& panels) {
  std::set<std::string> names;
  for (const Plot& plot : panels) {
    for (const Series& series : plot.series) names.insert(series.name);
  }
  return names.size() - names.count("") > most_series;
}

/// Each plot that several settings have, with a panel for each.
void add_panels(const Report& report, Chapter& chapter) {
  std::map<std::string, Figure> by_title;
  for (const SettingReport& setting : report.settings) {
    Chapter own;
    illustrate({setting, report.agents}, own);
    for (const Figure& figure : own.figures) {
      const auto* const plots = std::get_if<std::vector<Plot>>(&figure.chart.content);
      if (plots == nullptr) continue;
      Figure& joint =
          by_title.try_emplace(figure.title, Figure{figure.name, figure.title, figure.caption})
              .first->second;
      auto& panels = std::get<std::vector<Plot>>(joint.chart.content);
      panels.emplace_back(plots->front()).heading = panel_heading(setting.setting, report);
    }
  }
  for (auto& [title, figure] : by_title) {
    const auto& panels = std::get<std::vector<Plot>>(figure.chart.content);
    if (panels.size() > 1 && panels.size() <= most_panels && !has_too_many_series(panels))
      chapter.figures.push_back(std::move(figure));
  }
}

}  // namespace

std::optional<Chapter> illustrated_overview(const Report& report, std::size_t most_rows) {
  Chapter chapter{.name = "overall", .title = "Overall"};
  if (report.overall) {
    chapter = overall_chapter(report, most_rows);
    add_overall_figures(report, chapter);
  }
  if (report.settings.size() > 1 && report.settings.size() <= most_panels)
    add_panels(report, chapter);
  if (!report.overall && chapter.figures.empty()) return std::nullopt;
  return chapter;
}

}  // namespace plyscale::analysis
