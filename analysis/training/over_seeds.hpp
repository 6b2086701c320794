#pragma once

#include <map>
#include <vector>

#include "analysis/ratings/random_effects.hpp"

namespace plyscale::analysis {

/// A weighted sum of ratings, by agent. The weights sum to 0.
using Contrast = std::map<int, double>;

/// The mean of one contrast for each seed of a training, with the seeds as the unit.
///
/// Their spread shows both how trainings differ and the errors of the ratings, but for the part of
/// those that all share, such as the anchor's. That part is added. With one seed, the interval is
/// the ratings' own, and says nothing of other seeds.
Estimate mean_over_seeds(const std::vector<Contrast>& by_seed, const RandomEffectsModel& model);

}  // namespace plyscale::analysis
