// The report in each of its formats.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/document/document.hpp"
#include "analysis/figures/charts.hpp"
#include "analysis/findings/report.hpp"

namespace plyscale::analysis {

// For a terminal: at most 100 columns wide, and free of control characters but for newlines.
std::string text_of(const Chapter& chapter);
std::string to_full_text(const Report& report);

/// The same in at most 100 lines, with the answer first.
std::string to_text(const Report& report);

using TextSink = std::function<void(std::string_view)>;

/// Unrounded and complete, with the keys that docs/reports.md lists.
void write_json(const Report& report, const TextSink& sink);
std::string to_json(const Report& report);

/// One page with figures and tables, which has no script and fetches nothing. A large study gets
/// a summary, and only its first chapters.
std::string to_html(const Report& report);

struct Artifact {
  std::string file_name;  ///< Unique, and made of `a`-`z`, `0`-`9`, `-`, `_` and one dot.
  std::string content;
};

struct FigureOptions {
  double width = page_width;
  /// Patterns as in a shell, for a file's name with or without its game and its extension. With
  /// none, all files are written.
  std::vector<std::string> picks;
  std::vector<std::string> columns;  ///< A table that has some of these has no others.
};

/// Names a pick or a column that fits nothing in the report. Empty if there is none.
std::string complaint_about(const FigureOptions& options, const Report& report);

using ArtifactSink = std::function<void(const Artifact&)>;

/// Each figure as SVG, PDF and PNG, and each table as CSV and LaTeX.
void write_figures(const Report& report, const FigureOptions& options, const ArtifactSink& sink);

}  // namespace plyscale::analysis
