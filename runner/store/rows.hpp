#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "analysis/tables.hpp"
#include "engine/core/match.hpp"
#include "engine/core/player.hpp"
#include "runner/store/decisions.hpp"
#include "runner/store/index_set.hpp"
#include "runner/store/tables.hpp"

namespace plyscale {

/// A file keeps this many of each kind for an agent in a setting: the first, in its order.
inline constexpr int most_incidents = 10;

inline constexpr std::size_t longest_remark = 4096;

/// A fault in the match at `row`, of some Rows or of /matches, with what its player said of it.
struct IncidentRow {
  std::uint64_t row = 0;
  std::int32_t seat = 0;
  End kind = End::crash;
  std::string remark;

  static void fields(auto&& visit) {
    visit("row", &IncidentRow::row);
    visit("seat", &IncidentRow::seat);
    visit("kind", &IncidentRow::kind);
    visit("remark", &IncidentRow::remark);
  }
  bool operator==(const IncidentRow&) const = default;
};

/// What another program wrote, made fit for a file and a terminal: lines of valid UTF-8 with no
/// control character, cut to `longest_remark` bytes.
std::string fit_remark(std::string_view text);

/// Results of tasks, by column, under the names that they have for matches.
struct Rows {
  std::int32_t seats = 0;

  // One value per match.
  std::vector<std::int32_t> plies;
  std::vector<End> end;
  std::vector<std::uint64_t> trace;

  // `seats` values per match.
  std::vector<float> score, points;
  std::vector<std::int32_t> faults, moves_made;
  std::vector<std::int64_t> nodes;
  std::vector<float> depth, seconds, slowest, cpu_seconds;

  // Both are empty in rows that were read without their moves.
  std::vector<std::uint64_t> move_ends;  ///< Where each match's moves end in `moves`.
  std::string moves;

  std::vector<IncidentRow> incidents;  ///< Of some of the faults, by rising row.
  Decisions decisions;

  static void match_columns(auto&& visit) {
    visit("plies", &Rows::plies);
    visit("end", &Rows::end);
    visit("trace", &Rows::trace);
  }

  static void seat_columns(auto&& visit) {
    visit("score", &Rows::score);
    visit("points", &Rows::points);
    visit("faults", &Rows::faults);
    visit("moves_made", &Rows::moves_made);
    visit("nodes", &Rows::nodes);
    visit("depth", &Rows::depth);
    visit("seconds", &Rows::seconds);
    visit("slowest", &Rows::slowest);
    visit("cpu_seconds", &Rows::cpu_seconds);
  }

  static void fields(auto&& visit) {
    visit("seats", &Rows::seats);
    match_columns(visit);
    seat_columns(visit);
    visit("move_ends", &Rows::move_ends);
    visit("moves", &Rows::moves);
    visit("incidents", &Rows::incidents);
    visit("decisions", &Rows::decisions);
  }

  std::size_t size() const { return plies.size(); }
  std::size_t bytes() const;
  std::string_view moves_of(std::size_t row) const;

  /// Keeps the memory.
  void clear();

  /// Keeps `most_incidents` of each kind and seat.
  void append(const MatchResult& match, std::span<const RecordedChoice> choices = {});

  /// Appends `count` rows of `from`. Seats that it lacks hold -1 or NaN, and extra ones are
  /// dropped.
  void append(const Rows& from, std::size_t first, std::size_t count);
};

/// Rows of one match as its result, without its moves and CPU times.
MatchResult result_of(const Rows& match);

/// What Rows mean for graded positions.
struct Grades {
  explicit Grades(const Rows& rows) : phase(rows.moves_made), best(rows.points), got(rows.score) {}

  std::span<const std::int32_t> phase;
  std::span<const float> best, got;
};

/// Those of `incidents` that lie in `count` rows from `first` on, as if `first` were row `to`.
std::vector<IncidentRow> incidents_in(const std::vector<IncidentRow>& incidents,
                                      std::uint64_t first, std::uint64_t count, std::uint64_t to);

/// Matches of one seating with consecutive indexes, all played by one run.
struct MatchBlock {
  SeatingKey key;
  std::int32_t run = 0;
  std::uint64_t first = 0;
  Rows rows;

  static constexpr std::tuple sent{&MatchBlock::key, &MatchBlock::run, &MatchBlock::first,
                                   &MatchBlock::rows};

  IndexRange indexes() const { return {first, first + rows.size()}; }
};

inline analysis::Timings timings_of(const MatchBlock& block, int setting) {
  return {setting, block.run, block.key.agents, block.rows.seconds, block.rows.cpu_seconds};
}

}  // namespace plyscale
