#pragma once

#include <functional>

#include "engine/catalog.hpp"
#include "runner/cluster/head.hpp"

namespace plyscale {

/// This process's part in a job. Rank 0 calls `lead`, and the others do as it tells them, until all
/// return its exit code. They abort the job if it is silent for `patience` seconds.
int take_part(Network& network, const Catalog& catalog, double patience,
              const std::function<int(Head&)>& lead);

}  // namespace plyscale
