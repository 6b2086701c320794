// Strength against training, and training against search.
#pragma once

#include <vector>

#include "analysis/findings/report.hpp"
#include "analysis/ratings/random_effects.hpp"

namespace plyscale::analysis {

std::vector<Checkpoint> checkpoints_of(const SettingReport& report, const Tables& tables);

// These need the report's ratings and checkpoints, and the second its curves.
std::vector<LearningCurve> curves_of(const SettingReport& report, const std::vector<Agent>& agents,
                                     const RandomEffectsModel& model);
std::vector<TradeOff> trade_offs_of(const Training& training, const std::vector<Agent>& agents,
                                    const RandomEffectsModel& model);

/// A seed is no parameter, and what a curve or a trade-off says of all seeds is not said again of
/// each. So this drops some of the report's families, and sets others aside.
void set_aside_trained_families(SettingReport& report, const std::vector<Agent>& agents);

}  // namespace plyscale::analysis
