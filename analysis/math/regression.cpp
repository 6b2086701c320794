#include "analysis/math/regression.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "analysis/math/student.hpp"

namespace plyscale::analysis {
namespace {

double mean_of(std::span<const double> x) {
  return std::accumulate(x.begin(), x.end(), 0.0) / static_cast<double>(x.size());
}

double dot(std::span<const double> x, std::span<const double> y) {
  return std::inner_product(x.begin(), x.end(), y.begin(), 0.0);
}

}  // namespace

std::vector<double> slope_weights(std::span<const double> x) {
  if (std::ranges::all_of(x, [&](double value) { return value == x.front(); })) return {};
  const double mean = mean_of(x);
  std::vector<double> weights(x.begin(), x.end());
  for (double& weight : weights) weight -= mean;
  const double squares = dot(weights, weights);
  for (double& weight : weights) weight /= squares;
  return weights;
}

Estimate slope_from_scatter(std::span<const double> x, std::span<const double> y) {
  const std::vector<double> weights = slope_weights(x);
  if (weights.empty()) return {};
  const double slope = dot(weights, y);
  if (x.size() < 3) return {.value = if_finite(slope)};

  const double intercept = mean_of(y) - slope * mean_of(x);
  double squares = 0;
  for (std::size_t i = 0; i < x.size(); ++i)
    squares += std::pow(y[i] - intercept - slope * x[i], 2);
  const auto freedom = static_cast<double>(x.size() - 2);
  const double margin = student_quantile(default_risk / 2, freedom) *
                        std::sqrt(squares / freedom * dot(weights, weights));
  return {if_finite(slope), if_finite(slope - margin), if_finite(slope + margin)};
}

Estimate slope_from_intervals(std::span<const double> x, std::span<const Estimate> y) {
  const std::vector<double> weights = slope_weights(x);
  if (weights.empty()) return {};
  double slope = 0, down = 0, up = 0;
  for (std::size_t i = 0; i < x.size(); ++i) {
    if (!y[i].value) return {};
    if (weights[i] == 0) continue;
    const auto [low, high] = std::minmax(
        {weights[i] * y[i].low.value_or(-HUGE_VAL), weights[i] * y[i].high.value_or(HUGE_VAL)});
    const double term = weights[i] * *y[i].value;
    slope += term;
    down = std::hypot(down, term - low);
    up = std::hypot(up, high - term);
  }
  return {if_finite(slope), if_finite(slope - down), if_finite(slope + up)};
}

}  // namespace plyscale::analysis
