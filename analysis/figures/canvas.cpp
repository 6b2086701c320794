#include "analysis/figures/canvas.hpp"

#include <array>
#include <cmath>
#include <numbers>
#include <utility>

#include "analysis/text/unicode.hpp"

namespace plyscale::analysis {
namespace {

/// A regular polygon, with its first corner this many turns clockwise from the top.
struct MarkerShape {
  int corners;
  double turns;
  double radius;
};

constexpr std::array<MarkerShape, most_series> marker_shapes{
    {{16, 0, 2.3}, {4, 0.125, 2.9}, {3, 0, 3.2}, {4, 0, 3}, {3, 0.5, 3.2}, {3, 0.25, 3.2}}};

}  // namespace

std::string_view series_colour(std::size_t series) {
  // The Okabe-Ito palette, without its yellow and black.
  constexpr std::array<std::string_view, most_series> colours{"#0072b2", "#d55e00", "#009e73",
                                                              "#cc79a7", "#e69f00", "#56b4e9"};
  return colours[series % most_series];
}

void Canvas::line(std::vector<Xy> points, const Pen& pen) {
  marks.emplace_back(Path{std::move(points), pen});
}

void Canvas::area(std::vector<Xy> points, std::string_view colour, double opacity) {
  marks.emplace_back(Path{std::move(points), {}, std::string(colour), opacity});
}

void Canvas::box(Xy corner, Xy extent, std::string_view colour, std::string_view tooltip) {
  const Xy far{corner.x + extent.x, corner.y + extent.y};
  area({corner, {far.x, corner.y}, far, {corner.x, far.y}}, colour);
  std::get<Path>(marks.back()).tooltip = tooltip;
}

void Canvas::marker(Xy centre, std::size_t shape, std::string_view colour, bool hollow,
                    std::string_view tooltip) {
  const auto [corners, turns, radius] = marker_shapes[shape % most_series];
  Path path{.pen = {colour},
            .fill = std::string(hollow ? paper : colour),
            .tooltip = std::string(tooltip)};
  for (int corner = 0; corner < corners; ++corner) {
    const double angle = 2 * std::numbers::pi * (turns + 1.0 * corner / corners);
    path.points.push_back(
        {centre.x + radius * std::sin(angle), centre.y - radius * std::cos(angle)});
  }
  marks.emplace_back(std::move(path));
}

void Canvas::whisker(Xy from, Xy to, std::string_view colour, bool open) {
  const double length = std::hypot(to.x - from.x, to.y - from.y);
  if (length == 0) return;
  line({from, to}, {.colour = colour, .dashed = open});
  const Xy along{2 * (to.x - from.x) / length, 2 * (to.y - from.y) / length};
  const Xy base = open ? Xy{to.x - 2 * along.x, to.y - 2 * along.y} : to;
  line({{base.x - along.y, base.y + along.x}, to, {base.x + along.y, base.y - along.x}}, {colour});
}

void Canvas::text(Xy at, std::string_view text, const TextStyle& style) {
  (style.upright ? at.x : at.y) += 0.35 * style.size;
  marks.emplace_back(Text{at, printable(text), style});
}

}  // namespace plyscale::analysis
