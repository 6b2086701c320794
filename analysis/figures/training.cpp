#include <map>

#include "analysis/figures/figures.hpp"

namespace plyscale::analysis {
namespace {

void add_curve_plots(const Subject& subject, Chapter& chapter) {
  std::map<std::size_t, std::vector<Series>> by_group;
  for (const LearningCurve& curve : subject.report.training.curves) {
    if (curve.points.size() < 2) continue;
    Series& series = by_group[curve.group].emplace_back(Series{curve.name});
    for (const LearningCurve::Point& point : curve.points) {
      if (point.elo.value)
        series.points.push_back({point.games, point.elo, exact(point.games) + " games"});
    }
  }
  for (auto& [group, series] : by_group) {
    add_plots(chapter,
              {"elo-by-training", "Strength by training",
               "Bands are 95% intervals. With several seeds, a point is their mean."},
              {parameter_axis("games of self-play", Scale::doubling), rating_axis(subject, group),
               std::move(series)});
  }
}

void add_frontier_plots(const TradeOff& trade_off, Chapter& chapter) {
  Plot plot{time_axis("training on one core"), time_axis("time per move")};
  for (const IsoElo& frontier : trade_off.frontiers) {
    Series& series =
        plot.series.emplace_back(Series{elo_text(frontier.elo) + " Elo", Series::joined_whiskers});
    for (const auto& [core_seconds, seconds_per_move] : frontier.points)
      series.points.push_back({core_seconds, seconds_per_move, series.name});
  }
  add_plots(chapter,
            {"training-for-search", "Training against search",
             "Each line joins the costs at which " + trade_off.name + " is equally strong."},
            std::move(plot));
}

}  // namespace

void illustrate_training(const Subject& subject, Chapter& chapter) {
  add_curve_plots(subject, chapter);
  for (const TradeOff& trade_off : subject.report.training.trade_offs)
    add_frontier_plots(trade_off, chapter);
}

}  // namespace plyscale::analysis
