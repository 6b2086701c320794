#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "analysis/figures/charts.hpp"
#include "analysis/figures/labels.hpp"

namespace plyscale::analysis {
namespace {

constexpr double legend_width = 140;
constexpr double smallest_cell = 8;
/// A smaller cell has no room for its score.
constexpr double least_numbered_cell = 17;

/// From orange through grey to blue, which red-green colour blindness leaves apart.
std::string colour_of(double score) {
  using Rgb = std::array<double, 3>;
  constexpr Rgb even{230, 230, 230};
  const Rgb extreme = score < 0.5 ? Rgb{179, 78, 0} : Rgb{0, 90, 160};
  std::string colour = "#";
  for (std::size_t i = 0; i < even.size(); ++i) {
    colour +=
        fmt::format("{:02x}", std::lround(std::lerp(even[i], extreme[i], std::abs(2 * score - 1))));
  }
  return colour;
}

void draw_cell(Xy corner, double size, double score, std::string_view tooltip, Canvas& canvas) {
  canvas.box(corner, {size - 0.7, size - 0.7}, colour_of(score), tooltip);
  if (size < least_numbered_cell) return;
  const bool dark = std::abs(score - 0.5) > 0.33;
  canvas.text({corner.x + (size - 0.7) / 2, corner.y + size / 2},
              fmt::format("{:.0f}", 100 * score),
              {TextStyle::middle, small_font_size, dark ? paper : ink});
}

void draw_colour_bar(Xy corner, Canvas& canvas) {
  constexpr int swatches = 20;
  for (int i = 0; i < swatches; ++i) {
    canvas.box({corner.x + legend_width * i / swatches, corner.y},
               {legend_width / swatches + 0.3, 6}, colour_of((i + 0.5) / swatches));
  }
  for (const int share : {0, 50, 100}) {
    canvas.text({corner.x + legend_width * share / 100, corner.y + 13}, std::to_string(share),
                {TextStyle::middle});
  }
  canvas.text({corner.x + legend_width / 2, corner.y + 13 + line_height},
              "score of the row's agent (%)", {TextStyle::middle});
}

}  // namespace

void draw(const CrossTable& table, const std::string& heading, Canvas& canvas) {
  const auto& [labels, scores] = table;
  const auto count = static_cast<double>(labels.size());
  const Differences names = row_labels(labels, 0.4 * canvas.size.x);
  double label_width = 0;
  for (const std::string& name : names.own) label_width = std::max(label_width, text_width(name));
  const double left = label_width + text_width("99") + 10;
  const double cell = std::clamp((canvas.size.x - left - 2) / count, smallest_cell, 32.0);
  const double size = std::min(font_size, 0.9 * cell);
  const double top = draw_heading(heading, names.shared, canvas) + line_height;

  for (std::size_t i = 0; i < labels.size(); ++i) {
    const double offset = cell * static_cast<double>(i);
    const std::string number = std::to_string(i + 1);
    canvas.text({left + offset + cell / 2, top - 7}, number,
                {TextStyle::middle, std::min(size, 0.72 * cell)});
    canvas.text({1, top + offset + cell / 2}, names.own[i], {.size = size});
    canvas.text({left - 4, top + offset + cell / 2}, number, {TextStyle::end, size});
    for (std::size_t j = 0; j < labels.size(); ++j) {
      if (!scores[i][j].value) continue;
      draw_cell({left + cell * static_cast<double>(j), top + offset}, cell, *scores[i][j].value,
                fmt::format("{} vs {}: {}", labels[i], labels[j], bracketed(scores[i][j], percent)),
                canvas);
    }
  }
  const double right = left + cell * count, bottom = top + cell * count;
  canvas.line({{left, top}, {right, top}, {right, bottom}, {left, bottom}, {left, top}}, grid_pen);
  canvas.size = {std::max(canvas.size.x, right + 2), bottom + 28 + line_height};
  draw_colour_bar({std::min(left, canvas.size.x - legend_width - 12), bottom + 8}, canvas);
}

}  // namespace plyscale::analysis
