#include "analysis/figures/figures.hpp"

#include <fmt/format.h>

namespace plyscale::analysis {

void illustrate(const Subject& subject, Chapter& chapter) {
  illustrate_ratings(subject, chapter);
  illustrate_training(subject, chapter);
  illustrate_scaling(subject, chapter);
  illustrate_accuracy(subject, chapter);
  illustrate_moves(subject, chapter);
  illustrate_game(subject, chapter);
  for (Figure& figure : chapter.figures) figure.chart.heading = heading_of(subject.report.setting);
}

Chapter illustrated_chapter(const Subject& subject) {
  Chapter chapter = setting_chapter(subject);
  illustrate(subject, chapter);
  return chapter;
}

Chapter illustrated_chapter(const Trend& trend, std::size_t most_rows) {
  Chapter chapter = trend_chapter(trend, most_rows);
  illustrate_trend(trend, chapter);
  for (Figure& figure : chapter.figures) figure.chart.heading = trend.name;
  return chapter;
}

void add_plots(Chapter& chapter, const Figure& figure, Plot plot) {
  std::vector<Series> all = std::move(plot.series);
  std::erase_if(all, [](const Series& series) { return series.points.empty(); });
  const std::size_t parts = (all.size() + most_series - 1) / most_series;
  for (std::size_t part = 0; part < parts; ++part) {
    plot.series.assign(all.begin() + all.size() * part / parts,
                       all.begin() + all.size() * (part + 1) / parts);
    Figure& added = chapter.figures.emplace_back(figure);
    if (parts > 1) added.title += fmt::format(" ({} of {})", part + 1, parts);
    added.chart.content = std::vector{plot};
  }
}

Axis elo_axis(std::string title) {
  return {.title = std::move(title), .format = elo_text, .least_span = 4};
}

Axis score_axis(std::string title) {
  return {.title = std::move(title), .format = percent, .least_span = 0.01};
}

Axis time_axis(std::string title) {
  return {.title = std::move(title), .format = duration, .logarithmic = true, .least_span = 1};
}

Axis parameter_axis(const std::string& parameter, Scale scale) {
  return {.title = parameter, .logarithmic = scale == Scale::doubling, .ticks_at_data = true};
}

std::string heading_of(const Setting& setting) {
  if (setting.proper_name.empty()) return setting.name();
  const std::string arguments = setting.game.text.substr(setting.game.name.size());
  return setting.proper_name + (arguments.empty() ? "" : " ") + arguments;
}

Axis rating_axis(const std::string& zero) {
  Axis axis = elo_axis("Elo");
  axis.zero = zero;
  return axis;
}

Axis rating_axis(const Subject& subject, std::size_t group) {
  return rating_axis(subject.label(subject.report.ratings.groups[group].front()));
}

}  // namespace plyscale::analysis
