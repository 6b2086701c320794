#include <algorithm>
#include <charconv>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "engine/agents/features.hpp"
#include "engine/base/error.hpp"
#include "engine/core/catalog.hpp"
#include "engine/core/opening.hpp"
#include "engine/core/position_reader.hpp"
#include "runner/cli/command.hpp"
#include "runner/cli/console.hpp"
#include "runner/cli/ranks.hpp"
#include "runner/job/loaded_plan.hpp"
#include "runner/job/named_agent.hpp"
#include "runner/query/openings.hpp"
#include "runner/query/search.hpp"
#include "runner/run/bench.hpp"
#include "runner/store/format.hpp"
#include "runner/system/signals.hpp"
#include "runner/system/wording.hpp"
#include "runner/view/record_writer.hpp"

namespace plyscale {
namespace {

constexpr std::size_t domain_width = 22;

/// A long list of choices goes on in further lines.
std::vector<std::string> domain_lines(const Parameter& parameter) {
  if (parameter.choices.empty()) return {parameter.domain()};
  std::vector<std::string> lines{parameter.choices.front()};
  for (const std::string& choice : std::span(parameter.choices).subspan(1)) {
    if (lines.back().size() + choice.size() >= domain_width) lines.emplace_back();
    lines.back() += '|' + choice;
  }
  return lines;
}

std::string lines_for(const std::vector<Parameter>& parameters) {
  std::string text;
  for (const Parameter& parameter : parameters) {
    std::string head = parameter.name;
    if (!parameter.default_value.empty()) head += '=' + parameter.default_value;
    if (parameter.need == Parameter::Need::budget) head += " (budget)";
    if (parameter.need == Parameter::Need::required) head += " (required)";
    if (head.size() > 2 * domain_width) text += fmt::format("    {}\n", std::exchange(head, ""));
    const std::vector<std::string> domain = domain_lines(parameter);
    text += fmt::format("    {:<21} {:<{}} {}\n", head, domain[0], domain_width, parameter.help);
    for (std::size_t line = 1; line < domain.size(); ++line)
      text += fmt::format("    {:<21} {}\n", "", domain[line]);
  }
  return text;
}

std::string entry_for(const Declaration& declaration) {
  return fmt::format("\n  {}: {}\n{}", declaration.name, declaration.summary,
                     lines_for(declaration.parameters));
}

std::string terms_entry(const std::vector<Parameter>& terms) {
  std::string text = terms.empty() ? "" : "    terms for eval=features, with their weights\n";
  std::size_t width = 19;
  for (const Parameter& term : terms)
    width = std::max(width, term.name.size() + 1 + term.default_value.size());
  for (const Parameter& term : terms) {
    text +=
        fmt::format("      {:<{}} {}\n", term.name + '=' + term.default_value, width, term.help);
  }
  return text;
}

std::string evaluation_entry(const Declaration& evaluation) {
  std::string text = fmt::format("  {:<23} {}\n", evaluation.name, evaluation.summary);
  text += lines_for(evaluation.parameters);
  return evaluation.other_keys ? text + lines_for({*evaluation.other_keys}) : text;
}

/// Every game, agent and evaluation, with its parameters.
std::string listing_of(const Catalog& catalog) {
  std::string text = "Games\n";
  for (const GameKind& kind : catalog.games())
    text += entry_for(kind.declaration) + terms_entry(evaluations::term_parameters(catalog, kind));
  text += "\nAgents (one that has budgets takes exactly one)\n";
  for (const AgentKind& kind : catalog.agents()) text += entry_for(kind.declaration);
  text += "\nEvaluations (for an agent's eval, as in eval=features(TERM=2))\n\n";
  for (const Declaration& kind : catalog.evaluation_kinds()) text += evaluation_entry(kind);
  return text;
}

Option moves_option(std::string& moves) {
  return text("--moves", "MOVES", moves, "the position, as moves from the start or as a FEN");
}

/// A command that prints what `make` returns.
template <class Make>
std::function<int(const Context&)> printing(const Make& make) {
  return [make](const Context& context) {
    print(make(context.catalog));
    return exit_done;
  };
}

struct PositionOptions {
  std::string game;
  std::string moves;
};

struct GivenPosition {
  GivenPosition(const PositionOptions& options, const Catalog& catalog)
      : setting(named_game(catalog, options.game, console())), position(setting.rules().start()) {
    const WrittenLine line = at_place(
        "--moves", [&] { return read_lone_position(setting.rules(), *position, options.moves); });
    if (!line.doubt.empty()) console().warn("--moves: " + line.doubt);
  }

