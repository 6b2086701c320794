// The group /decisions, which a file has only if some match was recorded.
#pragma once

#include <cstdint>
#include <vector>

#include "runner/store/column_writer.hpp"
#include "runner/store/decisions.hpp"

namespace plyscale {

class DecisionWriter {
 public:
  explicit DecisionWriter(hid_t file) : file_(file) {}

  /// Takes every match of the file in turn, recorded or not.
  void append(const Decisions& decisions, std::size_t matches);
  void close();

 private:
  void create_columns();

  hid_t file_;
  std::vector<ColumnWriter> columns_;  ///< The offsets, and then those of `Decisions::columns`.
  std::uint64_t matches_ = 0;
  std::uint64_t decisions_ = 0;
};

/// Reads those of `count` rows of /matches, or of fewer if they have too many, but at least of one.
/// Returns the number of rows. Throws hdf5::Error.
std::uint64_t read_decisions(hid_t file, std::uint64_t first, std::uint64_t count,
                             std::uint64_t most_bytes, Decisions& decisions);

}  // namespace plyscale
