// The parameters that several agents share.
#pragma once

#include <string>

#include "engine/spec/parameter.hpp"
#include "engine/spec/spec.hpp"

namespace plyscale {

inline constexpr int deepest_search = 120;
inline constexpr int usual_playouts = 8;

Parameter depth_parameter();
Parameter ms_parameter();
Parameter simulations_parameter();
Parameter eval_parameter();
Parameter playouts_parameter();
Parameter ties_parameter();
Parameter threads_parameter();
Parameter tree_parameter();

namespace evaluations {

/// The `eval` of an agent that only compares unfinished games, and plays no games to do so.
Parameter estimate_parameter(std::string help);

/// What the agent's evaluation adds to a leaf, in a game of `plies` with `branching` moves in each.
double guess_leaf_seconds(const Spec& agent, double plies, double branching);

}  // namespace evaluations

/// Whether the agent has `eval=playouts`, which makes a leaf far dearer than any other node.
bool evaluates_by_playouts(const Spec& agent);

/// What such playouts add to a leaf, in a game of `plies`.
double guess_leaf_seconds(const Spec& agent, double plies);

}  // namespace plyscale
