#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "analysis/figures/axis.hpp"
#include "analysis/figures/charts.hpp"
#include "analysis/figures/labels.hpp"
#include "analysis/figures/point_labels.hpp"

namespace plyscale::analysis {
namespace {

constexpr double narrowest_panel = 150;
constexpr double tick_length = 3;

/// The names of the series, each once. Its place gives a series its colour and its shape.
using Legend = std::vector<std::string>;

std::vector<double> data_of(const Plot& plot, bool of_y) {
  std::vector<double> data;
  for (const Series& series : plot.series) {
    for (const Point& point : series.points)
      append_numbers(data, of_y ? point.y : Estimate{point.x});
  }
  return data;
}

/// Draws one panel.
class Plotter {
 public:
  Plotter(const Plot& plot, const Legend& legend, Xy corner, Xy extent, Canvas& canvas)
      : plot_(plot),
        legend_(legend),
        canvas_(canvas),
        corner_(corner),
        has_note_(!plot.y.zero.empty() &&
                  text_width(plot.y.full_title()) > extent.y - 2 * line_height),
        top_(corner.y + (plot.heading.empty() ? 4 : line_height + 3) +
             (has_note_ ? line_height : 0)),
        bottom_(corner.y + extent.y - 2 * line_height - 6),
        y_(plot.y, data_of(plot, true), bottom_, top_),
        left_(corner.x + line_height + widest_tick() + tick_length + 5),
        right_(corner.x + extent.x - 8),
        x_(plot.x, data_of(plot, false), left_, right_),
        labeller_({left_ + 1, top_}, {right_ + 6, bottom_}) {}

  void draw() {
    draw_axes();
    for (const Series& series : plot_.series) draw_body(series);
    // Backwards, so that the first series ends up on top.
    std::for_each(plot_.series.rbegin(), plot_.series.rend(),
                  [&](const Series& series) { draw_markers(series); });
    for (const bool is_faint : {false, true}) {
      for (const Series& series : plot_.series) write_labels(series, is_faint);
    }
  }

 private:
  double widest_tick() const {
    double widest = 0;
    for (const auto& [pixel, text] : y_.ticks(false)) widest = std::max(widest, text_width(text));
    return widest;
  }

  Xy place(const Point& point) const { return {x_.pixel(point.x), y_.pixel(*point.y.value)}; }

  /// An absent limit reaches the frame, unless there is no interval at all.
  Xy limit(const Point& point, bool upper) const {
    const std::optional<double>& y = upper ? point.y.high : point.y.low;
    if (!point.y.low && !point.y.high) return place(point);
    return {x_.pixel(point.x), y ? y_.pixel(*y) : upper ? top_ : bottom_};
  }

  std::size_t number_of(const Series& series) const {
    return legend_.empty() ? 0 : std::ranges::find(legend_, series.name) - legend_.begin();
  }

  void draw_axes() {
    for (const auto& [pixel, text] : x_.ticks(true)) {
      canvas_.line({{pixel, bottom_}, {pixel, bottom_ + tick_length}}, {ink});
      canvas_.text({pixel, bottom_ + 10}, text, {TextStyle::middle});
    }
    for (const auto& [pixel, text] : y_.ticks(false)) {
      canvas_.line({{left_, pixel}, {right_, pixel}}, grid_pen);
      canvas_.line({{left_ - tick_length, pixel}, {left_, pixel}}, {ink});
      canvas_.text({left_ - tick_length - 2, pixel}, text, {TextStyle::end});
    }
    canvas_.line({{left_, top_}, {left_, bottom_}, {right_, bottom_}}, {ink});
    const double middle = (left_ + right_) / 2, width = right_ - left_;
    canvas_.text({middle, bottom_ + 11 + line_height}, fitted(x_.title(), width + 14),
                 {TextStyle::middle});
    canvas_.text({corner_.x + 6, (top_ + bottom_) / 2 + line_height / 2},
                 fitted(has_note_ ? plot_.y.title : y_.title(), bottom_ - top_ + 2 * line_height),
                 {.anchor = TextStyle::middle, .upright = true});
    if (has_note_) {
      canvas_.text({corner_.x + 1, top_ - line_height / 2 - 2},
                   fitted("0 is " + plot_.y.zero, right_ - corner_.x), {.size = small_font_size});
    }
    if (plot_.heading.empty()) return;
    canvas_.text({middle, corner_.y + 7}, fitted(plot_.heading, 0.9 * width),
                 {.anchor = TextStyle::middle, .bold = true});
  }

