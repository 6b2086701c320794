// `eval=net`: a policy and value network that learns from its own searches in self-play.
#pragma once

#include "engine/learn/learner.hpp"

namespace plyscale::learning::net {

Learner learner();

}  // namespace plyscale::learning::net
