#pragma once

#include <memory>
#include <vector>

#include "engine/gdl/ground/network.hpp"
#include "engine/gdl/ground/propagator.hpp"
#include "engine/gdl/ground/straight_line_code.hpp"
#include "engine/gdl/ground/timeline.hpp"

namespace plyscale::gdl::ground {

/// A part of a network, in both of the forms that run.
struct Routine {
  Routine(const Circuit& circuit, const Outputs& outputs, const State& start)
      : propagator(circuit, outputs, start), program(circuit, outputs) {}

  Propagator propagator;
  StraightLineCode program;
};

/// The network for the states of one phase, such as White's turn. It lacks the gates of the others,
/// and does not have to follow the change of turn, which would touch every move.
struct Phase {
  Id key;                                   ///< Bit n is the nth turn fact.
  std::vector<std::vector<Id>> candidates;  ///< By seat: the moves that can be legal.
  Routine ply;  ///< Its views: each seat's candidates, and then whether the game is over.
};

/// All that is known of a grounded sheet.
struct GroundedSheet {
  SymbolTable symbols;
  std::vector<std::uint64_t> fact_hashes;
  std::vector<int> goal_values;  ///< -1 for a goal that is no number from 0 to 100.
  Routine goals;                 ///< With a view for each seat.
  Network conditions;            ///< Only `terminal` and the goals.
  Network plies{Circuit(0)};     ///< All but the goals.
  std::vector<Id> turn_facts;
  std::vector<Phase> phases;  ///< The first serves in any state, whatever its key.

  std::size_t phase_with(Id key) const {
    std::size_t phase = phases.size() - 1;
    while (phase != 0 && phases[phase].key != key) --phase;
    return phase;
  }
};

inline Id key_of(const State& state, Ids turn_facts) {
  Id key = 0;
  for (Id nth = 0; nth < turn_facts.size(); ++nth) key |= Id{holds(state, turn_facts[nth])} << nth;
  return key;
}

// The sheet must outlive these.
std::unique_ptr<Reasoner> reasoner_on(const GroundedSheet& grounded);
std::unique_ptr<Lanes> lanes_on(const GroundedSheet& grounded, const Timeline& timeline);
std::unique_ptr<Forecast> forecast_on(const GroundedSheet& grounded);
std::unique_ptr<SheetInputs> inputs_on(const GroundedSheet& grounded);

}  // namespace plyscale::gdl::ground