  Setting setting;
  std::unique_ptr<Position> position;
};

std::string decision_line(const GivenPosition& given, const std::string& agent, std::uint64_t seed,
                          int seat, const Catalog& catalog) {
  const Position& position = *given.position;
  if (position.over()) throw BadInput("--moves: the game is over, so there is nothing to search");
  if (seat >= position.seats() || (seat >= 0 && position.move_count(seat) == 0))
    throw BadInput("--seat: there is no seat {} to move here", seat);
  const Spec spec = named_agent(catalog, agent, given.setting.rules(), console());
  const Interruption interruption;
  const Choice choice =
      search_position(catalog, given.setting, position, seat < 0 ? position.first_mover() : seat,
                      spec, seed, interruption.token());
  const Decision& decision = choice.decision;
  return fmt::format(R"({{"move": {}, "value": {}, "depth": {}, "nodes": {}, "seconds": {:.9f}}})"
                     "\n",
                     json_string(position.notation(choice.seat, decision.move)),
                     decision.value ? fmt::format("{}", *decision.value) : "null", decision.depth,
                     decision.nodes, choice.seconds);
}

int print_bench(RankMonitor& monitor, const Catalog& catalog) {
  const auto print_row = [](auto... cells) {
    print(fmt::format("{:<12} {:<30} {:>12} {:>12}\n", cells...));
  };
  bool has_heading = false;
  const std::uint64_t signature = run_bench(monitor, catalog, [&](const Throughput& row) {
    if (!std::exchange(has_heading, true)) print_row("game", "agent", "moves/s", "nodes/s");
    print_row(row.game, row.agent, show_amount(row.moves),
              row.nodes > 0 ? show_amount(row.nodes) : "-");
  });
  print(fmt::format("signature {:016x}\n", signature));
  return exit_done;
}

int bench(const Context& context) {
  Network network;
  return take_part(network, context.catalog, usual_patience,
                   [&](RankMonitor& monitor) { return print_bench(monitor, context.catalog); });
}

Command openings_command() {
  const auto o = std::make_shared<OpeningsOptions>();
  return {"openings",
          "Make a book of distinct positions",
          {game_argument(o->game),
           number("--plies", o->plies, 1, Opening::most_plies, "the length of each line"),
           number("--count", o->count, 1, 100'000, "the number of lines"),
           text("--from", "FILE", o->from,
                "take the lines from this book or these games, and not from random play"),
           text("--balanced", "AGENT", o->balanced,
                "keep the positions that this agent finds most even"),
           number("--pool", o->pool, 1, 100, "positions that it rates for each one kept (8)"),
           seed_option(o->seed)},
          printing([o](const Catalog& catalog) { return make_book(*o, catalog, console()); })};
}

/// Also takes a `move_seed` of `export --per-move`.
Option move_seed_option(std::uint64_t& seed) {
  Option option = seed_option(seed);
  option.help = "a number, or an exported move_seed (default: 0)";
  option.take = [&seed, take_number = option.take](const std::string& value) {
    const char* const end = value.data() + value.size();
    const bool is_hex =
        value.starts_with("0x") &&
        std::from_chars(value.data() + 2, end, seed, 16) == std::from_chars_result{end};
    if (!is_hex) take_number(value);
  };
  return option;
}

Command search_command() {
  struct Options {
    PositionOptions position;
    std::string agent;
    std::uint64_t seed = 0;
    int seat = -1;
  };
  const auto o = std::make_shared<Options>();
  return {
      "search",
      "Show one decision of an agent, as JSON",
      {game_argument(o->position.game), text("AGENT", "", o->agent, "an agent's spec").required(),
       moves_option(o->position.moves), move_seed_option(o->seed),
       number("--seat", o->seat, 0, most_seats - 1,
              "who decides, where several seats move at once")},
      printing([o](const Catalog& catalog) {
        return decision_line({o->position, catalog}, o->agent, o->seed, o->seat, catalog);
      })};
}

Command perft_command() {
  struct Options {
    PositionOptions position;
    int depth = 0;
  };
  const auto o = std::make_shared<Options>();
  return {"perft",
          "Count the move sequences of a length",
          {game_argument(o->position.game),
           number("DEPTH", o->depth, 0, 200, "their length in plies").required(),
           moves_option(o->position.moves)},
          printing([o](const Catalog& catalog) {
            return fmt::format("{}\n",
                               GivenPosition(o->position, catalog).position->perft(o->depth));
          })};
}

}  // namespace

std::vector<Command> game_commands() {
  return {play_command(),
          openings_command(),
          search_command(),
          perft_command(),
          solve_command(),
          {"bench", "Measure throughput, and print a signature of play", {}, bench},
          {"list",
           "List the games, agents and evaluations, with their parameters",
           {},
           printing(&listing_of)}};
}

}  // namespace plyscale
