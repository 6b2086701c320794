#include <map>
#include <utility>

#include "analysis/figures/figures.hpp"

namespace plyscale::analysis {
namespace {

Axis share_axis(const Accuracy& accuracy) {
  Axis axis = score_axis(accuracy.reference ? "moves that it rates best"
                                            : "mistakes in critical positions");
  axis.from_zero = true;
  return axis;
}

void add_agents_figure(const Subject& subject, const Accuracy& accuracy, Chapter& chapter) {
  std::vector<ForestRow> rows;
  for (const AgentAccuracy& entry : accuracy.agents) {
    const Estimate share = accuracy.reported_share(entry.overall);
    if (share.value) rows.push_back({subject.label(entry.agent), share});
  }
  if (rows.empty()) return;
  const std::string title = accuracy_title(subject, accuracy);
  chapter.figures.push_back({"accuracy",
                             title,
                             "All agents moved in the same positions. Lines are 95% intervals.",
                             {Forest{share_axis(accuracy), rows}}});
}

/// A plot for each parameter, with a band for each family.
void add_family_plots(const Subject& subject, const Accuracy& accuracy, Chapter& chapter) {
  std::map<std::pair<std::string, Scale>, std::vector<Series>> plots;
  for (const Sweep& family : accuracy.families) {
    Series& series = plots[{family.parameter, family.scale}].emplace_back(Series{family.name});
    for (const auto& [x, row] : family.values) {
      const AgentAccuracy& entry = accuracy.agents[row];
      const Estimate share = accuracy.reported_share(entry.overall);
      if (share.value) series.points.push_back({x, share, subject.label(entry.agent)});
    }
  }
  for (const auto& [key, series] : plots) {
    const auto& [parameter, scale] = key;
    add_plots(chapter,
              {"accuracy-by-" + parameter, accuracy_title(subject, accuracy) + ", by " + parameter,
               "Bands are 95% intervals."},
              {parameter_axis(parameter, scale), share_axis(accuracy), series});
  }
}

}  // namespace

void illustrate_accuracy(const Subject& subject, Chapter& chapter) {
  for (const Accuracy& accuracy : subject.report.accuracies) {
    add_agents_figure(subject, accuracy, chapter);
    add_family_plots(subject, accuracy, chapter);
  }
}

}  // namespace plyscale::analysis
