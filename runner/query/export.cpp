#include "runner/query/export.hpp"

#include <algorithm>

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

void write_key(RecordWriter& out, const GameRow& game, std::uint64_t index) {
  out.text(game.spec);
  out.text(game.opening);
  out.number(game.seed);
  out.number(index);
}

std::vector<std::string> answer_columns() {
  return {"game", "opening", "seed",  "index", "grader",  "agent", "label", "phase",
          "best", "got",     "nodes", "depth", "seconds", "run",   "moves"};
}

void write_answer(RecordWriter& out, const Tables& tables, const MatchBlock& block,
                  std::size_t row) {
  const Rows& rows = block.rows;
  const GameRow& graded = tables.games[block.key.game];
  const AgentRow& agent = tables.agents[block.key.agents.front()];
  write_key(out, graded, block.first + row);
  out.text(graded.grader);
  out.text(agent.spec);
  out.text(agent.label);
  const Grades grades(rows);
  out.number(grades.phase[row]);
  out.number(grades.best[row]);
  out.number(grades.got[row]);
  out.number(rows.nodes[row]);
  out.number(rows.depth[row]);
  out.number(rows.seconds[row]);
  out.number(block.run);
  out.text(rows.moves_of(row));
}

void write_match(RecordWriter& out, const Tables& tables, int columns, const MatchBlock& block,
                 std::size_t row) {
  const Rows& rows = block.rows;
  const auto by_seat = [&](auto&& write) {
    for (int seat = 0; seat < rows.seats; ++seat) write(seat);
    for (int seat = rows.seats; seat < columns; ++seat) out.blank();
  };
  const auto names = [&](std::string AgentRow::* field) {
    by_seat([&](int seat) { out.text(tables.agents[block.key.agents[seat]].*field); });
  };
  const auto numbers = [&](const auto& column) {
    by_seat([&](int seat) { out.number(column[row * rows.seats + seat]); });
  };
  const GameRow& game = tables.games[block.key.game];
  write_key(out, game, block.first + row);
  names(&AgentRow::spec);
  numbers(rows.score);
  names(&AgentRow::label);
  numbers(rows.points);
  out.number(rows.plies[row]);
  out.text(end_names[static_cast<int>(rows.end[row])]);
  numbers(rows.faults);
  numbers(rows.moves_made);
  numbers(rows.nodes);
  numbers(rows.depth);
  numbers(rows.seconds);
  numbers(rows.slowest);
  out.number(block.run);
  out.text(fmt::format("{:016x}", rows.trace[row]));
  out.text(rows.moves_of(row));
}

void write_cpu_seconds(RecordWriter& out, int columns, const Rows& rows, std::size_t row) {
  for (int seat = 0; seat < rows.seats; ++seat)
    out.number(rows.cpu_seconds[row * rows.seats + seat]);
  for (int seat = rows.seats; seat < columns; ++seat) out.blank();
}

/// A program may rely on the usual columns being all, so later ones come only on request.
std::vector<std::string> columns_of(const ExportOptions& options, int seats,
                                    bool has_adjudication) {
  std::vector<std::string> columns = options.accuracy ? answer_columns() : columns_for(seats);
  for (int seat = 0; seat < seats && options.cpu_seconds; ++seat)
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
  ResultsReader reader(results, std::move(entries), Moves::read);
  const int seats = options.accuracy ? 1 : tables.seats();
  const bool has_adjudication = tables.has_adjudication();
  RecordWriter out(std::move(sink), options.as_json, columns_of(options, seats, has_adjudication));
  while (const MatchBlock* block = reader.next()) {
    for (std::size_t row = 0; row < block->rows.size(); ++row) {
      if (options.accuracy) {
        write_answer(out, tables, *block, row);
      } else {
        write_match(out, tables, seats, *block, row);
      }
      if (options.cpu_seconds) write_cpu_seconds(out, seats, block->rows, row);
      if (has_adjudication) out.text(tables.games[block->key.game].adjudicate);
    }
  }
  out.flush();
}

}  // namespace plyscale
