#pragma once

#include <cstdint>
#include <vector>

#include "analysis/findings/report.hpp"
#include "engine/core/catalog.hpp"
#include "runner/store/results.hpp"

namespace plyscale {

/// Asks the members of each budget family for their moves in up to so many positions of each
/// setting, one from each of some of the `entries`' matches, and adds how often they differ.
void add_move_changes(analysis::Report& report, std::uint64_t positions, const Results& results,
                      const std::vector<const Results::Entry*>& entries, const Catalog& catalog,
                      const Notices& notices);

}  // namespace plyscale
