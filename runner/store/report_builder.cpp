#include "runner/store/report_builder.hpp"

#include <algorithm>
#include <cctype>
#include <set>
#include <utility>

#include "analysis/spec.hpp"
#include "engine/base/text.hpp"
#include "engine/gdl/sheet.hpp"
#include "runner/store/entries.hpp"
#include "runner/store/plan.hpp"
#include "runner/store/stored_spec.hpp"

namespace plyscale {
namespace {

// The analysis reads the column of endings as it is stored.
constexpr bool is_same_ending(End stored, analysis::Ending read) {
  return static_cast<int>(stored) == static_cast<int>(read);
}
static_assert(is_same_ending(End::crash, analysis::Ending::crash) &&
              is_same_ending(End::resignation, analysis::Ending::resignation) &&
              is_same_ending(End::adjudication, analysis::Ending::adjudication) &&
              is_same_ending(End::max_plies, analysis::Ending::max_plies));

/// A game clock gets a number, so that a sweep of clocks is a family. As in FIDE's laws, that is
/// the time for sixty moves.
analysis::Spec agent_for_analysis(const AgentRow& row) {
  analysis::Spec agent = stored_spec(row.spec, row.parameters);
  if (!analysis::has_game_clock(agent)) return agent;
  const std::string clock = stored_phrase(row.spec).arguments["clock"];
  const auto parts = split(clock, '+');
  const auto seconds = [](std::string_view part) {
    return Decimal::parse(part).value_or(0).real();
  };
  std::ranges::find(agent.parameters, "clock", &analysis::Parameter::name)->number =
      seconds(parts.front()) + (parts.size() > 1 ? 60 * seconds(parts.back()) : 0);
  return agent;
}

/// Empty for a rule sheet, which has its title.
std::string proper_name_of(const analysis::Setting& setting) {
  std::string name = setting.title.empty() ? setting.game.name : "";
  if (name == "connect4") return "Connect Four";
  if (name == "tictactoe") return "Tic-Tac-Toe";
  if (!name.empty()) name[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(name[0])));
  return name;
}

analysis::Tables tables_for_analysis(const Results& results, const KeepsPairing& keeps,
                                     std::optional<int> anchor) {
  const Tables& tables = results.tables();
  analysis::Tables plain;
  for (const GameRow& game : tables.games) {
    plain.settings.push_back(
        {stored_spec(game.spec, game.parameters), game.opening, game.seed, game.seats,
         static_cast<std::uint64_t>(std::ranges::count(game.book, '\n')), anchor, game.title,
         game.book, gdl::caveats_of(game.rules), game.adjudicate});
    if (!anchor && game.anchor >= 0) plain.settings.back().anchor = game.anchor;
    plain.settings.back().proper_name = proper_name_of(plain.settings.back());
  }
  for (const EntryRow& entry : tables.entries) plain.settings[entry.game].is_adaptive = true;
  for (AdaptiveExperiment& experiment : adaptive_experiments(tables, current_entries(tables)))
    plain.fields.push_back(std::move(experiment.field));
  std::set<std::string> learners;
  for (const CheckpointRow& row : tables.checkpoints) {
    if (!row.model.empty())
      plain.checkpoints.push_back({row.game, row.learner, row.model, row.seconds});
    learners.insert(row.learner);
  }
  for (const AgentRow& agent : tables.agents) {
    const std::string evaluation =
        learners.empty() ? "" : stored_phrase(agent.spec).arguments["eval"];
    plain.agents.push_back(
        {agent_for_analysis(agent), agent.label, learners.contains(evaluation) ? evaluation : ""});
  }
  for (const PlanRow& row : current_plan(results)) {
    if (tables.games[row.game].kind() == TaskKind::match && (!keeps || keeps(row))) {
      plain.plan.push_back(pairing_of(row));
    }
  }
  for (const RunRow& run : tables.runs) {
    plain.runs.push_back({run.name, run.job, run.version, run.commit, run.compiler, run.cpu,
                          run.hosts, run.slurm_job, run.ranks, run.threads, run.start, run.end});
  }
  return plain;
}

}  // namespace

ReportBuilder::ReportBuilder(const Results& results, const KeepsPairing& keeps,
                             std::optional<int> anchor)
    : analysis_(tables_for_analysis(results, keeps, anchor)),
      hashers_(results.tables().games.begin(), results.tables().games.end()) {
  const Tables& tables = results.tables();
  for (int row = 0; row < std::ssize(tables.games); ++row) {
    const GameRow& graded = tables.games[row];
    if (graded.kind() != TaskKind::graded_position) continue;
    // A setting is always listed before its graded positions.
    const auto setting = std::ranges::find_if(
        tables.games, [&](const GameRow& game) { return game.setting() == graded.setting(); });
    Grading& grading = gradings_[row] = {static_cast<int>(setting - tables.games.begin())};
    const auto reference = std::ranges::find(tables.agents, graded.grader, &AgentRow::spec);
    if (reference != tables.agents.end()) grading.reference = reference - tables.agents.begin();
  }
}

ResultsReader ReportBuilder::reader(const Results& results,
                                    std::vector<const Results::Entry*> entries) const {
  return {results, std::move(entries), std::bind_front(&ReportBuilder::needs_moves, this)};
}

void ReportBuilder::add(const MatchBlock& block) {
  const Rows& rows = block.rows;
  if (const auto graded = gradings_.find(block.key.game); graded != gradings_.end()) {
    const Grades grades(rows);
    analysis_.add(analysis::Answers{graded->second.setting, block.key.agents.front(),
                                    graded->second.reference, grades.phase, grades.best, grades.got,
                                    rows.nodes, rows.depth, rows.seconds});
    analysis_.add(timings_of(block, graded->second.setting));
    return;
  }
  analysis_.add(timings_of(block, block.key.game));
  const std::vector<std::uint64_t> hashes = hashers_[block.key.game].take(block);
  analysis_.add(analysis::OpeningHashes{block.key.game, block.first, hashes});
  analysis_.add(
      analysis::Block{block.key.game,
                      block.key.agents,
                      block.first,
                      rows.plies,
                      {reinterpret_cast<const std::uint8_t*>(rows.end.data()), rows.size()},
                      rows.trace,
                      rows.score,
                      rows.points,
                      rows.faults,
                      rows.moves_made,
                      rows.nodes,
                      rows.depth,
                      rows.seconds,
                      rows.slowest});
  if (const Decisions& moves = rows.decisions; moves.size() > 0) {
    analysis_.add(analysis::Decisions{block.key.game, block.key.agents, moves.ply, moves.seat,
                                      moves.value, moves.seconds});
  }
  for (const auto& [row, seat, kind, remark] : rows.incidents) {
    analysis_.add(analysis::Incident{block.key.game, block.key.agents[seat], seat,
                                     block.first + row, static_cast<std::uint8_t>(kind), remark});
  }
}

void ReportBuilder::add_all(const Results& results, std::vector<const Results::Entry*> entries,
                            const Pulse& pulse) {
  ResultsReader blocks = reader(results, std::move(entries));
  while (const MatchBlock* block = blocks.next()) {
    add(*block);
    pulse();
  }
}

}  // namespace plyscale
