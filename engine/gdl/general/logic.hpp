#pragma once

#include <memory>

#include "engine/gdl/reasoner.hpp"
#include "engine/gdl/sheet.hpp"

namespace plyscale::gdl {

/// Reasons with the rules as they stand, so it takes sheets that are too large to ground. `sheet`
/// must outlive it. Throws BadInput past a limit.
std::unique_ptr<Logic> general_logic(const Sheet& sheet);

}  // namespace plyscale::gdl
