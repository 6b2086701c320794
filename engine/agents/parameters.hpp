// The parameters that several agents share.
#pragma once

#include "engine/spec/parameter.hpp"

namespace plyscale {

inline constexpr int deepest_search = 120;

Parameter depth_parameter();
Parameter ms_parameter();
Parameter simulations_parameter();
Parameter eval_parameter();
Parameter ties_parameter();
Parameter threads_parameter();

}  // namespace plyscale
