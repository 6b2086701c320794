#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "runner/store/file_reader.hpp"
#include "runner/store/learned_index.hpp"
#include "runner/store/table_union.hpp"
#include "runner/system/notices.hpp"

namespace plyscale {

/// Where the matches of a row of /stretches lie.
struct Extent {
  IndexRange indexes;
  std::uint64_t row = 0;  ///< Of its first match in the file.
  std::int32_t file = 0;
  std::int32_t run = 0;
  const SeatingKey* key = nullptr;  ///< Held by the same Results.

  /// The part with the indexes of `part`.
  Extent cut(IndexRange part) const {
    return {part, row + (part.begin - indexes.begin), file, run, key};
  }
};

/// All that is stored of one seating.
struct StoredSeating {
  IndexSet indexes;
  std::uint64_t matches = 0;
  std::map<std::uint64_t, Extent> extents;  ///< By first index. They do not overlap.
  std::vector<Extent> repeats;              ///< Second copies, which readers drop.
  std::map<std::int32_t, double> seconds;   ///< The agents' time, by run.
};

enum class FileOrder { oldest_first, newest_first };

/// The matches of some files as one sorted table in which no key repeats. It holds their places,
/// not their rows: ResultsReader fetches those.
class Results {
 public:
  using Entry = std::map<SeatingKey, StoredSeating>::value_type;

  /// Adds `file` and its segments as they are at one moment, even while a run changes them. Of two
  /// copies of a match the one added first counts. Neither need exist.
  void add_with_segments(const fs::path& file, const Pulse& pulse = no_pulse,
                         FileOrder order = FileOrder::oldest_first);

  /// Adds one HDF5 file. Throws BadInput if it has another version of a `known` program.
  void add(FileReader file, std::span<const AgentRow> known = {});

  /// Throws BadInput for a second revision of a game or an agent, or a changed program.
  Renumbering add(const Tables& tables);

  const Tables& tables() const { return union_.tables(); }
  const auto& partly_pinned() const { return union_.partly_pinned(); }
  std::uint64_t matches() const { return matches_; }

  /// An empty one for a seating that has no match.
  const StoredSeating& seating(const SeatingKey& key) const;

  /// In the stored order: all, or those of one kind of task.
  std::vector<const Entry*> entries(std::optional<TaskKind> kind = {}) const;

  /// The hash of a checkpoint's model. Empty if it has not been trained.
  std::string model_of(const std::string& game, const std::string& learner) const {
    return union_.model_of(game, learner);
  }
  const auto& model_conflicts() const { return union_.model_conflicts(); }
  std::vector<std::string> model_hashes() const;
  bool has_model(const std::string& hash) const { return learned_.models.contains(hash); }
  std::shared_ptr<const learning::Model> read_model(const std::string& hash) const;

  /// The states that a training may yet go on from.
  std::vector<LearnedIndex::Training> trainings() const {
    return learned_.useful_trainings(tables().checkpoints);
  }
  std::string read_state(const LearnedIndex::Training& training) const {
    return files_[training.file].read_state(training.row);
  }

  std::span<const FileReader> files() const { return files_; }
  std::span<FileReader> files() { return files_; }

  /// Segments that were left out because they failed their checksum.
  const std::vector<fs::path>& damaged() const { return damaged_; }

 private:
  void add(const SeatingKey& key, Extent extent, double seconds);

  TableUnion union_;
  std::vector<FileReader> files_;
  std::map<SeatingKey, StoredSeating> seatings_;
  LearnedIndex learned_;
  std::uint64_t matches_ = 0;
  std::set<std::string> played_;  ///< The specs of the agents that have a match.
  std::vector<fs::path> damaged_;
};

/// For a command that reads: throws BadInput if there is nothing, and warns as the functions below.
Results open_results(const fs::path& file, const Notices& notices);

/// Throws BadInput if there is neither such a file nor a segment of it.
void check_holds_results(const fs::path& file);

void warn_of_damage(const Results& results, const Notices& notices);

/// Names each file that has lost its checksums, and each sign of damage in one that has none. Tells
/// how to add them, unless the files are being `rewritten`.
void warn_of_doubts(const Results& results, const Notices& notices, bool rewritten = false);

}  // namespace plyscale
