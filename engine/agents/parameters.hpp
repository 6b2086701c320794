// The parameters that several agents share.
#pragma once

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

/// Whether the agent has `eval=playouts`, which makes a leaf far dearer than any other node.
bool evaluates_by_playouts(const Spec& agent);

/// What such playouts add to a leaf, in a game of `plies`.
double guess_leaf_seconds(const Spec& agent, double plies);

}  // namespace plyscale
