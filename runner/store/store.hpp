#pragma once

#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "runner/store/fold.hpp"
#include "runner/store/lock.hpp"
#include "runner/store/results.hpp"
#include "runner/store/shard.hpp"
#include "runner/system/notices.hpp"

namespace plyscale {

/// The right to write a results file, and the few ways of doing so. Each of them ends in one
/// rename, and removes nothing before that, so a kill at any moment leaves all that was committed.
class Store {
 public:
  /// How another process finds a store.
  struct Address {
    std::string file;
    std::string writer;

    static constexpr std::tuple sent{&Address::file, &Address::writer};
  };

  /// Takes the file for this process alone. With `shard` it takes only that shard's part in it:
  /// other shards may write segments at the same time, and none may merge them.
  /// Throws BadInput, and writes nothing, if `file` is something else or is being written.
  Store(fs::path file, std::optional<Shard> shard, const Pulse& pulse, Notices notices = {});

  /// For a writer rank, which adds segments beside those of its run. Throws Failure if this host
  /// cannot see or write the run's folder.
  Store(const Address& run, int rank);

  Address address() const { return {fs::absolute(file_), writer_}; }
  const fs::path& file() const { return file_; }
  bool is_shared() const { return writer_ != sole_writer; }

  /// Whether some process seems to be writing `file`.
  static bool is_in_use(const fs::path& file);

  /// All that is stored, after `set_aside_damaged`.
  Results load(const Pulse& pulse) const;

  /// Names those of this writer's segments that `results` found damaged, and moves them to
  /// FILE.damaged.
  void set_aside_damaged(const Results& results) const;

  /// Adds a segment, and gives its name. The keys and runs of the rest are rows of `tables`.
  fs::path commit(const Tables& tables, std::vector<MatchBlock> blocks,
                  const Learned& learned = {}) const;

  /// For one whose content a later segment has made useless. It may have been joined since.
  void remove_segment(const fs::path& segment) const;

  /// Joins some of this writer's segments, if it has many of a size, and tells whether to try
  /// again.
  bool compact(const Pulse& pulse) const;

  /// Replaces the file by `results`, which must hold all of it, and removes the segments that are
  /// among them.
  void rewrite(const Results& results, const FoldOptions& options = {},
               const Pulse& pulse = no_pulse) const;

  /// The files that this writer has loaded or written, and not removed.
  const std::set<fs::path>& expected() const { return expected_; }

  /// Counts a segment of one of the run's writer ranks among those.
  void expect(const fs::path& name) const;

  /// Those of them that someone has since removed, or that were set aside.
  std::vector<fs::path> lost() const;

 private:
  static constexpr std::string_view sole_writer = "run";

  void set_aside(const fs::path& segment) const;
  bool owns(const fs::path& part) const;
  bool may_join(const fs::path& segment) const;

  fs::path file_;
  std::string writer_;
  int writers_;
  Notices notices_;
  std::optional<Lock> lock_;
  mutable std::set<fs::path> expected_;
};

}  // namespace plyscale