  void draw_body(const Series& series) {
    const std::string_view colour = series_colour(number_of(series));
    if (series.style == Series::bars) return draw_bars(series, colour);
    std::vector<Xy> path, band;
    for (const Point& point : series.points) {
      const Xy at = place(point);
      if (series.style == Series::guide && !path.empty()) labeller_.avoid_line(path.back(), at);
      path.push_back(at);
      band.push_back(limit(point, true));
      band.insert(band.begin(), limit(point, false));
      if (series.style == Series::band || series.style == Series::guide) continue;
      canvas_.whisker(at, band.back(), colour, !point.y.high);
      canvas_.whisker(at, band.front(), colour, !point.y.low);
      if (series.style == Series::whiskers) labeller_.avoid_line(band.front(), band.back());
    }
    if (series.style == Series::band) canvas_.area(band, colour, 0.2);
    if (series.style == Series::whiskers) return;
    canvas_.line(path, series.style == Series::guide ? Pen{grey} : Pen{colour, 1.2});
  }

  /// The points are evenly spaced.
  void draw_bars(const Series& series, std::string_view colour) {
    const std::vector<Point>& points = series.points;
    const double pitch =
        points.size() > 1 ? place(points[1]).x - place(points[0]).x : right_ - left_;
    const double width = std::min(0.85 * pitch, (right_ - left_) / 12);
    for (const Point& point : points) {
      const Xy at = place(point);
      canvas_.box({at.x - width / 2, at.y}, {width, bottom_ - at.y}, colour, point.name);
    }
  }

  void draw_markers(const Series& series) {
    if (series.style == Series::bars || series.style == Series::guide) return;
    const std::size_t number = number_of(series);
    for (const Point& point : series.points) {
      canvas_.marker(place(point), number, series_colour(number),
                     point.is_faint || point.y.one_sided(),
                     fmt::format("{}: {}", point.name, bracketed(point.y, plot_.y.format)));
      labeller_.avoid_marker(place(point));
    }
  }

  void write_labels(const Series& series, bool is_faint) {
    for (const Point& point : series.points) {
      if (point.label.empty() || point.is_faint != is_faint) continue;
      labeller_.write(place(point), point.label, series_colour(number_of(series)), canvas_);
    }
  }

  const Plot& plot_;
  const Legend& legend_;
  Canvas& canvas_;
  Xy corner_;
  bool has_note_;  ///< Above the plot, on what its axis counts from, for lack of room beside it.
  double top_, bottom_;
  AxisScale y_;
  double left_, right_;
  AxisScale x_;
  PointLabeller labeller_;
};

Legend legend_of(const std::vector<Plot>& panels) {
  Legend legend;
  for (const Plot& plot : panels) {
    for (const Series& series : plot.series) {
      if (!series.name.empty() && std::ranges::count(legend, series.name) == 0)
        legend.push_back(series.name);
    }
  }
  return legend;
}

/// In rows from `top` down. Returns where they end.
double draw_key(const std::vector<std::string>& names, double top, Canvas& canvas) {
  constexpr double marker_room = 10, gap = 12;
  Xy at{1, top + line_height / 2};
  for (std::size_t number = 0;
       const std::string& name : fitted_apart(names, canvas.size.x - marker_room - 2)) {
    const double width = marker_room + text_width(name);
    if (number > 0 && at.x + width > canvas.size.x) at = {1, at.y + line_height};
    canvas.marker({at.x + 3.5, at.y}, number, series_colour(number), false);
    canvas.text({at.x + marker_room, at.y}, name);
    at.x += width + gap;
    ++number;
  }
  return at.y + line_height / 2 + 1;
}

}  // namespace

void draw(const std::vector<Plot>& panels, const std::string& heading, Canvas& canvas) {
  const Legend legend = legend_of(panels);
  const Differences names = differences_of(legend);
  double top = draw_heading(heading, names.shared, canvas);
  if (legend.size() > 1) top = draw_key(names.own, top - 2, canvas);

  const auto count = static_cast<double>(panels.size());
  const double most_across = std::clamp(std::floor(canvas.size.x / narrowest_panel), 1.0, 3.0);
  const double rows = std::ceil(count / most_across), across = std::ceil(count / rows);
  const double width = canvas.size.x / across;
  const Xy extent{width, std::clamp(0.62 * width, 170.0, 320.0)};
  for (double nth = 0; const Plot& plot : panels) {
    const Xy corner{width * std::fmod(nth, across), top + extent.y * std::floor(nth / across)};
    Plotter(plot, legend, corner, extent, canvas).draw();
    ++nth;
  }
  canvas.size.y = top + rows * extent.y;
}

}  // namespace plyscale::analysis
