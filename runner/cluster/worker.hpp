#pragma once

#include "engine/catalog.hpp"
#include "runner/cluster/network.hpp"

namespace plyscale {

/// The life of every rank but 0: does as it is told, and returns the exit code that it is given.
/// Aborts the job if rank 0 is silent for `patience` seconds.
int serve_rank_zero(Network& network, const Catalog& catalog, double patience);

}  // namespace plyscale
