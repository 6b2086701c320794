#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <vector>

#include "runner/store/results.hpp"

namespace plyscale {

/// Streams matches out of Results, in memory that does not grow with their number. If a run
/// has meanwhile moved some to another file, they are read from there.
class ResultsReader {
 public:
  /// Reads `entries`, in their order. `results` must outlive the reader.
  ResultsReader(const Results& results, std::vector<const Results::Entry*> entries, Moves moves);

  /// Reads the moves of at least those matches for which `needs_moves` says so in their turn.
  using NeedsMoves = std::function<bool(const SeatingKey&, IndexRange)>;
  ResultsReader(const Results& results, std::vector<const Results::Entry*> entries,
                NeedsMoves needs_moves);

  /// From the next block on, it may leave the other columns unread. An empty filter wants all.
  void choose_columns(DatasetFilter is_wanted);

  /// Lets the threads of the caller's TBB arena unpack the chunks.
  void unpack_in_parallel() { options_.is_parallel = true; }

  /// Null at the end. The block lasts until the next call.
  const MatchBlock* next();

  /// Appends the first matches of `extent` to `rows`, at least one, and takes them off `extent`.
  void take(Extent& extent, Rows& rows);

 private:
  /// The rows that were last read from a file. Each file is read from front to back, in turns.
  struct Window {
    std::uint64_t first = 0;
    Rows rows;
    bool has_vanished = false;
  };
  struct Successor;

  void take_from_file(Extent& extent, Rows& rows);
  void take_from_successor(Extent& extent, Rows& rows);

  /// Whether there is more of the current entry, in `rest_`.
  bool find_more();

  const Results& results_;
  std::vector<const Results::Entry*> entries_;
  ReadOptions options_;
  NeedsMoves needs_moves_;
  std::uint64_t window_rows_;
  std::vector<Window> windows_;
  std::map<fs::path, std::shared_ptr<Successor>> successors_;  ///< By results file.
  std::size_t entry_ = 0;
  Extent rest_;
  MatchBlock block_;
};

/// The match at `row` of a plain `export`, from 0, with its moves, as a block of one.
/// Throws BadInput if there are not so many.
MatchBlock stored_match(const Results& results, std::uint64_t row);

}  // namespace plyscale
