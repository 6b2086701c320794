#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "analysis/figures/figures.hpp"

namespace plyscale::analysis {
namespace {

constexpr std::size_t most_bars = 100;

std::string whole(double x) { return std::to_string(std::llround(x)); }

void add_first_seat_figure(const Subject& subject, Chapter& chapter) {
  Series rated{.style = Series::whiskers};
  std::vector<ForestRow> rows;
  for (const auto& [a, b, strength, elo] : subject.report.scaling.seat_advantages) {
    if (!elo.value) continue;
    rows.push_back({pairing_name(subject.agents, a, b), elo});
    if (strength) rated.points.push_back({*strength, elo, rows.back().label});
  }
  if (rows.size() < 2) return;
  Figure figure{"first-seat", "The first seat's advantage",
                "From each agent's self-play, or else its most even pairing, with 95% intervals."};
  const Axis advantage = elo_axis("advantage in Elo");
  if (rated.points.size() == rows.size()) {
    add_plots(chapter, figure, {elo_axis("mean Elo of the pairing"), advantage, {rated}});
    return;
  }
  figure.chart.content = Forest{advantage, rows};
  chapter.figures.push_back(std::move(figure));
}

void add_lengths_figure(const SettingReport& report, Chapter& chapter) {
  if (report.matches == 0) return;
  const std::vector<std::uint64_t>& lengths = report.lengths;
  const std::size_t shortest =
      std::ranges::find_if(lengths, [](std::uint64_t count) { return count > 0; }) -
      lengths.begin();
  const std::size_t width = (lengths.size() - shortest + most_bars - 1) / most_bars;
  Series bars{.style = Series::bars};
  for (std::size_t from = shortest; from < lengths.size(); from += width) {
    const std::size_t to = std::min(from + width, lengths.size());
    const std::uint64_t matches = std::reduce(lengths.begin() + from, lengths.begin() + to);
    bars.points.push_back(
        {static_cast<double>(2 * from + width - 1) / 2,
         {.value = static_cast<double>(matches) / static_cast<double>(report.matches)},
         counted(matches, "match", "matches")});
  }
  Axis share = score_axis("share of matches");
  share.from_zero = true;
  add_plots(chapter,
            {"lengths", "Game lengths",
             fmt::format("Openings included. Each bar covers {}.", counted(width, "ply", "plies"))},
            {{.title = "plies", .format = whole, .least_span = 8}, share, {bars}});
}

std::vector<Series> series_of(const Trend& trend, TrendLine::Quantity quantity) {
  std::vector<Series> all;
  for (const TrendLine& line : trend.lines) {
    if (line.quantity != quantity) continue;
    Series& series = all.emplace_back(Series{line.subject});
    for (std::size_t i = 0; i < line.x.size(); ++i) {
      series.points.push_back({line.x[i], line.y[i], trend.parameter + '=' + exact(line.x[i])});
    }
  }
  return all;
}

}  // namespace

void illustrate_game(const Subject& subject, Chapter& chapter) {
  add_first_seat_figure(subject, chapter);
  add_lengths_figure(subject.report, chapter);
}

void illustrate_trend(const Trend& trend, Chapter& chapter) {
  const Axis x = parameter_axis(trend.parameter, trend.scale);
  const std::string caption = "Bands are 95% intervals.";
  add_plots(
      chapter, {"first-seat", "The first seat by " + trend.parameter, caption},
      {x, score_axis("score of the first seat"), series_of(trend, TrendLine::first_seat_score)});
  add_plots(
      chapter, {"slopes", "The worth of search by " + trend.parameter, caption},
      {x, elo_axis("mean Elo per ply or doubling"), series_of(trend, TrendLine::family_slope)});
  std::vector<Series> pairings = series_of(trend, TrendLine::pairing_score);
  if (pairings.size() > 2 * most_series) return;
  add_plots(chapter, {"scores", "Scores by " + trend.parameter, caption},
            {x, score_axis("score of the first-named agent"), std::move(pairings)});
}

}  // namespace plyscale::analysis
