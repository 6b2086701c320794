#include "runner/view/drawing.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "runner/system/console.hpp"

namespace plyscale {
namespace {

char mark_of(int seat) {
  constexpr std::string_view marks = "XOABCDEFGHIJKLMN";
  return seat == Scene::Grid::empty ? '.' : marks[seat % marks.size()];
}

std::string draw_board(const Scene::Facts& facts) {
  constexpr std::size_t width = 78;
  std::string text;
  std::size_t line_start = 0;
  for (const std::string& fact : facts) {
    if (text.size() > line_start && text.size() - line_start + fact.size() > width) {
      text += '\n';
      line_start = text.size();
    }
    text += "  " + printable(fact);
  }
  return text.empty() ? text : text + '\n';
}

std::string draw_board(const Scene::Grid& grid) {
  std::string text;
  for (int row = grid.rows - 1; row >= 0; --row) {
    text += grid.falls ? "  |" : fmt::format("{:3}", row + 1);
    for (int col = 0; col < grid.cols; ++col)
      text += {' ', mark_of(grid.owners[row * grid.cols + col])};
    text += grid.falls ? " |\n" : "\n";
  }
  text += "   ";
  for (int col = 0; col < grid.cols; ++col)
    text += {' ', static_cast<char>((grid.falls ? '1' : 'a') + col)};
  return text + '\n';
}

/// Seat 0 sits below, so that sowing goes anticlockwise.
std::string draw_board(const Scene::Pits& pits) {
  const std::size_t count = pits.rows[0].size();
  std::array<std::string, 2> numbers;
  std::array<std::string, 2> stones;
  for (std::size_t place = 0; place < count; ++place) {
    for (const std::size_t seat : {0, 1}) {
      const std::size_t pit = seat == 0 ? place : count - 1 - place;
      numbers[seat] += fmt::format("{:3} ", pit + 1);
      stones[seat] += fmt::format("({:2})", pits.rows[seat][pit]);
    }
  }
  return fmt::format(
      "  pit   {}\n        {}       seat 1, sowing leftwards\n  [{:3}] {:{}} [{:3}]\n"
      "        {}       seat 0, sowing rightwards\n  pit   {}\n",
      numbers[1], stones[1], pits.stores[1], "", 4 * count, pits.stores[0], stones[0], numbers[0]);
}

std::string headline(End end, std::span<const SeatResult> seats,
                     std::span<const std::string> names) {
  const auto name_of = [&](auto seat) { return names[seat - seats.begin()]; };
  const auto worst = std::ranges::min_element(seats, {}, &SeatResult::score);
  const auto best = std::ranges::max_element(seats, {}, &SeatResult::score);
  if (end != End::rules)
    return fmt::format("{} forfeits: {}", name_of(worst), end_names[static_cast<int>(end)]);
  if (seats.size() > 1 && best->score == worst->score) return "a draw";
  if (seats.size() == 1 || std::ranges::count(seats, best->score, &SeatResult::score) > 1)
    return "the game is over";
  return name_of(best) + " wins";
}

}  // namespace

std::string drawing_of(const Scene& scene) {
  std::string text = std::visit([](const auto& board) { return draw_board(board); }, scene.board);
  for (auto [name, values] : scene.counts) {
    if (std::ranges::none_of(values, std::identity())) continue;
    std::ranges::replace(name, '_', ' ');
    text += fmt::format("  {}: {}\n", name, fmt::join(values, " and "));
  }
  return text;
}

std::string seat_name(const Rules& rules, const Position& position, int seat) {
  std::string known_as = printable(rules.role(seat));
  if (known_as.empty() && std::holds_alternative<Scene::Grid>(position.scene().board))
    known_as = mark_of(seat);
  return known_as.empty() ? fmt::format("seat {}", seat)
                          : fmt::format("seat {} ({})", seat, known_as);
}

std::string notation_help(const Position& position, int seat) {
  const Scene scene = position.scene();
  const std::string example = position.notation(seat, 0);
  if (std::holds_alternative<Scene::Pits>(scene.board))
    return "A move is the number of one of your pits. Your store is beside the last.";
  const auto* const grid = std::get_if<Scene::Grid>(&scene.board);
  if (grid != nullptr && grid->falls) return "A move is the number of a column.";
  if (grid != nullptr && example.find('-') != std::string::npos)
    return "A slide is written c3-c4, and one that captures e2 is written c3-c4xe2.";
  return fmt::format("A move is written like {}.", printable(example));
}

std::string verdict_of(End end, std::span<const SeatResult> seats,
                       std::span<const std::string> names) {
  std::string text = fmt::format("Result: {}\n", headline(end, seats, names));
  for (std::size_t seat = 0; seat < seats.size(); ++seat) {
    const SeatResult& result = seats[seat];
    text += fmt::format("  {}: score {}", names[seat], result.score);
    if (!std::isnan(result.points)) text += fmt::format(", points {}", result.points);
    if (result.faults > 0) text += fmt::format(", faults {}", result.faults);
    text += '\n';
  }
  return text;
}

}  // namespace plyscale
