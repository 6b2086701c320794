#pragma once

#include "runner/cluster/head.hpp"
#include "runner/study/run.hpp"

namespace plyscale {

/// Rank 0's part in a run, from the job file to the report. Returns the exit code.
int lead_run(const RunOptions& options, const Catalog& catalog, Head& head);

}  // namespace plyscale
