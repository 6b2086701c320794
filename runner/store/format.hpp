// The parts of the file format that writer and reader share. docs/results.md describes it.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "runner/store/tables.hpp"

namespace plyscale {

inline constexpr std::int32_t format_version = 2;
inline constexpr int most_seats = 32;

/// The rows in a chunk of a /matches dataset, in all but small files.
inline constexpr std::uint64_t chunk_rows = 16'384;

/// A file lacks such a group where it would have no rows.
inline bool is_optional_table(std::string_view group) {
  return group == "checkpoints" || group == "entries" || group == "inputs";
}

/// A row of /stretches: the next `count` rows of /matches have this key and run, and the indexes
/// from `index` on. It lets a run resume, and a merge be planned, without reading any match.
struct StretchRow {
  std::int32_t game = 0;
  std::vector<std::int32_t> agent;  ///< By seat, with -1 in unused ones.
  std::int32_t run = 0;
  std::uint64_t index = 0;
  std::uint64_t count = 0;
  double seconds = 0;  ///< Summed over matches and seats.

  static void fields(auto&& visit) {
    visit("game", &StretchRow::game);
    visit("agent", &StretchRow::agent);
    visit("run", &StretchRow::run);
    visit("index", &StretchRow::index);
    visit("count", &StretchRow::count);
    visit("seconds", &StretchRow::seconds);
  }
};

/// Where the results of a kind of task lie in a file.
struct TaskLayout {
  std::string_view group;
  std::string_view moves_group;
  bool has_seats = false;  ///< Else it has one agent, and its datasets have one dimension.
  /// Every kind travels in Rows. These are the columns that mean something else in this one.
  std::map<std::string_view, std::string_view> renamed;

  std::string_view name_of(std::string_view name) const {
    return renamed.contains(name) ? renamed.at(name) : name;
  }
  std::string column(std::string_view name) const {
    return std::string(group).append("/").append(name_of(name));
  }
  std::string moves(std::string_view name) const {
    return std::string(moves_group).append("/").append(name);
  }
};

inline const TaskLayout& layout_of(TaskKind kind) {
  static const std::array<TaskLayout, task_kinds.size()> layouts{{
      {"matches", "moves", true},
      {"accuracy",
       "accuracy/moves",
       false,
       {{"score", "got"}, {"points", "best"}, {"moves_made", "phase"}}},
  }};
  return layouts[static_cast<std::size_t>(kind)];
}

}  // namespace plyscale
