#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

#include "engine/base/stopwatch.hpp"
#include "runner/store/store.hpp"

namespace plyscale {

/// Commits a run's matches every few seconds and compacts the segments in between, on a thread of
/// its own, so that a slow disk holds up neither play nor messages. No other thread may use HDF5
/// until it has finished.
class Committer {
 public:
  /// The most memory that waiting matches take, twice over while a commit is under way.
  static constexpr std::size_t most_waiting_bytes = 64 << 20;

  /// `tables` has one run: this one. They are committed at once, so that readers see the plan,
  /// and so are the models that the job took from other files.
  Committer(const Store& store, Tables tables, const Learned& imported);

  /// For a writer rank, whose run has committed the tables.
  Committer(const Store& store, Tables tables);
  ~Committer();

  void add(std::vector<MatchBlock> blocks);
  void add(Learned learned);

  /// Whether matches come faster than the disk takes them.
  bool is_full() const { return waiting_bytes_ >= most_waiting_bytes; }

  /// Whether a commit has failed, so that `finish` will throw.
  bool has_failed() const { return failed_; }

  /// From now on commits without delay, and compacts nothing: the process may soon be killed.
  void hurry();

  /// Commits all that has been added. Throws what made a commit fail.
  void finish();

 private:
  void start();
  void work();
  bool is_due() const;
  void commit_if_due();
  void commit(SavedTraining training);

  const Store& store_;
  Tables tables_;
  Stopwatch since_commit_;
  std::mutex mutex_;  ///< Guards `waiting_` and `learned_`.
  std::condition_variable wake_;
  std::vector<MatchBlock> waiting_;
  Learned learned_;
  /// By game and goal: the segment with the last state of that training.
  std::map<std::pair<std::string, std::string>, fs::path> states_;
  std::atomic<std::size_t> waiting_bytes_ = 0;
  std::atomic<bool> hurried_ = false;
  std::atomic<bool> finishing_ = false;
  std::atomic<bool> failed_ = false;
  std::exception_ptr failure_;
  std::thread thread_;
};

}  // namespace plyscale
