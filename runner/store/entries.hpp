// Adaptive experiments, from their rows in /entries.
#pragma once

#include <span>
#include <vector>

#include "analysis/tables.hpp"
#include "runner/store/tables.hpp"

namespace plyscale {

struct AdaptiveExperiment {
  analysis::Field field;  ///< In the order of specs, so that a job's own order changes nothing.
  bool is_recorded = false;

  /// Pairings of no matches, in which each agent plays in each setting. They stand in for the real
  /// ones wherever a run must know beforehand who plays what.
  std::vector<PlanRow> stand_ins() const;
};

/// `entries` name rows of `tables`. Throws BadInput for an experiment that could not be played.
std::vector<AdaptiveExperiment> adaptive_experiments(const Tables& tables,
                                                     std::span<const EntryRow> entries);

/// Adds the stand-ins of `tables.entries` that the plan lacks.
void add_stand_ins(Tables& tables);

}  // namespace plyscale
