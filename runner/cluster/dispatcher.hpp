#pragma once

#include "runner/cluster/backlog.hpp"
#include "runner/cluster/model_gate.hpp"
#include "runner/cluster/scheduler.hpp"
#include "runner/job/loaded_plan.hpp"
#include "runner/job/remotes.hpp"

namespace plyscale {

/// Carries the matches that are due from the backlog to the scheduler. Its parts must outlive it.
struct Dispatcher {
  const LoadedPlan& plan;
  const ggp::Remotes& remotes;
  Backlog& backlog;
  Scheduler& scheduler;
  ModelGate& gate;

  /// Tells whether there were any.
  bool schedule_due() const;
};

}  // namespace plyscale
