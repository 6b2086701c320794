// Lays out the three kinds of chart, which know nothing of games.
#pragma once

#include <string>
#include <vector>

#include "analysis/document/chart.hpp"
#include "analysis/figures/canvas.hpp"

namespace plyscale::analysis {

inline constexpr double units_per_mm = 96 / 25.4;

// Of a journal's page with two columns.
inline constexpr double column_width = 84 * units_per_mm;
inline constexpr double page_width = 175 * units_per_mm;

/// A cross-table of many agents may come out wider.
Canvas draw(const Chart& chart, double width);

// Each writes `heading` at the top of a canvas that has its width, and gives it its height.
void draw(const std::vector<Plot>& panels, const std::string& heading, Canvas& canvas);
void draw(const Forest& forest, const std::string& heading, Canvas& canvas);
void draw(const CrossTable& table, const std::string& heading, Canvas& canvas);

/// Writes the heading, and after it what all labels share. Returns the height that this takes.
double draw_heading(const std::string& heading, const std::string& shared, Canvas& canvas);

}  // namespace plyscale::analysis
