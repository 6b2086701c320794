// A network for each ply of a game, for sheets in which the number of the ply decides much.
//
// A sheet cannot name a new thing except by a counter, so one that keeps groups of stones has facts
// such as (connected STEP X Y) for every step. In a given ply, most of those cannot hold yet, and
// it is known whose each of the others is. Lanes pay for every gate, so they gain by leaving those
// out. A single cursor pays only for what changes.
#pragma once

#include <vector>

#include "engine/gdl/ground/network.hpp"
#include "engine/gdl/ground/straight_line_code.hpp"

namespace plyscale::gdl::ground {

/// What is the same in all games at one ply, and the code that relies on it.
struct Moment {
  State known;   ///< A bit for each fact that is the same.
  State values;  ///< Of those.
  std::vector<std::vector<Id>> candidates;
  StraightLineCode program;
};

/// By ply, from the start.
using Timeline = std::vector<Moment>;

/// Empty unless it would save at least half of `usual_cost`, which is that of a ply without it.
Timeline timeline_of(const Network& network, const SymbolTable& symbols, std::size_t usual_cost);

/// The gates' operands and the changes of facts in a ply.
std::size_t cost_of(const StraightLineCode& program);

/// A moment that fits the state, or else the end of the timeline. Its plies then fit the next ones.
std::size_t moment_of(const State& state, const Timeline& timeline);

}  // namespace plyscale::gdl::ground
