// `eval=ntuple`: an n-tuple network that learns by temporal differences in self-play.
#pragma once

#include "engine/learn/learner.hpp"

namespace plyscale::learning::ntuple {

Learner learner();

}  // namespace plyscale::learning::ntuple
