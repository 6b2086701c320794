#pragma once

#include <cstddef>
#include <cstdint>

#include "runner/job/experiments.hpp"
#include "runner/store/tables.hpp"

namespace plyscale {

/// An experiment's `goal`, `budget` and `precision`, if its pairing is adaptive.
class AdaptiveKeys {
 public:
  /// Throws BadInput for those keys that do not go with adaptive pairing.
  explicit AdaptiveKeys(const Experiment& experiment);

  /// Likewise for an experiment with another pairing.
  static void check_are_absent(const Experiment& experiment);

  /// With the keys filled in.
  const EntryRow& entry() const { return entry_; }

  /// Throws BadInput if the agents are too few or too many, or the budget is too small for them.
  void check_size(std::size_t entrants, std::size_t opponents, std::size_t settings) const;

 private:
  const Node& agents_;
  const Node& budget_;
  EntryRow entry_;
};

/// Whether the experiment has `goal = "best"`. Throws BadInput for a goal that there is not.
bool seeks_best(const Experiment& experiment);

}  // namespace plyscale
