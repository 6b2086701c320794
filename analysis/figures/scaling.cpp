#include <algorithm>
#include <map>
#include <tuple>

#include "analysis/figures/figures.hpp"

namespace plyscale::analysis {
namespace {

constexpr std::size_t most_names = 30;
constexpr const char* band_caption =
    "Bands are 95% intervals against the anchor, so neighbours share most of their error. A hollow "
    "marker is only a bound.";

Axis time_axis() {
  return {.title = "time per move (log scale)",
          .format = duration,
          .logarithmic = true,
          .least_span = 1};
}

/// A plot for each parameter, of the families whose ratings can be compared.
void add_parameter_plots(const Subject& subject, Chapter& chapter) {
  std::map<std::tuple<std::size_t, std::string, Scale>, std::vector<Series>> plots;
  for (const Family& family : subject.report.scaling.families) {
    Series series{family.name};
    for (const Member& member : family.members) {
      series.points.push_back({member.x, member.elo, subject.label(member.agent)});
    }
    plots[{family.group, family.parameter, family.scale}].push_back(std::move(series));
  }
  for (const auto& [key, series] : plots) {
    const auto& [group, parameter, scale] = key;
    add_plots(chapter, {"elo-by-" + parameter, "Strength by " + parameter, band_caption},
              {parameter_axis(parameter, scale), elo_axis(rating_title(subject, group)), series});
  }
}

void add_time_plots(const Subject& subject, std::size_t group, Chapter& chapter) {
  Plot plot{time_axis(), elo_axis(rating_title(subject, group))};
  for (const Family& family : subject.report.scaling.families) {
    if (!family.is_budget || family.group != group) continue;
    Series& series = plot.series.emplace_back(Series{family.name});
    for (const Member& member : family.members) {
      const double seconds = member.effort.seconds_per_move().value_or(0);
      if (seconds > 0) series.points.push_back({seconds, member.elo, subject.label(member.agent)});
    }
  }
  add_plots(chapter, {"elo-by-time", "Strength by measured time", band_caption}, std::move(plot));
}

void add_depth_plots(const Subject& subject, Chapter& chapter) {
  Plot plot{parameter_axis("ms", Scale::doubling),
            {.title = "mean depth completed", .format = rounded, .least_span = 1}};
  for (const Family& family : subject.report.scaling.families) {
    if (family.parameter != "ms" || family.scale != Scale::doubling) continue;
    Series& series = plot.series.emplace_back(Series{family.name});
    for (const Member& member : family.members) {
      if (const auto depth = member.effort.mean_depth()) {
        series.points.push_back({member.x, {.value = depth}, subject.label(member.agent)});
      }
    }
  }
  add_plots(chapter, {"depth-by-ms", "Depth reached", "The mean over all moves, for each budget."},
            std::move(plot));
}

void add_frontier_plot(const Subject& subject, std::size_t group, Chapter& chapter) {
  const SettingReport& report = subject.report;
  Series frontier{"on the frontier", Series::joined_whiskers};
  Series others{"outrated by a faster agent", Series::faint_whiskers};
  for (const Rating& rating : report.ratings.table) {
    const double seconds = report.agent(rating.agent).effort.seconds_per_move().value_or(0);
    if (rating.group != group || seconds <= 0) continue;
    const bool leads = std::ranges::count(report.scaling.frontier, rating.agent) > 0;
    (leads ? frontier : others)
        .points.push_back({seconds, rating.elo, subject.label(rating.agent)});
  }
  std::ranges::reverse(frontier.points);

  const std::size_t leaders = frontier.points.size();
  const std::size_t stride = (leaders + most_names - 1) / most_names;
  for (std::size_t i = 0; i < leaders; ++i)
    frontier.points[i].named = (leaders - 1 - i) % stride == 0;
  for (Point& point : others.points) point.named = leaders + others.points.size() <= most_names / 2;
  add_plots(
      chapter,
      {"frontier", "Strength for cost",
       "The line joins the agents that no faster one outrates. Point at a marker for its name."},
      {time_axis(), elo_axis(rating_title(subject, group)), {frontier, others}});
}

}  // namespace

void illustrate_scaling(const Subject& subject, Chapter& chapter) {
  add_parameter_plots(subject, chapter);
  add_depth_plots(subject, chapter);
  const auto& groups = subject.report.ratings.groups;
  for (std::size_t group = 0; group < groups.size(); ++group) {
    if (group > 0 && groups[group].size() < 3) continue;
    add_time_plots(subject, group, chapter);
    add_frontier_plot(subject, group, chapter);
  }
}

}  // namespace plyscale::analysis
