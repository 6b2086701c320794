#include <algorithm>

#include "analysis/figures/axis.hpp"
#include "analysis/figures/charts.hpp"
#include "analysis/figures/labels.hpp"

namespace plyscale::analysis {
namespace {

/// A taller chart repeats its ticks at the top.
constexpr std::size_t most_rows_for_one_axis = 30;

/// A narrower chart has no column of numbers.
constexpr double least_width_for_numbers = 450;

}  // namespace

void draw(const Forest& forest, const std::string& heading, Canvas& canvas) {
  const auto& [axis, rows] = forest;
  std::vector<std::string> names(rows.size());
  std::ranges::transform(rows, names.begin(), &ForestRow::label);
  const Differences labels = row_labels(names, 0.45 * canvas.size.x);
  const bool has_numbers = canvas.size.x >= least_width_for_numbers;
  std::vector<double> data;
  double rank_width = 0, label_width = 0, number_width = 0;
  for (std::size_t nth = 0; const ForestRow& row : rows) {
    append_numbers(data, row.estimate);
    rank_width = std::max(rank_width, text_width(row.rank));
    label_width = std::max(label_width, text_width(labels.own[nth++]));
    if (has_numbers)
      number_width = std::max(number_width, text_width(bracketed(row.estimate, axis.format)));
  }
  const bool two_axes = rows.size() > most_rows_for_one_axis;
  const double left = rank_width + label_width + 8;
  const double right = canvas.size.x - number_width - 14;
  const double top = draw_heading(heading, labels.shared, canvas) + (two_axes ? line_height : 0);
  const double bottom = top + line_height * static_cast<double>(rows.size());
  const AxisScale scale(axis, data, left, right);

  for (const auto& [pixel, text] : scale.ticks(true)) {
    canvas.line({{pixel, top}, {pixel, bottom}}, grid_pen);
    canvas.line({{pixel, bottom}, {pixel, bottom + 3}}, {ink});
    canvas.text({pixel, bottom + 10}, text, {TextStyle::middle});
    if (two_axes) canvas.text({pixel, top - 7}, text, {TextStyle::middle});
  }
  canvas.line({{left, bottom}, {right, bottom}}, {ink});
  canvas.text({(left + right) / 2, bottom + 11 + line_height},
              fitted(scale.title(), right - left + 24), {TextStyle::middle});

  double y = top - line_height / 2;
  for (std::size_t nth = 0; const auto& [label, estimate, rank] : rows) {
    y += line_height;
    if (!rank.empty())
      canvas.text({rank_width - 2, y}, rank.substr(0, rank.find(' ')), {TextStyle::end});
    canvas.text({rank_width + 1, y}, labels.own[nth++], {.colour = estimate.value ? ink : grey});
    if (!estimate.value) continue;
    const auto& [value, low, high] = estimate;
    const Xy at{scale.pixel(*value), y};
    const std::string_view colour = series_colour(0);
    canvas.line({{left, y}, {right, y}}, grid_pen);
    if (low || high) {
      canvas.whisker(at, {low ? scale.pixel(*low) : left, y}, colour, !low);
      canvas.whisker(at, {high ? scale.pixel(*high) : right, y}, colour, !high);
    }
    canvas.marker(at, 0, colour, !estimate.bounded(), rank + label);
    if (has_numbers) canvas.text({right + 12, y}, bracketed(estimate, axis.format));
  }
  canvas.size.y = bottom + 2 * line_height + 6;
}

}  // namespace plyscale::analysis
