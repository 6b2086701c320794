// The agent `puct`: a tree search with values, and any priors, in place of playouts.
#pragma once

#include <memory>

#include "engine/core/catalog.hpp"

namespace plyscale::puct {

AgentKind kind();
std::unique_ptr<Player> make_player(const Spec& agent, const Rules& rules);

}  // namespace plyscale::puct
