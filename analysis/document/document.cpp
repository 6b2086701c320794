#include "analysis/document/document.hpp"

#include <algorithm>
#include <utility>

namespace plyscale::analysis {
namespace {

template <class Condition>
void erase_columns_if(ReportTable& table, Condition condition) {
  for (auto column = std::ssize(table.columns) - 1; column >= 0; --column) {
    if (!condition(column)) continue;
    table.columns.erase(table.columns.begin() + column);
    for (auto& row : table.rows) row.erase(row.begin() + column);
  }
}

}  // namespace

Cell text_cell(std::string text) { return {.text = std::move(text)}; }

Cell count_cell(std::uint64_t count) {
  return {grouped(count), {.value = static_cast<double>(count)}};
}

Cell number_cell(std::optional<double> number, NumberFormat format) {
  return number ? Cell{format(*number), {.value = number}, format} : Cell{};
}

Cell estimate_cell(const Estimate& estimate, NumberFormat format) {
  if (!estimate.value && !estimate.low && !estimate.high) return {};
  return {bracketed(estimate, format), estimate, format};
}

ReportTable ReportTable::without(Column::Shown shown) const {
  ReportTable table = *this;
  erase_columns_if(table, [&](std::size_t column) { return columns[column].shown == shown; });
  return table;
}

void ReportTable::cut_to(std::size_t most_rows) {
  if (rows.size() <= most_rows) return;
  rows_left_out += rows.size() - most_rows;
  rows.resize(most_rows);
}

void Chapter::add(ReportTable table) {
  if (table.rows.empty()) return;
  table.cut_to(most_rows);
  erase_columns_if(table, [&](std::size_t column) {
    return std::ranges::all_of(table.rows,
                               [&](const auto& row) { return row[column].text.empty(); });
  });
  tables.push_back(std::move(table));
}

}  // namespace plyscale::analysis
