#include <algorithm>
#include <map>
#include <utility>

#include "analysis/figures/figures.hpp"
#include "analysis/figures/labels.hpp"

namespace plyscale::analysis {
namespace {

constexpr std::size_t most_labelled = 60;  ///< Of more agents, only those on the frontier are.
constexpr const char* band_caption =
    "Bands are 95% intervals against the agent that the axis names, so neighbours share some of "
    "their error. A hollow marker is only a bound.";

Axis baseline_axis(const Subject& subject, const Panel& panel) {
  return rating_axis(subject.label(panel.baseline));
}

void add_parameter_plots(const Subject& subject, const Panel& panel, Chapter& chapter) {
  const std::vector<Family>& families = subject.report.scaling.families;
  const Family& first = families[panel.families.front()];
  Plot plot{parameter_axis(first.parameter, first.scale), baseline_axis(subject, panel)};
  for (const std::size_t row : panel.families) {
    Series& series = plot.series.emplace_back(Series{families[row].name});
    for (const Member& member : families[row].members) {
      series.points.push_back({member.x, panel.elo.at(member.agent), subject.label(member.agent)});
    }
  }
  add_plots(chapter, {"elo-by-" + first.parameter, "Strength by " + first.parameter, band_caption},
            std::move(plot));
}

void add_gain_plots(const Subject& subject, const Panel& panel, Chapter& chapter) {
  const std::vector<Family>& families = subject.report.scaling.families;
  const Family& first = families[panel.families.front()];
  Plot plot{parameter_axis(first.parameter, first.scale),
            elo_axis("Elo gained per " + unit_name(first.parameter, first.scale))};
  plot.y.from_zero = true;
  for (const std::size_t row : panel.families) {
    const Family& family = families[row];
    if (family.is_tuned() || family.steps.size() < 2) continue;
    Series& series = plot.series.emplace_back(Series{family.name, Series::joined_whiskers});
    for (const Step& step : family.steps) {
      series.points.push_back(
          {step.to, step.gain_per_unit, exact(step.from) + " to " + exact(step.to)});
    }
  }
  add_plots(chapter,
            {"gain-by-" + first.parameter, "The gain of each step in " + first.parameter,
             "Each point is the step up to that value from the one before, with its 95% interval."},
            std::move(plot));
}

void add_time_plots(const Subject& subject, const Panel& panel, Chapter& chapter) {
  Plot plot{time_axis("time per move"), baseline_axis(subject, panel)};
  for (const std::size_t row : panel.families) {
    const Family& family = subject.report.scaling.families[row];
    if (family.group > 0 && subject.report.ratings.groups[family.group].size() < 3) return;
    Series& series = plot.series.emplace_back(Series{family.name});
    for (const Member& member : family.members) {
      const double seconds = member.seconds();
      if (seconds <= 0) continue;
      series.points.push_back({seconds, panel.elo.at(member.agent), subject.label(member.agent)});
    }
  }
  std::ranges::sort(plot.series, {}, &Series::name);  // As on the frontier, so colours agree.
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

/// Labels each point with what tells its spec from the others. If that is the value of one
/// parameter, the series' name says which. A label that the user chose stays.
void label_points_apart(Series& series) {
  std::vector<Point*> points;
  std::vector<std::string> specs;
  for (Point& point : series.points) {
    if (point.name == series.name) point.label.clear();
    if (!point.name.starts_with(series.name + '(')) continue;
    points.push_back(&point);
    specs.push_back(point.name);
  }
  if (points.size() < 2) return;
  const std::vector<std::string> own = differences_of(specs).own;
  const std::string key = own.front().substr(0, own.front().find('=') + 1);
  const bool has_one_key = !key.empty() && std::ranges::all_of(own, [&](const std::string& text) {
    return text.starts_with(key) && text.find(',') == std::string::npos;
  });
  for (std::size_t nth = 0; nth < points.size(); ++nth)
    points[nth]->label = fitted(own[nth].substr(has_one_key ? key.size() : 0), column_width / 3);
  if (has_one_key) series.name += ", by " + key.substr(0, key.size() - 1);
}

/// A series for each kind of agent, or one for all if there are too many kinds.
std::vector<Series> series_by_kind(const Subject& subject, const std::map<int, Point>& points) {
  std::map<std::string, std::vector<Point>> kinds;
  Series together{.style = Series::whiskers};
  for (const auto& [agent, point] : points) {
    kinds[subject.agents[agent].spec.name].push_back(point);
    together.points.push_back(point);
  }
  if (kinds.size() > most_series) return {together};
  std::vector<Series> all;
  all.reserve(kinds.size());
  for (const auto& [name, own] : kinds)
    label_points_apart(all.emplace_back(Series{name, Series::whiskers, own}));
  std::ranges::sort(all, {},
                    [](const Series& one) { return std::pair(one.points.size() == 1, one.name); });
  return all;
}

void add_frontier_plot(const Subject& subject, const Panel& panel, Chapter& chapter) {
  const SettingReport& report = subject.report;
  std::map<int, Point> points;
  for (const auto& [agent, elo] : panel.elo) {
    const double seconds = report.agent(agent).effort.seconds_per_move().value_or(0);
    const std::string& label = subject.label(agent);
    if (seconds > 0) points[agent] = {seconds, elo, label, fitted(label, column_width / 3), true};
  }
  Series guide{.style = Series::guide};
  for (const int agent : report.scaling.frontier) {
    if (!points.contains(agent)) continue;
    points[agent].is_faint = false;
    guide.points.push_back(points[agent]);
    guide.points.back().label.clear();
  }
  if (points.empty()) return;
  Plot plot{time_axis("time per move"), baseline_axis(subject, panel),
            series_by_kind(subject, points)};
  for (Series& series : plot.series) {
    for (Point& point : series.points) {
      if (point.is_faint && points.size() > most_labelled) point.label.clear();
    }
  }
  plot.series.insert(plot.series.begin(), guide);
  chapter.figures.push_back(
      {"frontier",
       "Strength for cost",
       "The line joins the agents that no faster one outrates. The others have hollow markers.",
       {std::vector{plot}}});
}

}  // namespace

void illustrate_scaling(const Subject& subject, Chapter& chapter) {
  const Scaling& scaling = subject.report.scaling;
  for (const Panel& panel : scaling.parameter_panels) {
    add_parameter_plots(subject, panel, chapter);
    add_gain_plots(subject, panel, chapter);
  }
  add_depth_plots(subject, chapter);
  for (const Panel& panel : scaling.time_panels) add_time_plots(subject, panel, chapter);
  for (const Panel& panel : scaling.group_panels) {
    if (&panel == &scaling.group_panels.front() || panel.elo.size() > 2)
      add_frontier_plot(subject, panel, chapter);
  }
}

}  // namespace plyscale::analysis
