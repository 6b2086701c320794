// Shapes and text in SVG. Everything is in pixels, from the top left.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace plyscale::analysis {

struct Xy {
  double x = 0;
  double y = 0;
};

struct Pen {
  std::string_view colour;
  double width = 1;
  bool dashed = false;
};

inline constexpr std::string_view ink = "#222222";
inline constexpr std::string_view grey = "#8c8c8c";
inline constexpr Pen grid_pen{"#e4e4e4"};

/// Each of this many series has a colour that colour-blind readers can tell apart, and a shape.
inline constexpr std::size_t most_series = 6;
std::string_view series_colour(std::size_t series);

inline constexpr double font_size = 12;
inline constexpr double line_height = 17;

/// All text is monospaced, so that its width is known without the reader's font.
double text_width(std::string_view text, double size = font_size);

struct TextStyle {
  enum Anchor { start, middle, end };

  Anchor anchor = start;
  double size = font_size;
  std::string_view colour = ink;
  bool upright = false;  ///< Reads from bottom to top.
};

class Svg {
 public:
  void line(const std::vector<Xy>& points, const Pen& pen);
  void area(const std::vector<Xy>& points, std::string_view colour, double opacity = 1);
  void box(Xy corner, Xy size, std::string_view colour, std::string_view tooltip = "");
  void marker(Xy centre, std::size_t shape, std::string_view colour, bool hollow,
              std::string_view tooltip = "");
  /// An interval's arm, from its estimate outwards. An `open` one ends in an arrow.
  void whisker(Xy from, Xy to, std::string_view colour, bool open);
  /// `at` is level with the middle of the letters.
  void text(Xy at, std::string_view text, const TextStyle& style = {});

  std::string finish(Xy size, std::string_view title) const;

 private:
  std::string body_;
};

}  // namespace plyscale::analysis
