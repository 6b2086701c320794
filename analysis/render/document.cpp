#include "analysis/render/document.hpp"

#include <algorithm>
#include <utility>

namespace plyscale::analysis {

Cell text_cell(std::string text) { return {.text = std::move(text)}; }

Cell count_cell(std::uint64_t count) {
  return {grouped(count), {.value = static_cast<double>(count)}};
}

Cell number_cell(std::optional<double> number, NumberFormat format) {
  return number ? Cell{format(*number), {.value = number}} : Cell{};
}

Cell estimate_cell(const Estimate& estimate, NumberFormat format) {
  if (!estimate.value && !estimate.low && !estimate.high) return {};
  return {bracketed(estimate, format), estimate};
}

void Chapter::add(Table table) {
  if (table.rows.empty()) return;
  for (auto column = std::ssize(table.columns) - 1; column >= 0; --column) {
    const auto is_blank = [column](const auto& row) { return row[column].text.empty(); };
    if (!std::ranges::all_of(table.rows, is_blank)) continue;
    table.columns.erase(table.columns.begin() + column);
    for (auto& row : table.rows) row.erase(row.begin() + column);
  }
  tables.push_back(std::move(table));
}

}  // namespace plyscale::analysis
