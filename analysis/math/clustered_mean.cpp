#include "analysis/math/clustered_mean.hpp"

#include <algorithm>

namespace plyscale::analysis {

Sample ClusteredMean::sample(double openings) const {
  Cluster total;
  double used = 0;
  for (const Cluster& cluster : clusters_) {
    total.sum += cluster.sum;
    total.weight += cluster.weight;
    used += cluster.weight > 0 ? 1 : 0;
  }
  if (used == 0) return {};

  Sample sample{.count = std::max(used, openings), .mean = total.sum / total.weight};
  for (const Cluster& cluster : clusters_) {
    const double x = (cluster.sum - sample.mean * cluster.weight) * sample.count / total.weight;
    sample.variance += x * x / sample.count;
    sample.third += x * x * x / sample.count;
  }
  return sample;
}

}  // namespace plyscale::analysis
