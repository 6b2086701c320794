#pragma once

#include <map>
#include <vector>

#include "runner/job/loaded_plan.hpp"
#include "runner/store/results.hpp"

namespace plyscale {

/// Brings back a file's settings, and those of its agents that would play the same moves again.
class Replayer {
 public:
  /// `results` must outlive it.
  Replayer(const Catalog& catalog, const Results& results);

  const Catalog& catalog() const { return catalog_; }

  /// Throws BadInput if this program lacks the game, or has another revision of it.
  const Setting& setting(int game);

  /// With any model loaded. Throws BadInput with the agent's spec, and why it cannot play again.
  Spec agent(int agent, int game);

  /// The same for a seating, and for any assistant of its task.
  std::vector<Spec> agents(const SeatingKey& key);

 private:
  void load_model(const Spec& agent, int game);

  Catalog catalog_;
  const Results& results_;
  const Tables& tables_ = results_.tables();
  std::map<int, Setting> settings_;
};

}  // namespace plyscale
