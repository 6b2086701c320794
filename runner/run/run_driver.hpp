#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/findings/report.hpp"
#include "runner/cluster/coordinator.hpp"
#include "runner/job/job.hpp"

namespace plyscale {

struct RunOptions {
  fs::path job;
  fs::path output;
  int threads = 0;  ///< Per rank; 0 for its cores.
  std::string shard = "0/1";
  bool shared = false;  ///< Other shards write the same file.
  bool mix_hardware = false;
  bool train_only = false;
};

struct RunOutcome {
  fs::path file;
  std::uint64_t played = 0;
  bool was_stopped = false;
  std::optional<analysis::Report> report;  ///< Unless it stopped, shares the file or only trains.
  std::vector<fs::path> lost;  ///< Stored files that went missing meanwhile. That stops a run.
  std::int64_t trained = 0;    ///< The games of training that it has stored.
};

/// Rank 0's part in a run, from the job to the report.
RunOutcome drive_run(const RunOptions& options, Job job, const Catalog& catalog,
                     RankMonitor& monitor, const RunObserver& observer);

}  // namespace plyscale
