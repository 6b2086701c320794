#pragma once

#include <memory>

#include "engine/gdl/reasoner.hpp"
#include "engine/gdl/sheet.hpp"

namespace plyscale::gdl {

/// The one place where a reasoner is chosen, by counts alone, so that every rank chooses alike.
/// Where it is the general one, a note says why. `sheet` must outlive the result.
std::unique_ptr<Logic> fastest_logic(const Sheet& sheet, Warnings& notes);

}  // namespace plyscale::gdl
