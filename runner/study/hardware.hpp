#pragma once

#include <string_view>

#include "runner/store/results.hpp"

namespace plyscale {

/// Throws BadInput if `pairing` has an agent with an `ms` budget, and its stored matches and
/// `more_cpus`, a list as in /runs/cpu, have several CPU models among them.
void check_one_cpu_model(const Results& results, const PlanRow& pairing,
                         std::string_view more_cpus);

}  // namespace plyscale
