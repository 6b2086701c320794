#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "runner/cluster/agenda.hpp"
#include "runner/cluster/crew.hpp"
#include "runner/cluster/head.hpp"
#include "runner/cluster/probation.hpp"
#include "runner/cluster/progress.hpp"
#include "runner/cluster/roster.hpp"
#include "runner/cluster/scheduler.hpp"
#include "runner/store/committer.hpp"

namespace plyscale {

/// Rank 0 while matches are played: the shell that carries batches from the scheduler to the ranks,
/// and their matches to the committer.
class Coordinator {
 public:
  struct Parts {
    Head& head;
    const Roster& roster;
    Agenda& agenda;
    Scheduler& scheduler;
    Probation& probation;
    Committer& committer;
    Progress& progress;
  };

  Coordinator(const Cast& cast, Parts parts);

  /// Plays until all is done or a rank is signalled, and commits. Throws Failure, after committing
  /// what it can, if a rank fails or dies, or an agent proves broken.
  void run();

  std::uint64_t played() const { return played_; }

 private:
  struct Rank {
    int free_cores = 0;
    std::string playing;
    bool halted = false;
    bool missed = false;
  };

  bool take_updates();
  void take(int rank, Update update);
  void review_faults();
  void store(std::vector<Stretch> stretches);
  void hand_out();
  void give(int rank, Batch batch);
  void halt();
  void watch_for_silence();

  const Cast& cast_;
  Parts parts_;
  Crew crew_;
  std::vector<Rank> ranks_;
  std::set<int> hungry_;   ///< Ranks with free cores, but for those that nothing waiting would fit.
  std::set<int> starved_;  ///< Those others.
  int active_ranks_;
  bool halting_ = false;
  Mishap mishap_;  ///< The first.
  std::uint64_t played_ = 0;
  Stopwatch since_start_;
  Stopwatch since_watch_;
};

}  // namespace plyscale
