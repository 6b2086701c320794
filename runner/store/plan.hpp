#pragma once

#include <string_view>
#include <vector>

#include "runner/store/results.hpp"

namespace plyscale {

/// The stored plan as it stands. A pairing that the latest run of its job, by name, has left out
/// asks for no more than it has, and goes if that is nothing.
std::vector<PlanRow> current_plan(const Results& results);

/// The checkpoints that the latest run of some job has asked for.
std::vector<CheckpointRow> current_checkpoints(const Tables& tables);

/// Likewise of adaptive experiments.
std::vector<EntryRow> current_entries(const Tables& tables);

/// Whether the latest run of the job with that name had just these rows.
bool is_planned(const Tables& tables, std::string_view job, std::vector<PlanRow> plan,
                std::vector<EntryRow> entries);

}  // namespace plyscale
