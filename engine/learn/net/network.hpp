// A net at work, in whole numbers.
#pragma once

#include "engine/learn/learner.hpp"

namespace plyscale::learning::net {

/// The arrays alone decide the net's width and depth.
LoadedModel load_arrays(const Model& model, const Layout& layout);

}  // namespace plyscale::learning::net
