#include <algorithm>
#include <functional>
#include <iostream>
#include <iterator>
#include <memory>
#include <string>
#include <utility>

#include "engine/base/encoding.hpp"
#include "engine/base/text.hpp"
#include "engine/core/catalog.hpp"
#include "engine/core/position_reader.hpp"
#include "engine/core/solver.hpp"
#include "runner/cli/command.hpp"
#include "runner/cli/console.hpp"
#include "runner/job/loaded_plan.hpp"

namespace plyscale {
namespace {

/// Visits each line of standard input as soon as it is there, so that a program can converse.
void for_each_input_line(const std::function<void(std::string_view)>& visit) {
  for (std::string bytes; std::getline(std::cin, bytes);) {
    // In UTF-16, a newline's byte is only half of a character.
    if (is_utf16(bytes) && !std::cin.eof())
      bytes.append("\n").append(std::istreambuf_iterator(std::cin), {});
    std::string text = as_text(std::move(bytes), "standard input");
    if (text.ends_with('\n')) text.pop_back();
    for (const std::string_view line : split(text, '\n')) visit(line);
  }
}

/// Echoes the line's moves with their score, or else says why not. Returns an exit code.
int solve_line(std::string_view text, const std::string& place, const Rules& rules,
               Position& position, Solver& solver) {
  constexpr std::string_view if_empty = "the line is empty, which stands for the start position";
  try {
    const WrittenLine line = read_lone_position(rules, position, text);
    if (line.is_filler) return exit_done;
    if (!line.doubt.empty()) console().warn(place + ": " + line.doubt);
    if (position.record().empty()) note(fmt::format("{}: {}", place, if_empty));
    const int score = solver.score(position, {});
    print(position.record().empty() ? fmt::format("{}\n", score)
                                    : fmt::format("{} {}\n", line.moves, score));
    return exit_done;
  } catch (const BadInput& error) {
    note(fmt::format("{}: {}", place, error.what()));
    return exit_bad_input;
  } catch (const Unsolved& error) {
    note(position.record().empty() ? fmt::format("{}: {}; {}", place, error.what(), if_empty)
                                   : fmt::format("{}: {}", place, error.what()));
    return exit_failed;
  }
}

/// Goes on after a line that is illegal or takes too long, and returns the worst exit code.
int solve_lines(const std::string& game, const SolverLimits& limits, const Catalog& catalog) {
  const Setting setting = named_game(catalog, game, console());
  const auto solver = at_place(setting.game().title(),
                               [&] { return catalog.make_solver(setting.rules(), limits); });
  const auto position = setting.rules().start();
  int code = exit_done;
  int number = 0;
  for_each_input_line([&](std::string_view line) {
    code = std::max(code, solve_line(line, fmt::format("line {}", ++number), setting.rules(),
                                     *position, *solver));
  });
  return code;
}

}  // namespace

Command solve_command() {
  struct Options {
    std::string game;
    SolverLimits limits;
  };
  const auto o = std::make_shared<Options>();
  return {"solve",
          "Give the exact score of each position on standard input",
          {game_argument(o->game),
           number("--threads", o->limits.threads, 1, 256, "threads in one search (1)"),
           number("--seconds", o->limits.seconds, Decimal(1) / 1000, 10'000'000,
                  "the limit for each position (600)"),
           number("--table-mb", o->limits.table_mb, 1, 1 << 20, "the table's largest size (256)")},
          [o](const Context& context) { return solve_lines(o->game, o->limits, context.catalog); }};
}

}  // namespace plyscale
