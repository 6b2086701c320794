#include "analysis/figures/charts.hpp"

#include "analysis/figures/labels.hpp"

namespace plyscale::analysis {

Canvas draw(const Chart& chart, double width) {
  Canvas canvas{.size = {width, 0}};
  std::visit([&](const auto& content) { draw(content, chart.heading, canvas); }, chart.content);
  return canvas;
}

double draw_heading(const std::string& heading, const std::string& shared, Canvas& canvas) {
  if (heading.empty() && shared.empty()) return 2;
  constexpr double middle = 7;
  double left = 1;
  if (!heading.empty()) {
    const std::string name = fitted(heading, 0.6 * canvas.size.x);
    canvas.text({left, middle}, name, {.bold = true});
    left += text_width(name, font_size, true) + 0.7 * font_size;
  }
  if (!shared.empty()) canvas.text({left, middle}, fitted(shared, canvas.size.x - left));
  return line_height + 3;
}

}  // namespace plyscale::analysis
