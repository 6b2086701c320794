#include <map>

#include "analysis/figures/figures.hpp"

namespace plyscale::analysis {
namespace {

void add_change_plots(const SettingReport& report, Chapter& chapter) {
  std::map<std::pair<std::string, Scale>, std::vector<Series>> plots;
  for (const MoveChanges& changes : report.changes) {
    const Family& family = report.scaling.families[changes.family];
    Series& series = plots[{family.parameter, family.scale}].emplace_back(Series{family.name});
    for (const MoveChanges::Step& step : changes.steps)
      series.points.push_back({step.to, step.share, exact(step.from) + " to " + exact(step.to)});
  }
  Axis share = score_axis("moves changed");
  share.from_zero = true;
  for (const auto& [key, series] : plots) {
    add_plots(chapter,
              {"changes-by-" + key.first, "Moves that each step in " + key.first + " changes",
               "Each point is the step up to that value. Bands are 95% intervals."},
              {parameter_axis(key.first, key.second), share, series});
  }
}

/// Values are on each agent's own scale, so only agents of one kind share a figure.
void add_ply_plots(const Subject& subject, Chapter& chapter) {
  const Axis plies{.title = "ply", .least_span = 8};
  Plot times{plies, time_axis("time per move")};
  std::map<std::string, std::vector<Series>> values;
  for (const auto& [agent, stages] : subject.report.ply_profiles) {
    Series& time = times.series.emplace_back(Series{subject.label(agent)});
    Series& value = values[subject.agents[agent].spec.name].emplace_back(time);
    for (const Stage& stage : stages) {
      const double ply = (stage.first_ply + stage.last_ply) / 2.0;
      if (stage.seconds > 0) time.points.push_back({ply, {stage.seconds}, time.name});
      if (stage.value) value.points.push_back({ply, {stage.value}, time.name});
    }
  }
  add_plots(chapter, {"time-by-ply", "Time by ply", "Means over the recorded moves."}, times);
  for (const auto& [name, series] : values) {
    add_plots(chapter,
              {"value-by-ply-" + name, "The values of " + name + " by ply",
               "Means over the recorded moves, without those that have a proven result."},
              {plies, {.title = "mean value", .format = rounded}, series});
  }
}

}  // namespace

void illustrate_moves(const Subject& subject, Chapter& chapter) {
  add_change_plots(subject.report, chapter);
  add_ply_plots(subject, chapter);
}

}  // namespace plyscale::analysis
