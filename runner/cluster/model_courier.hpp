#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "runner/cluster/network.hpp"
#include "runner/job/loaded_plan.hpp"

namespace plyscale {

/// Sends a rank each model once, ahead of the first batch that needs it. Rank 0 has them all in the
/// library of its plan.
class ModelCourier {
 public:
  ModelCourier(const LoadedPlan& plan, Network& network)
      : plan_(plan), network_(network), delivered_(network.size()) {}

  void deliver_for(const Batch& batch, int rank);

 private:
  using Name = std::pair<std::string, std::string>;  ///< A game, and an evaluation.

  const LoadedPlan& plan_;
  Network& network_;
  std::vector<std::set<Name>> delivered_;  ///< By rank.
  std::map<Name, std::weak_ptr<std::string>> in_flight_;
};

}  // namespace plyscale
