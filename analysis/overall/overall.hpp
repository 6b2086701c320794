// One answer over several settings.
#pragma once

#include <optional>
#include <vector>

#include "analysis/findings/report.hpp"
#include "analysis/overall/joint_ratings.hpp"

namespace plyscale::analysis {

/// Absent if there is nothing to say beyond the report of a single setting.
std::optional<Overall> overall_of(const Tables& tables, const JointRatings& ratings,
                                  std::vector<Winner> winners);

/// Adds the parameters in which its rated agents differ, and any warnings about those.
void add_effects(const std::vector<Agent>& agents, const JointRatings& ratings, Overall& overall);

}  // namespace plyscale::analysis
