// What a figure shows, before it has a size.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "analysis/math/estimate.hpp"
#include "analysis/text/wording.hpp"

namespace plyscale::analysis {

struct Axis {
  std::string title;
  NumberFormat format = exact;  ///< Of single numbers. It also decides the unit of the ticks.
  bool logarithmic = false;
  bool ticks_at_data = false;  ///< For a swept parameter; otherwise at round numbers.
  double least_span = 0;
  bool from_zero = false;  ///< Whether a linear axis must show 0.
  std::string zero;        ///< The agent that it counts from, if any.

  std::string full_title() const { return zero.empty() ? title : title + " against " + zero; }
};

struct Point {
  double x = 0;
  Estimate y;         ///< Has a value.
  std::string name;   ///< Shown under the pointer.
  std::string label;  ///< Written beside it, if there is room.
  bool is_faint = false;
};

struct Series {
  enum Style { band, whiskers, joined_whiskers, bars, guide };

  std::string name;  ///< For the legend, unless empty.
  Style style = band;
  std::vector<Point> points;
};

/// Has at least one point.
struct Plot {
  Axis x, y;
  std::vector<Series> series;
  std::string heading;  ///< Of its panel, where there are several.
};

struct ForestRow {
  std::string label;
  Estimate estimate;  ///< Without a value, the row is a heading.
  std::string rank;   ///< Written before the label.
};

/// A row for each estimate, with its interval. At least one has a value.
struct Forest {
  Axis axis;
  std::vector<ForestRow> rows;
};

/// Row i's score against column j, where they met. Two digits must be enough to number the labels.
struct CrossTable {
  std::vector<std::string> labels;
  std::vector<std::vector<Estimate>> scores;
};

struct Chart {
  std::variant<std::vector<Plot>, Forest, CrossTable> content;
  std::string heading;  ///< The game's name.
};

}  // namespace plyscale::analysis
