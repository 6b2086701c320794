#include "runner/query/export.hpp"

#include <algorithm>
#include <array>

#include <fmt/compile.h>

#include "runner/query/selection.hpp"
#include "runner/store/results_reader.hpp"

namespace plyscale {
namespace {

/// A name that ends in an underscore stands for a column per seat.
std::vector<std::string> columns_for(int seats) {
  std::vector<std::string> columns;
  for (const std::string_view name :
       {"game", "opening", "seed", "index", "agent_", "score_", "label_", "points_", "plies", "end",
        "faults_", "moves_made_", "nodes_", "depth_", "seconds_", "slowest_", "run", "trace",
        "moves"}) {
    if (!name.ends_with('_')) columns.emplace_back(name);
    for (int seat = 0; seat < seats && name.ends_with('_'); ++seat) {
      columns.push_back(fmt::format("{}{}", name, seat));
    }
  }
  return columns;
}

void write_key(RecordWriter& out, const GameRow& game, const MatchBlock& block) {
  out.name(game.spec);
  out.name(game.opening);
  out.number(game.seed);
  out.cells([&block](std::size_t row) { return block.first + row; });
}

void write_moves(RecordWriter& out, const Rows& rows) {
  out.cells([&rows](std::size_t row) { return rows.moves_of(row); });
}

void write_by_seat(RecordWriter& out, int columns, const Rows& rows, const auto& values) {
  for (int seat = 0; seat < columns; ++seat)
    seat < rows.seats ? out.numbers(&values[seat], rows.seats) : out.blank();
}

std::vector<std::string> answer_columns() {
  return {"game", "opening", "seed",  "index", "grader",  "agent", "label", "phase",
          "best", "got",     "nodes", "depth", "seconds", "run",   "moves"};
}

void write_answers(RecordWriter& out, const Tables& tables, const MatchBlock& block) {
  const Rows& rows = block.rows;
  const GameRow& graded = tables.games[block.key.game];
  const AgentRow& agent = tables.agents[block.key.agents.front()];
  write_key(out, graded, block);
  out.name(graded.grader);
  out.name(agent.spec);
  out.name(agent.label);
  const Grades grades(rows);
  out.numbers(grades.phase.data());
  out.numbers(grades.best.data());
  out.numbers(grades.got.data());
  out.numbers(rows.nodes.data());
  out.numbers(rows.depth.data());
  out.numbers(rows.seconds.data());
  out.number(block.run);
  write_moves(out, rows);
}

void write_matches(RecordWriter& out, const Tables& tables, int columns, const MatchBlock& block) {
  const Rows& rows = block.rows;
  const auto names = [&](std::string AgentRow::* field) {
    for (int seat = 0; seat < columns; ++seat)
      seat < rows.seats ? out.name(tables.agents[block.key.agents[seat]].*field) : out.blank();
  };
  const auto numbers = [&](const auto& values) { write_by_seat(out, columns, rows, values); };
  write_key(out, tables.games[block.key.game], block);
  names(&AgentRow::spec);
  numbers(rows.score);
  names(&AgentRow::label);
  numbers(rows.points);
  out.numbers(rows.plies.data());
  out.cells([&rows](std::size_t row) {
    return RecordEncoder::Name{end_names[static_cast<int>(rows.end[row])]};
  });
  numbers(rows.faults);
  numbers(rows.moves_made);
  numbers(rows.nodes);
  numbers(rows.depth);
  numbers(rows.seconds);
  numbers(rows.slowest);
  out.number(block.run);
  out.cells([&rows, digits = std::array<char, 16>()](std::size_t row) mutable {
    fmt::format_to(digits.data(), FMT_COMPILE("{:016x}"), rows.trace[row]);
    return std::string_view(digits.data(), digits.size());
  });
  write_moves(out, rows);
}

bool has_cpu_seconds(const ExportOptions& options) {
  return options.cpu_seconds || !options.columns.empty();
}

/// A program may rely on the usual columns being all, so later ones come only on request.
std::vector<std::string> columns_of(const ExportOptions& options, int seats,
                                    bool has_adjudication) {
  std::vector<std::string> columns = options.accuracy ? answer_columns() : columns_for(seats);
  for (int seat = 0; seat < seats && has_cpu_seconds(options); ++seat)
    columns.push_back(options.accuracy ? "cpu_seconds" : fmt::format("cpu_seconds_{}", seat));
  if (has_adjudication) columns.emplace_back("adjudicate");
  return columns;
}

}  // namespace

void export_matches(const Results& results, const ExportOptions& options, TextSink sink,
                    const Notices& notices) {
  const Tables& tables = results.tables();
  const TaskKind kind = options.accuracy ? TaskKind::graded_position : TaskKind::match;
  auto entries = Selection(tables, options.only, notices).entries(results);
  std::erase_if(entries,
                [&](const auto* entry) { return tables.games[entry->first.game].kind() != kind; });
  if (entries.empty() && !options.accuracy &&
      std::ranges::count(tables.games, TaskKind::graded_position, &GameRow::kind) > 0)
    notices.note("there are no matches; --accuracy gives the graded moves");
  const int seats = options.accuracy ? 1 : tables.seats();
  const bool has_adjudication = tables.has_adjudication();
  const std::vector<std::string> columns = columns_of(options, seats, has_adjudication);
  std::vector<std::string> chosen = options.columns.empty() ? columns : options.columns;
  if (options.without_moves)
    std::erase_if(chosen, [](const auto& name) { return name == "moves" || name == "trace"; });
  RecordWriter out(std::move(sink), options.encoder, columns, chosen);
  ResultsReader reader(results, std::move(entries),
                       out.writes("moves") ? Moves::read : Moves::skip);
  reader.choose_columns([&](std::string_view dataset) { return out.writes(dataset); });
  while (const MatchBlock* block = reader.next()) {
    out.set_rows(block->rows.size());
    options.accuracy ? write_answers(out, tables, *block)
                     : write_matches(out, tables, seats, *block);
    if (has_cpu_seconds(options)) write_by_seat(out, seats, block->rows, block->rows.cpu_seconds);
    if (has_adjudication) out.name(tables.games[block->key.game].adjudicate);
  }
  out.flush();
}

}  // namespace plyscale
