#include "analysis/figures/point_labels.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace plyscale::analysis {
namespace {

constexpr double marker_radius = 3.2;

/// From a point to its label, the likeliest to be free first. A frontier rises to the right.
constexpr std::array<Xy, 8> directions{
    {{-1, -1}, {1, 1}, {0, -1}, {1, 0}, {-1, 0}, {0, 1}, {1, -1}, {-1, 1}}};

}  // namespace

double PointLabeller::Box::distance_to(Xy point) const {
  return std::hypot(point.x - std::clamp(point.x, low.x, high.x),
                    point.y - std::clamp(point.y, low.y, high.y));
}

bool PointLabeller::Box::overlaps(const Box& other) const {
  return low.x < other.high.x && other.low.x < high.x && low.y < other.high.y &&
         other.low.y < high.y;
}

void PointLabeller::avoid_marker(Xy centre) { markers_.push_back(centre); }

void PointLabeller::avoid_line(Xy from, Xy to) {
  const int steps = 1 + static_cast<int>(std::hypot(to.x - from.x, to.y - from.y) / 3);
  for (int step = 0; step <= steps; ++step) {
    const Xy at{std::lerp(from.x, to.x, 1.0 * step / steps),
                std::lerp(from.y, to.y, 1.0 * step / steps)};
    taken_.push_back({{at.x - 0.5, at.y - 0.5}, {at.x + 0.5, at.y + 0.5}});
  }
}

bool PointLabeller::is_free(const Box& box) const {
  return frame_.distance_to(box.low) == 0 && frame_.distance_to(box.high) == 0 &&
         std::ranges::none_of(taken_, [&](const Box& other) { return box.overlaps(other); }) &&
         std::ranges::none_of(markers_, [&](Xy at) { return box.distance_to(at) < marker_radius; });
}

void PointLabeller::write(Xy point, const std::string& label, std::string_view colour,
                          Canvas& canvas) {
  const Xy half{text_width(label, small_font_size) / 2 + 1.5, 0.45 * small_font_size};
  for (const double gap : {4.0, 11.0, 18.0, 26.0}) {
    for (const Xy& way : directions) {
      const double step = gap / std::hypot(way.x, way.y);
      const Xy centre{point.x + way.x * (step + half.x), point.y + way.y * (step + half.y)};
      const Box box{{centre.x - half.x, centre.y - half.y}, {centre.x + half.x, centre.y + half.y}};
      const auto near =
          std::ranges::count_if(markers_, [&](Xy at) { return box.distance_to(at) < 7; });
      const bool is_adjacent = gap < 7;
      if (!is_free(box) || near > (is_adjacent ? 1 : 0)) continue;
      if (!is_adjacent) {
        const Xy end{point.x + way.x * step, point.y + way.y * step};
        canvas.line({point, end}, {colour, 0.4});
        avoid_line(point, end);
      }
      canvas.text(centre, label, {TextStyle::middle, small_font_size, colour});
      taken_.push_back(box);
      return;
    }
  }
}

}  // namespace plyscale::analysis
