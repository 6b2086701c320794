#include <algorithm>
#include <functional>
#include <span>
#include <sstream>
#include <utility>

#include <fmt/format.h>

#include "analysis/chapters/chapters.hpp"
#include "analysis/render/render.hpp"
#include "analysis/text/unicode.hpp"

namespace plyscale::analysis {
namespace {

constexpr int line_width = 100;
constexpr int gutter = 2;
/// Text is wrapped no narrower than this; a table that is still too wide is cut into several.
constexpr int narrowest_text = 14;

void write_paragraph(std::string& out, std::string_view text, std::string_view bullet = "") {
  const int indent = columns(bullet);
  bool first = true;
  for (const std::string& line : wrapped(text, line_width - indent)) {
    out += fmt::format("{:{}}{}\n", std::exchange(first, false) ? bullet : "", indent, line);
  }
}

/// A table's column, as it is laid out.
struct TextColumn {
  std::vector<std::string> cells;  ///< The title comes first.
  int width = 0;
  bool is_text = false;

  int least_width() const { return is_text ? std::min(width, narrowest_text) : width; }
};

/// Pads the brackets of estimates to one width, which lines up the values in front of them.
void align_values(std::span<std::string> cells) {
  const auto brackets = [](std::string_view cell) {
    return columns(cell.substr(std::min(cell.find(" ["), cell.size())));
  };
  int widest = 0;
  for (const std::string& cell : cells) widest = std::max(widest, brackets(cell));
  for (std::string& cell : cells) cell.append(widest - brackets(cell), ' ');
}

TextColumn text_column(const ReportTable& table, std::size_t i) {
  const Column& head = table.columns[i];
  TextColumn column{.cells = {head.title}, .is_text = head.kind == Column::text};
  for (const std::vector<Cell>& row : table.rows) column.cells.push_back(row[i].text);
  if (head.kind == Column::estimate) align_values(std::span(column.cells).subspan(1));
  for (const std::string& cell : column.cells) column.width = std::max(column.width, columns(cell));
  column.width = std::min(column.width, line_width / 2);
  return column;
}

template <class Width>
int total_width(const std::vector<TextColumn>& layout, Width width) {
  int total = 0;
  for (const TextColumn& column : layout) total += gutter + std::invoke(width, column);
  return total;
}

void write_row(std::string& out, const std::vector<TextColumn>& layout, std::size_t row) {
  std::vector<std::vector<std::string>> cells;
  std::size_t height = 0;
  for (const TextColumn& column : layout) {
    cells.push_back(wrapped(column.cells[row], column.width));
    height = std::max(height, cells.back().size());
  }
  for (std::size_t line = 0; line < height; ++line) {
    std::string text;
    for (std::size_t i = 0; i < layout.size(); ++i) {
      const std::string part = line < cells[i].size() ? cells[i][line] : "";
      const int padding = std::max(layout[i].width - columns(part), 0);
      text.append(gutter + (layout[i].is_text ? 0 : padding), ' ').append(part);
      text.append(layout[i].is_text ? padding : 0, ' ');
    }
    out.append(text, 0, text.find_last_not_of(' ') + 1) += '\n';
  }
}

void write_columns(std::string& out, std::vector<TextColumn> layout) {
  while (total_width(layout, &TextColumn::width) > line_width) {
    --std::ranges::max_element(layout, {}, [](const TextColumn& column) {
        return column.width - column.least_width();
      })->width;
  }
  write_row(out, layout, 0);
  for (const TextColumn& column : layout) out.append(gutter, ' ').append(column.width, '-');
  out += '\n';
  for (std::size_t row = 1; row < layout[0].cells.size(); ++row) write_row(out, layout, row);
}

void write_table(std::string& out, const ReportTable& table) {
  out += '\n';
  write_paragraph(out, table.title);
  std::vector<TextColumn> layout;
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    layout.push_back(text_column(table, column));
    if (total_width(layout, &TextColumn::least_width) <= line_width) continue;
    // The next part repeats the columns that name the rows.
    write_columns(out, {layout.begin(), layout.end() - 1});
    out += '\n';
    const int names = layout[1].is_text && layout.size() > 2 ? 2 : 1;
    layout.erase(layout.begin() + names, layout.end() - 1);
  }
  write_columns(out, std::move(layout));
  if (table.rows_left_out > 0)
    out += fmt::format("  ... and {} more\n", grouped(table.rows_left_out));
  if (!table.note.empty()) write_paragraph(out, table.note, "  ");
}

void write_listing(std::string& out, const Listing& listing) {
  out += '\n';
  write_paragraph(out, listing.title);
  std::istringstream lines(listing.text);
  for (std::string line; std::getline(lines, line);) write_paragraph(out, line, "  | ");
}

}  // namespace

std::string text_of(const Chapter& chapter) {
  std::string out;
  write_paragraph(out, chapter.title);
  out.append(std::min(columns(chapter.title), line_width), '=') += '\n';
  if (!chapter.subtitle.empty()) write_paragraph(out, chapter.subtitle);
  if (!chapter.findings.empty()) out += '\n';
  for (const std::string& finding : chapter.findings) write_paragraph(out, finding, "* ");
  if (!chapter.warnings.empty()) out += '\n';
  for (const std::string& warning : chapter.warnings) write_paragraph(out, warning, "Warning: ");
  for (const ReportTable& table : chapter.tables) {
    if (table.in_terminal) write_table(out, table.without(Column::in_files));
  }
  for (const Listing& listing : chapter.listings) {
    if (listing.is_open) write_listing(out, listing);
  }
  return out + '\n';
}

std::string to_full_text(const Report& report) {
  if (report.settings.empty()) return fmt::format("{}\n", no_matches);
  std::string out = report.overall ? text_of(overall_chapter(report, all_rows)) : "";
  for (const SettingReport& setting : report.settings)
    out += text_of(setting_chapter({setting, report.agents}));
  for (const Trend& trend : report.trends) out += text_of(trend_chapter(trend, all_rows));
  write_paragraph(out, how_to_read);
  return out;
}

}  // namespace plyscale::analysis
