// Shapes and text, before any format is chosen. Lengths are in 96ths of an inch, from the top left.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace plyscale::analysis {

struct Xy {
  double x = 0;
  double y = 0;
};

/// Colours are written as `#rrggbb`, and an empty one draws nothing.
struct Pen {
  std::string_view colour;
  double width = 0.8;
  bool dashed = false;
};

inline constexpr std::string_view ink = "#222222";
inline constexpr std::string_view grey = "#8c8c8c";
inline constexpr std::string_view paper = "#ffffff";
inline constexpr Pen grid_pen{"#e4e4e4", 0.6};

/// Each of this many series has a colour that colour-blind readers can tell apart, and a shape.
inline constexpr std::size_t most_series = 6;
std::string_view series_colour(std::size_t series);

/// These all have the same metrics.
inline constexpr const char* font_family = "Liberation Sans,Arial,Helvetica,sans-serif";
inline constexpr double font_size = 10.67;  ///< Eight points.
inline constexpr double small_font_size = 9.33;
inline constexpr double line_height = 13;

struct TextStyle {
  enum Anchor { start, middle, end };

  Anchor anchor = start;
  double size = font_size;
  std::string_view colour = ink;
  bool upright = false;  ///< Reads from bottom to top.
  bool bold = false;
};

struct Canvas {
  /// It is closed if it has a fill.
  struct Path {
    std::vector<Xy> points;
    Pen pen;
    std::string fill;
    double opacity = 1;  ///< Of the fill.
    std::string tooltip;
  };

  struct Text {
    Xy at;  ///< On the baseline.
    std::string text;
    TextStyle style;
  };

  Xy size;
  std::vector<std::variant<Path, Text>> marks;

  void line(std::vector<Xy> points, const Pen& pen);
  void area(std::vector<Xy> points, std::string_view colour, double opacity = 1);
  void box(Xy corner, Xy extent, std::string_view colour, std::string_view tooltip = "");
  void marker(Xy centre, std::size_t shape, std::string_view colour, bool hollow,
              std::string_view tooltip = "");
  /// An interval's arm, from its estimate outwards. An `open` one ends in an arrow.
  void whisker(Xy from, Xy to, std::string_view colour, bool open);
  /// `at` is level with the middle of the letters.
  void text(Xy at, std::string_view text, const TextStyle& style = {});
};

/// In the font that this machine has for `font_family`.
double text_width(std::string_view text, double size = font_size, bool bold = false);

// The content of a file. Text stays text in SVG and PDF. PNG has 300 dots to the inch.
std::string to_svg(const Canvas& canvas, std::string_view title, double zoom = 1);
std::string to_pdf(const Canvas& canvas);
std::string to_png(const Canvas& canvas);

}  // namespace plyscale::analysis
