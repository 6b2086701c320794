#pragma once

#include <cstddef>
#include <vector>

#include "analysis/math/sample.hpp"

namespace plyscale::analysis {

/// The mean of scores that are independent between clusters, but not within them.
class ClusteredMean {
 public:
  void add(std::size_t cluster, double score, double weight = 1) {
    if (cluster >= clusters_.size()) clusters_.resize(cluster + 1);
    clusters_[cluster].sum += weight * score;
    clusters_[cluster].weight += weight;
  }

  /// A sample of independent scores whose mean varies as this one does. `openings` is the least
  /// number of independent draws, which is more than the clusters if several share one.
  Sample sample(double openings) const;

 private:
  struct Cluster {
    double sum = 0;
    double weight = 0;
  };
  std::vector<Cluster> clusters_;
};

}  // namespace plyscale::analysis
