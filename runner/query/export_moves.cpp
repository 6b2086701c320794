// `export --per-move`.
#include <algorithm>
#include <map>

#include "engine/agents/team.hpp"
#include "engine/base/error.hpp"
#include "runner/query/export.hpp"
#include "runner/query/replayer.hpp"
#include "runner/query/selection.hpp"
#include "runner/store/results_reader.hpp"
#include "runner/system/cpus.hpp"
#include "runner/system/wording.hpp"

namespace plyscale {
namespace {

std::vector<std::string> move_columns(int seats, bool has_adjudication) {
  std::vector<std::string> columns{"game", "opening", "seed", "index"};
  for (int seat = 0; seat < seats; ++seat) columns.push_back(fmt::format("agent_{}", seat));
  columns.insert(columns.end(), {"ply", "seat", "agent", "move", "move_seed", "value", "depth",
                                 "nodes", "seconds"});
  if (has_adjudication) columns.emplace_back("adjudicate");
  return columns;
}

class MoveExporter {
 public:
  MoveExporter(const Results& results, const ExportOptions& options, const Catalog& catalog,
               TextSink sink, const Notices& notices)
      : tables_(results.tables()),
        notices_(notices),
        replayer_(catalog, results),
        out_(std::move(sink), options.encoder, move_columns(seats_, has_adjudication_),
             options.columns) {}

  void write(const MatchBlock& block) {
    const Decisions& recorded = block.rows.decisions;
    const auto at_once = static_cast<std::size_t>(64) * team_.size();
    for (std::size_t first = 0; first < block.rows.size(); first += at_once) {
      const std::size_t end = std::min(first + at_once, block.rows.size());
      std::vector<std::size_t> unrecorded;
      for (std::size_t row = first; row < end; ++row) {
        if (recorded.begin_of(row) == recorded.begin_of(row + 1)) unrecorded.push_back(row);
      }
      const std::map<std::size_t, Decisions> again = play_again(block, unrecorded);
      for (std::size_t row = first; row < end; ++row) {
        again.contains(row) ? write(block, row, again.at(row), 0)
                            : write(block, row, recorded, row);
      }
    }
  }

  void finish() {
    out_.flush();
    for (const auto& [cause, matches] : left_out_) {
      notices_.warn(fmt::format("left out {}, unrecorded and not to be played again, of {}",
                                show_matches(matches), cause));
    }
  }

 private:
  /// By row. Empty if some agent cannot.
  std::map<std::size_t, Decisions> play_again(const MatchBlock& block,
                                              const std::vector<std::size_t>& rows) {
    if (rows.empty()) return {};
    const Setting* setting = nullptr;
    std::vector<Spec> agents;
    try {
      agents = replayer_.agents(block.key);
      setting = &replayer_.setting(block.key.game);
    } catch (const BadInput& cause) {
      left_out_[cause.what()] += rows.size();
      return {};
    }
    if (!std::exchange(has_played_, true))
      notices_.note("playing unrecorded matches again, so their times are of this machine");
    std::map<std::size_t, Decisions> found;
    for (const std::size_t row : rows) found[row];
    const int tasks = static_cast<int>(std::min<std::size_t>(rows.size(), team_.size()));
    team_.for_each(tasks, [&](int task) {
      const auto runner =
          match_task().runner(replayer_.catalog(), tables_.games[block.key.game], *setting, agents);
      std::vector<RecordedChoice> choices;
      for (std::size_t nth = task; nth < rows.size(); nth += tasks) {
        const std::uint64_t index = block.first + rows[nth];
        if (runner->record(index, {}, choices).trace != block.rows.trace[rows[nth]]) {
          throw Failure("{}, index {}: its agents play another game than the stored one",
                        tables_.describe(block.key), index);
        }
        found.at(rows[nth]).append(0, choices);
      }
    });
    return found;
  }

  /// The text of each ply, or in a rule sheet of the part that `seat` has in it.
  std::string move_of(std::string_view ply, int seat, int game) {
    if (tables_.games[game].rules.empty()) return std::string(ply);
    std::unique_ptr<Position>& start = starts_[game];
    if (!start) start = replayer_.setting(game).rules().start();
    return move_in_ply(*start, ply, seat);
  }

  /// `decisions` has those of the block's `row` as its match number `match`.
  void write(const MatchBlock& block, std::size_t row, const Decisions& decisions,
             std::size_t match) {
    const GameRow& game = tables_.games[block.key.game];
    const std::vector<std::string_view> plies = plies_of(block.rows.moves_of(row));
    for (auto at = decisions.begin_of(match); at < decisions.begin_of(match + 1); ++at) {
      const int ply = decisions.ply[at], seat = decisions.seat[at];
      if (ply < 0 || ply >= std::ssize(plies) || seat < 0 || seat >= block.rows.seats)
        throw BadInput("{}: a recorded move is not in its match", tables_.describe(block.key));
      out_.name(game.spec);
      out_.name(game.opening);
      out_.number(game.seed);
      out_.number(block.first + row);
      for (const int agent : block.key.agents) out_.name(tables_.agents[agent].spec);
      for (int unused = block.rows.seats; unused < seats_; ++unused) out_.blank();
      out_.number(ply);
      out_.number(seat);
      out_.name(tables_.agents[block.key.agents[seat]].spec);
      const std::string move = move_of(plies[ply], seat, block.key.game);
      out_.name(move);
      const std::uint64_t seed = decisions.move_seed[at];
      const std::string seed_text = fmt::format("{:#018x}", seed);
      seed == 0 ? out_.blank() : out_.text(seed_text);
      out_.number(decisions.value[at]);
      out_.number(decisions.depth[at]);
      out_.number(decisions.nodes[at]);
      out_.number(decisions.seconds[at]);
      if (has_adjudication_) out_.name(game.adjudicate);
    }
  }

  const Tables& tables_;
  const Notices& notices_;
  int seats_ = tables_.seats();
  bool has_adjudication_ = tables_.has_adjudication();
  Replayer replayer_;
  RecordWriter out_;
  Team team_{usable_cpu_count()};
  bool has_played_ = false;
  std::map<int, std::unique_ptr<Position>> starts_;  ///< By setting.
  std::map<std::string, std::uint64_t> left_out_;    ///< The matches, by cause.
};

}  // namespace

void export_moves(const Results& results, const ExportOptions& options, const Catalog& catalog,
                  TextSink sink, const Notices& notices) {
  const Tables& tables = results.tables();
  auto entries = Selection(tables, options.only, notices).entries(results);
  std::erase_if(entries, [&](const auto* entry) {
    return tables.games[entry->first.game].kind() != TaskKind::match;
  });
  MoveExporter exporter(results, options, catalog, std::move(sink), notices);
  ResultsReader reader(results, std::move(entries), Moves::read);
  while (const MatchBlock* block = reader.next()) exporter.write(*block);
  exporter.finish();
}

}  // namespace plyscale
