#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "runner/cluster/backlog.hpp"
#include "runner/cluster/batch_executor.hpp"
#include "runner/cluster/dispatcher.hpp"
#include "runner/cluster/fault_quarantine.hpp"
#include "runner/cluster/model_courier.hpp"
#include "runner/cluster/model_gate.hpp"
#include "runner/cluster/rank_list.hpp"
#include "runner/cluster/rank_monitor.hpp"
#include "runner/cluster/scheduler.hpp"
#include "runner/cluster/starvation_watch.hpp"
#include "runner/cluster/training_scheduler.hpp"
#include "runner/store/committer.hpp"
#include "runner/system/notices.hpp"

namespace plyscale {

struct Progress {
  std::uint64_t played = 0;
  std::uint64_t total = 0;
  double fraction = 0;  ///< Of the time; costly matches go first, so the count lags behind.
  double seconds = 0;   ///< Since play began.
  TrainingScheduler::Progress training;
};

/// Who is told how a run goes.
struct RunObserver {
  Notices notices;
  std::function<void(const Progress&)> on_progress = [](const Progress&) {
  };  ///< Five times a second.
};

/// Rank 0 while matches are played: the shell that carries batches from the scheduler to the ranks,
/// and their matches to the committer.
class Coordinator {
 public:
  struct Parts {
    RankMonitor& monitor;
    const RankList& ranks;
    const Dispatcher& dispatcher;
    TrainingScheduler& training;
    FaultQuarantine& quarantine;
    const Store& store;
    Committer& committer;
    const RunObserver& observer;
  };

  Coordinator(Parts parts, const RunRow& run);

  /// Plays until all is done or a rank is signalled, and commits. Throws Failure, after committing
  /// what it can, if a rank fails or dies, or an agent proves broken.
  void run();

  std::uint64_t played() const { return played_; }

 private:
  struct Rank {
    int free_cores = 0;
    int writer = 0;  ///< Of its last batch.
    std::string playing;
    bool halted = false;
    bool missed = false;
    std::uint64_t updates = 0;
    std::map<std::uint64_t, Update> early;  ///< By number.
  };

  bool take_updates();
  void take_in_order(Update update);
  void take(Update update);
  void dismiss_writer(int writer, const Flushed& flushed);
  void take(TrainingResult result);
  void review_faults();
  void store(std::vector<MatchBlock> blocks);
  void hand_out();
  std::optional<Batch> next_for(int rank);
  void give(int rank, Batch batch);
  void halt();
  void watch_for_silence();
  std::string suspect(int rank) const;
  void flush();

  Parts parts_;
  const LoadedPlan& plan_ = parts_.dispatcher.plan;
  Backlog& backlog_ = parts_.dispatcher.backlog;
  Scheduler& scheduler_ = parts_.dispatcher.scheduler;
  BatchExecutor executor_;
  ModelCourier courier_;
  StarvationWatch starvation_;
  std::vector<Rank> ranks_;
  std::set<int> hungry_;   ///< Ranks with free cores, but for those that nothing waiting would fit.
  std::set<int> starved_;  ///< Those others.
  std::set<int> writers_;  ///< The other ranks that may hold matches to commit.
  std::vector<std::string> writers_segments_;
  int total_cores_;
  int active_ranks_;
  bool halting_ = false;
  RunError error_;  ///< The first.
  std::uint64_t played_ = 0;
  Stopwatch since_start_;
  Stopwatch since_watch_;
  Stopwatch since_progress_;
};

}  // namespace plyscale
