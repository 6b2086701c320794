// The fold: all the matches of some files and segments, written as one sorted file.
#pragma once

#include <functional>

#include "runner/store/results_reader.hpp"

namespace plyscale {

/// More threads would only wait for the one that may call HDF5.
inline constexpr int most_fold_threads = 4;

struct FoldOptions {
  int threads = 1;
  /// If set, it sees each block in the stored order, on any of the threads.
  std::function<void(const MatchBlock&)> visit;
  /// Tells which blocks `visit` needs the moves of.
  ResultsReader::NeedsMoves needs_moves = [](const SeatingKey&, IndexRange) { return false; };
  /// Called once `visit` has seen all, when the file has yet to be checksummed and synced.
  std::function<void()> on_visited = [] {};
};

/// Writes `results` to `path`, as `write_results` does.
void fold(const Results& results, const fs::path& path, const FoldOptions& options,
          const Pulse& pulse);

}  // namespace plyscale
