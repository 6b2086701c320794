// A canvas as SVG. Cairo's own would turn text into outlines, and has no tooltips.
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "analysis/figures/canvas.hpp"
#include "analysis/text/escape.hpp"

namespace plyscale::analysis {
namespace {

std::string tooltip_text(std::string_view text) {
  return text.empty() ? "" : fmt::format("<title>{}</title>", markup_text(text));
}

std::string element_of(const Canvas::Path& path) {
  std::string points, stroke;
  for (const auto& [x, y] : path.points)
    points += fmt::format("{}{:.1f},{:.1f}", points.empty() ? "" : " ", x, y);
  if (!path.pen.colour.empty()) {
    stroke = fmt::format(R"( stroke="{}" stroke-width="{}"{})", path.pen.colour, path.pen.width,
                         path.pen.dashed ? R"( stroke-dasharray="2 2")" : "");
  }
  if (path.fill.empty())
    return fmt::format("<polyline points=\"{}\" fill=\"none\"{}/>\n", points, stroke);
  return fmt::format("<polygon points=\"{}\" fill=\"{}\"{}{}>{}</polygon>\n", points, path.fill,
                     path.opacity < 1 ? fmt::format(R"( fill-opacity="{}")", path.opacity) : "",
                     stroke, tooltip_text(path.tooltip));
}

std::string element_of(const Canvas::Text& text) {
  constexpr std::array anchors{"start", "middle", "end"};
  const auto& [at, content, style] = text;
  return fmt::format(
      "<text x=\"{:.1f}\" y=\"{:.1f}\" font-size=\"{}\" text-anchor=\"{}\" "
      "fill=\"{}\"{}{}>{}</text>\n",
      at.x, at.y, style.size, anchors[style.anchor], style.colour,
      style.bold ? R"( font-weight="bold")" : "",
      style.upright ? fmt::format(" transform=\"rotate(-90 {:.1f} {:.1f})\"", at.x, at.y) : "",
      markup_text(content));
}

}  // namespace

std::string to_svg(const Canvas& canvas, std::string_view title, double zoom) {
  const Xy size{std::ceil(canvas.size.x), std::ceil(canvas.size.y)};
  std::string svg = fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1}\" "
      "viewBox=\"0 0 {2} {3}\" role=\"img\" font-family=\"{4}\">\n{5}\n"
      "<rect width=\"{2}\" height=\"{3}\" fill=\"{6}\"/>\n",
      zoom * size.x, zoom * size.y, size.x, size.y, font_family, tooltip_text(title), paper);
  for (const auto& mark : canvas.marks)
    svg += std::visit([](const auto& one) { return element_of(one); }, mark);
  return svg + "</svg>\n";
}

}  // namespace plyscale::analysis
