// The report as words, tables and figures, before any format is chosen. All text in it is raw:
// each format escapes it in its own way.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/document/chart.hpp"
#include "analysis/math/estimate.hpp"
#include "analysis/text/wording.hpp"

namespace plyscale::analysis {

inline constexpr std::size_t all_rows = SIZE_MAX;

struct Column {
  enum Kind { text, number, estimate };
  enum Shown { everywhere, in_terminal, in_files };

  std::string title;
  Kind kind = text;
  Shown shown = everywhere;
};

struct Cell {
  std::string text;               ///< What a reader sees; empty if there is nothing to show.
  Estimate unrounded;             ///< What CSV gives in a column of numbers or estimates.
  NumberFormat format = nullptr;  ///< What made the text of that; null for a count.
};

Cell text_cell(std::string text);
Cell count_cell(std::uint64_t count);
Cell number_cell(std::optional<double> number, NumberFormat format);
Cell estimate_cell(const Estimate& estimate, NumberFormat format);

struct ReportTable {
  std::string name;  ///< A part of its file name.
  std::string title;
  std::string note;
  std::vector<Column> columns;
  std::vector<std::vector<Cell>> rows;
  std::size_t rows_left_out = 0;
  bool in_terminal = true;

  /// A copy that lacks the columns which are shown only there.
  ReportTable without(Column::Shown shown) const;

  void cut_to(std::size_t most_rows);
};

struct Figure {
  std::string name;  ///< A part of its file name.
  std::string title;
  std::string caption;
  Chart chart;
};

struct Listing {
  std::string title;
  std::string text;
  bool is_open = false;  ///< Else a page folds it, and a terminal leaves it out.
};

/// One setting, or one topic that spans them.
struct Chapter {
  std::string name;  ///< A part of its files' names.
  std::string title;
  std::string subtitle;
  std::vector<std::string> findings;
  std::vector<std::string> warnings;
  std::vector<Figure> figures;
  std::vector<ReportTable> tables;
  std::vector<Listing> listings;
  std::size_t most_rows = all_rows;  ///< `add` cuts a table down to this.

  /// Leaves out a table without rows, and the columns in which no cell shows anything.
  void add(ReportTable table);
};

}  // namespace plyscale::analysis
