#pragma once

#include <span>

#include "runner/store/tables.hpp"

namespace plyscale {

/// Throws BadInput if an agent of `more` has the command and the user's revision of one that is
/// `known`, but a file that the command names has changed in between.
void check_same_programs(std::span<const AgentRow> known, std::span<const AgentRow> more);

}  // namespace plyscale
