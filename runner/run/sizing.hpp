// Fits what is asked of Slurm to what a dry run expects of the job.
#pragma once

#include <cstdint>

#include "runner/job/loaded_plan.hpp"
#include "runner/system/files.hpp"
#include "runner/system/notices.hpp"
#include "slurm/script.hpp"

namespace plyscale {

/// Chooses the memory, unless the user has, and warns of far more nodes than there is work for.
/// It plays a sample of `job` only where one of those depends on it.
void size_request(slurm::Submission& submission, const fs::path& job, const LoadedPlan& plan,
                  std::uint64_t stored_matches, const Notices& notices);

}  // namespace plyscale
