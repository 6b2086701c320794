// `eval=rules`: an evaluation that is worked out from a rule sheet alone.
#pragma once

#include <memory>

#include "engine/gdl/forecast.hpp"
#include "engine/gdl/game.hpp"
#include "engine/gdl/stepwise_fit.hpp"

namespace plyscale::gdl {

/// A weighted sum of the sheet's goals, each seat's mobility, the values of its facts, and the
/// forecast of its conditions.
/// The weights are fit to the results of seeded random games, so they are the same on every rank.
class RulesEvaluation {
 public:
  /// Plays those games. Throws BadInput unless there are two seats, or at a fault of the sheet.
  explicit RulesEvaluation(const SheetRules& rules);

  /// For seat 0, where 100,000 stands for a sure win in random play. Threads may call it at once.
  int estimate(const SheetPosition& position) const;

 private:
  std::unique_ptr<Forecast> forecast_;  ///< Null if the sheet has no network, or it did not help.
  bool counts_moves_ = true;
  LinearFit fit_;
};

void add_rules_evaluation(Catalog& catalog);

}  // namespace plyscale::gdl
