#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <list>
#include <mutex>
#include <optional>
#include <stop_token>
#include <thread>

#include <tbb/global_control.h>

#include "engine/base/stopwatch.hpp"
#include "runner/cluster/protocol.hpp"
#include "runner/cluster/training_host.hpp"
#include "runner/job/loaded_plan.hpp"

namespace plyscale {

/// Plays one rank's batches, each on a thread of its own. The thread that calls it never plays.
///
/// A search with several threads brings its own helpers (see Team), up to the rank's `cores`. The
/// scheduler has reserved a core for each of them.
class BatchExecutor {
 public:
  BatchExecutor(const LoadedPlan& plan, int cores);
  ~BatchExecutor();

  void start(Batch batch);

  /// Discards the matches in flight. The last update follows within a second.
  void halt();

  /// An update, if a batch has ended or one is otherwise due.
  std::optional<Update> poll();

  /// Sleeps until a batch ends, or for `longest`.
  void wait(std::chrono::microseconds longest);

 private:
  /// A batch under way.
  struct RunningBatch {
    Batch batch;
    std::atomic<std::uint64_t> index = 0;
    std::mutex mutex;                ///< Guards the rest.
    std::vector<MatchBlock> blocks;  ///< The last one is open, and may be empty.
    std::optional<TrainingResult> trained;
    RunError error;
    bool ended = false;
    std::jthread thread;
  };

  void work(RunningBatch& running);
  void play(RunningBatch& running, const SeatingKey& key, const Piece& piece) const;
  void train(RunningBatch& running);
  bool drain(RunningBatch& running, Update& update) const;

  const LoadedPlan& plan_;
  TrainingHost training_;
  std::stop_source stop_;
  Stopwatch since_update_;
  std::optional<Stopwatch> since_halt_;
  bool reported_last_ = false;
  std::uint64_t updates_ = 0;
  std::mutex mutex_;  ///< Guards the two counts.
  std::condition_variable batch_ended_;
  int running_ = 0;
  int newly_ended_ = 0;
  tbb::global_control thread_limit_;
  std::list<RunningBatch>
      batches_;  ///< Last, since their threads use the rest until they are joined.
};

}  // namespace plyscale
