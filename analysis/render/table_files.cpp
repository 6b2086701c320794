#include "analysis/render/table_files.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "analysis/text/escape.hpp"
#include "analysis/text/unicode.hpp"

namespace plyscale::analysis {
namespace {

std::string csv_number(std::optional<double> number) { return number ? exact(*number) : ""; }

/// A column of a `tabular`, from its head down.
struct LatexColumn {
  std::string alignment;
  std::vector<std::string> cells;

  bool repeats(const LatexColumn& other) const {
    return std::equal(cells.begin() + 1, cells.end(), other.cells.begin() + 1);
  }
};

/// Writes the numbers of one column alike.
class NumberStyle {
 public:
  NumberStyle(const ReportTable& table, std::size_t column) {
    std::vector<double> sizes;
    for (const std::vector<Cell>& row : table.rows) {
      const Cell& cell = row[column];
      if (cell.format == nullptr || !cell.unrounded.value) continue;
      is_mixed_ = is_mixed_ || (format_ != nullptr && format_ != cell.format);
      format_ = cell.format;
      if (*cell.unrounded.value != 0) sizes.push_back(std::abs(*cell.unrounded.value));
    }
    std::ranges::sort(sizes);
    if (!is_mixed_) unit_ = unit_for(format_, sizes.empty() ? 1 : sizes[sizes.size() / 2]);
    is_fine_ = !sizes.empty() && sizes.back() < 20;
  }

  const Unit& unit() const { return unit_; }

  std::string operator()(const Cell& cell, std::optional<double> number) const {
    if (!number) return "?";
    const double x = *number * unit_.factor;
    std::string text = positional(x, 3);
    if (cell.format == nullptr) text = cell.text;
    if (cell.format == exact || (is_mixed_ && cell.format != nullptr)) text = cell.format(x);
    if (cell.format == percent && !is_mixed_) text = fmt::format("{:.1f}", x);
    if (cell.format == elo_text) text = fmt::format("{:.{}f}", x, is_fine_ ? 1 : 0);
    if (text.find_first_not_of("-0.") == std::string::npos && text.starts_with('-'))
      text.erase(0, 1);
    return text.starts_with('-') ? "$-$" + latex_text(text.substr(1)) : latex_text(text);
  }

 private:
  NumberFormat format_ = nullptr;
  bool is_mixed_ = false;
  bool is_fine_ = false;
  Unit unit_;
};

/// The column, and that of its intervals if it has any.
std::vector<LatexColumn> latex_columns(const ReportTable& table, std::size_t column) {
  const auto& [title, kind, shown] = table.columns[column];
  const NumberStyle style(table, column);
  LatexColumn values{kind == Column::text ? "l" : "r", {latex_text(style.unit().after(title))}};
  LatexColumn intervals{"@{\\enspace}l", {"95\\% CI"}};
  bool has_intervals = false;
  for (const std::vector<Cell>& row : table.rows) {
    const Cell& cell = row[column];
    const auto& [value, low, high] = cell.unrounded;
    values.cells.push_back(value ? style(cell, value) : low || high ? "--" : latex_text(cell.text));
    intervals.cells.push_back(
        low == high ? "" : fmt::format("[{}, {}]", style(cell, low), style(cell, high)));
    has_intervals = has_intervals || low != high;
  }
  if (has_intervals) return {values, intervals};
  return {values};
}

}  // namespace

std::string csv_of(const ReportTable& table) {
  std::string out;
  for (const Column& column : table.columns) {
    append_csv_text(out, printable(column.title));
    out += ',';
    if (column.kind != Column::estimate) continue;
    for (const char* limit : {" low", " high"}) {
      append_csv_text(out, printable(column.title) + limit);
      out += ',';
    }
  }
  out.back() = '\n';
  for (const std::vector<Cell>& row : table.rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      const auto& [value, low, high] = row[i].unrounded;
      if (table.columns[i].kind == Column::text) append_csv_text(out, printable(row[i].text));
      out += csv_number(value) + ',';
      if (table.columns[i].kind == Column::estimate) {
        out += fmt::format("{},{},", csv_number(low), csv_number(high));
      }
    }
    out.back() = '\n';
  }
  return out;
}

std::string latex_of(const ReportTable& table) {
  std::vector<LatexColumn> columns;
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    const std::vector<LatexColumn> parts = latex_columns(table, column);
    const auto is_repeated = [&](const LatexColumn& earlier) {
      return parts.back().repeats(earlier);
    };
    if (parts.size() == 1 || std::ranges::none_of(columns, is_repeated))
      columns.insert(columns.end(), parts.begin(), parts.end());
  }
  std::string alignment;
  for (const LatexColumn& column : columns) alignment += column.alignment;
  std::string out = fmt::format(
      "% {}. Needs \\usepackage{{booktabs}}.\n{{\\setlength{{\\tabcolsep}}{{4pt}}%\n"
      "\\begin{{tabular}}{{@{{}}{}@{{}}}}\n\\toprule\n",
      latex_text(table.title), alignment);
  for (std::size_t row = 0; row <= table.rows.size(); ++row) {
    for (const LatexColumn& column : columns)
      out += (&column == &columns.front() ? "" : " & ") + column.cells[row];
    out += row == 0 ? " \\\\\n\\midrule\n" : " \\\\\n";
  }
  return out + "\\bottomrule\n\\end{tabular}}\n";
}

}  // namespace plyscale::analysis
