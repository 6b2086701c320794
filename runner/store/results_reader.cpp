#include "runner/store/results_reader.hpp"

#include <algorithm>
#include <bit>
#include <iterator>
#include <optional>
#include <utility>

#include "engine/base/error.hpp"
#include "runner/store/segments.hpp"

namespace plyscale {
namespace {

/// Over all windows. With their moves, that is about 200 MiB at most.
constexpr std::uint64_t rows_in_memory = 1 << 19;
constexpr std::uint64_t move_bytes_per_row = 256;

MatchBlock nth_match(const Results& results, const Results::Entry& entry, std::uint64_t nth) {
  auto place = entry.second.extents.begin();
  for (; nth >= place->second.indexes.size(); ++place) nth -= place->second.indexes.size();
  const std::uint64_t index = place->first + nth;
  Extent extent = place->second.cut({index, index + 1});
  MatchBlock match{entry.first, extent.run, index};
  match.rows.seats = static_cast<std::int32_t>(entry.first.agents.size());
  ResultsReader(results, {}, Moves::read).take(extent, match.rows);
  return match;
}

}  // namespace

ResultsReader::ResultsReader(const Results& results, std::vector<const Results::Entry*> entries,
                             Moves moves)
    : results_(results),
      entries_(std::move(entries)),
      options_{moves},
      window_rows_(std::clamp<std::uint64_t>(
          std::bit_floor(rows_in_memory / std::max<std::size_t>(results.files().size(), 1)), 64,
          chunk_rows)),
      windows_(results.files().size()) {}

ResultsReader::ResultsReader(const Results& results, std::vector<const Results::Entry*> entries,
                             NeedsMoves needs_moves)
    : ResultsReader(results, std::move(entries), Moves::skip) {
  needs_moves_ = std::move(needs_moves);
}

void ResultsReader::choose_columns(DatasetFilter is_wanted) {
  options_.is_wanted = std::move(is_wanted);
  for (Window& window : windows_) window.rows.clear();
}

const MatchBlock* ResultsReader::next() {
  for (; entry_ < entries_.size(); ++entry_, rest_ = {}) {
    if (!find_more()) continue;
    block_.key = entries_[entry_]->first;
    block_.run = rest_.run;
    block_.first = rest_.indexes.begin;
    block_.rows.clear();
    block_.rows.seats = static_cast<std::int32_t>(block_.key.agents.size());
    if (needs_moves_)
      options_.moves = needs_moves_(block_.key, rest_.indexes) ? Moves::read : Moves::skip;
    take(rest_, block_.rows);
    return &block_;
  }
  return nullptr;
}

bool ResultsReader::find_more() {
  if (rest_.indexes.size() > 0) return true;
  const auto& extents = entries_[entry_]->second.extents;
  const auto next = extents.lower_bound(rest_.indexes.end);
  if (next != extents.end()) rest_ = next->second;
  return next != extents.end();
}

/// A later look at a results file and its segments, which holds every match that an earlier did.
struct ResultsReader::Successor {
  Successor(const fs::path& file, const Tables& earlier) {
    results.add_with_segments(file);
    reader.emplace(results, std::vector<const Results::Entry*>(), Moves::skip);
    TableUnion both;
    both.add(results.tables());
    numbers = both.add(Tables{earlier.games, earlier.agents});
  }

  /// Where the first matches of `extent` are now.
  std::optional<Extent> find(const Extent& extent) const {
    const auto [begin, end] = extent.indexes;
    const auto& extents = results.seating(numbers(*extent.key)).extents;
    const auto after = extents.upper_bound(begin);
    if (after == extents.begin()) return std::nullopt;
    const Extent& holder = std::prev(after)->second;
    if (holder.indexes.end <= begin) return std::nullopt;
    return holder.cut({begin, std::min(end, holder.indexes.end)});
  }

  Results results;
  std::optional<ResultsReader> reader;
  Renumbering numbers;
};

void ResultsReader::take(Extent& extent, Rows& rows) {
  Window& window = windows_[extent.file];
  if (!window.has_vanished && unless_vanished([&] { take_from_file(extent, rows); })) return;
  window = {.has_vanished = true};
  take_from_successor(extent, rows);
}

void ResultsReader::take_from_successor(Extent& extent, Rows& rows) {
  // A match moves once for each size of segment, and then into the file.
  constexpr int most_moves = 10;
  const fs::path& part = results_.files()[extent.file].path();
  const fs::path file = results_file_of(part);
  for (int move = 0; move < most_moves; ++move, successors_.erase(file)) {
    std::shared_ptr<Successor>& successor = successors_[file];
    if (!successor) successor = std::make_shared<Successor>(file, results_.tables());
    std::optional<Extent> moved = successor->find(extent);
    if (!moved) break;
    successor->reader->options_.moves = options_.moves;
    if (!unless_vanished([&] { successor->reader->take_from_file(*moved, rows); })) continue;
    extent = extent.cut({moved->indexes.begin, extent.indexes.end});
    return;
  }
  throw Vanished(part);
}

void ResultsReader::take_from_file(Extent& extent, Rows& rows) {
  Window& window = windows_[extent.file];
  if (extent.row < window.first || extent.row >= window.first + window.rows.size() ||
      (options_.moves == Moves::read && window.rows.move_ends.empty())) {
    // A window ends where a chunk does, so that few are unpacked twice. It may outgrow its share
    // of memory for the sake of one long extent, and is then dropped at the end of that.
    const std::uint64_t wanted =
        std::max(extent.indexes.size(), window_rows_ - extent.row % window_rows_);
    const std::uint64_t size = std::min(wanted, chunk_rows - extent.row % chunk_rows);
    window.first = extent.row;
    window.rows.move_ends.clear();
    window.rows.moves.clear();
    results_.files()[extent.file].read(
        extent.row, size, std::max(size, window_rows_) * move_bytes_per_row, options_, window.rows);
  }
  const std::uint64_t skipped = extent.row - window.first;
  const std::uint64_t count = std::min(extent.indexes.size(), window.rows.size() - skipped);
  if (rows.size() == 0 && rows.seats == window.rows.seats && count == window.rows.size()) {
    std::swap(rows, window.rows);
    window.rows.clear();
  } else {
    rows.append(window.rows, skipped, count);
  }
  extent = extent.cut({extent.indexes.begin + count, extent.indexes.end});
  if (extent.indexes.size() == 0 && window.rows.plies.capacity() > window_rows_) window = {};
}

MatchBlock stored_match(const Results& results, std::uint64_t row) {
  std::uint64_t before = 0;
  for (const Results::Entry* entry : results.entries(TaskKind::match)) {
    if (row - before < entry->second.matches) return nth_match(results, *entry, row - before);
    before += entry->second.matches;
  }
  if (before == 0) throw BadInput("there are no matches");
  throw BadInput("there is no row {}; the matches are numbered from 0 to {}", row, before - 1);
}

}  // namespace plyscale
