#include "analysis/training/over_seeds.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/math/regression.hpp"
#include "analysis/math/student.hpp"

namespace plyscale::analysis {
namespace {

Estimate estimate_of(const Contrast& contrast, const RandomEffectsModel& model) {
  std::vector<RandomEffectsModel::Term> terms;
  for (const auto& [agent, weight] : contrast) {
    if (std::abs(weight) > 1e-12) terms.push_back({agent, weight});
  }
  return terms.empty() ? Estimate{0, 0, 0} : model.contrast(terms);
}

double variance_of(const Estimate& estimate) {
  return estimate.bounded() ? std::pow(standard_error(estimate), 2) : 0;
}

}  // namespace

Estimate mean_over_seeds(const std::vector<Contrast>& by_seed, const RandomEffectsModel& model) {
  const auto seeds = static_cast<double>(by_seed.size());
  Contrast pooled;
  for (const Contrast& contrast : by_seed) {
    for (const auto& [agent, weight] : contrast) pooled[agent] += weight / seeds;
  }
  Estimate mean = estimate_of(pooled, model);
  if (by_seed.size() == 1 || !mean.value) return mean;

  double squares = 0, own_variance = 0;
  for (const Contrast& contrast : by_seed) {
    const Estimate one = estimate_of(contrast, model);
    squares += std::pow(one.value.value_or(*mean.value) - *mean.value, 2);
    own_variance += variance_of(one) / seeds;
  }
  const double shared = std::max(seeds * variance_of(mean) - own_variance, 0.0) / (seeds - 1);
  const double reach = std::hypot(
      student_quantile(default_risk / 2, seeds - 1) * std::sqrt(squares / (seeds - 1) / seeds),
      student_quantile(default_risk / 2, known_variance) * std::sqrt(shared));
  if (mean.low) mean.low = std::min(*mean.low, *mean.value - reach);
  if (mean.high) mean.high = std::max(*mean.high, *mean.value + reach);
  return mean;
}

}  // namespace plyscale::analysis
