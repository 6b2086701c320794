#pragma once

#include <cstdint>
#include <stop_token>

#include "engine/core/match.hpp"

namespace plyscale {

/// One decision of `agent` in a position of `setting`. Throws Failure if the agent makes a fault.
Choice search_position(const Catalog& catalog, const Setting& setting, const Position& position,
                       int seat, const Spec& agent, std::uint64_t seed,
                       const std::stop_token& stop);

}  // namespace plyscale
