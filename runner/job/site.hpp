#pragma once

#include "runner/job/node.hpp"
#include "slurm/site.hpp"

namespace plyscale {

/// Reads a job's [slurm] table.
slurm::Site site_of(const Node& table);

}  // namespace plyscale
