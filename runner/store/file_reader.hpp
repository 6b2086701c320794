#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "runner/store/checksums.hpp"
#include "runner/store/format.hpp"
#include "runner/store/learned.hpp"
#include "runner/store/rows.hpp"
#include "runner/system/files.hpp"

namespace plyscale {

enum class Moves : bool { skip, read };

/// Tells by a dataset's name, such as `score`, whether it is wanted.
using DatasetFilter = std::function<bool(std::string_view)>;

struct ReadOptions {
  Moves moves = Moves::skip;
  /// With a filter, the decisions are left out, and the columns that are not wanted hold zeros.
  DatasetFilter is_wanted;
  bool is_parallel = false;  ///< The threads of the caller's TBB arena unpack the chunks.
};

/// One HDF5 file of results. Between calls it holds little, since the library takes a megabyte for
/// each file that it has open. Every call throws BadInput if the file is something else, Damaged or
/// of a newer format, and may throw Vanished.
class FileReader {
 public:
  struct Contents {
    Tables tables;
    std::vector<StretchRow> stretches;
    std::vector<std::string> models;  ///< Their hashes, sorted.
    std::vector<TrainingRow> trainings;
  };

  explicit FileReader(StableFile file);

  const fs::path& path() const { return bytes_.path(); }
  bool has_checksums() const { return bytes_.has_checksums(); }

  /// Whether its format has checksums, but it has none: another program has written to it.
  bool was_edited() const { return version_ > 1 && !has_checksums(); }

  /// Every row number in the result is valid. Call this before the rest.
  Contents read_contents();

  /// Replaces `rows` by those from `first` on: `count` of them, or fewer if the file ends or their
  /// moves or decisions would take more than `move_bytes`, but at least one.
  void read(std::uint64_t first, std::uint64_t count, std::uint64_t move_bytes,
            const ReadOptions& options, Rows& rows) const;

  bool has_decisions() const { return has_decisions_; }

  /// Whether a new file with that many seats can take its chunks as they are.
  bool has_chunks_for(int seats) const {
    return has_checksums() && version_ == format_version && seats_ == seats;
  }

  /// Calls `action` with the `hid_t` of the open HDF5 file.
  void open(const std::function<void(std::int64_t)>& action) const;

  // These check what they read against its hash.
  learning::Model read_model(const std::string& hash) const;
  std::string read_state(const TrainingRow& training) const;

  /// Checks every byte of the file, and returns the first row of /matches whose key or run is not
  /// what /stretches says. A file that has vanished has none.
  std::optional<std::uint64_t> find_stray_key();

 private:
  struct Place;

  Place place_of(std::uint64_t row) const;
  std::optional<std::uint64_t> find_stray_key(const std::vector<StretchRow>& stretches) const;

  CheckedFile bytes_;
  int version_ = 0;
  int seats_ = 0;
  bool has_decisions_ = false;
  std::map<TaskKind, std::uint64_t> counts_;
  std::vector<IncidentRow> incidents_;
};

}  // namespace plyscale
