#pragma once

#include <string>

#include "runner/cli/command.hpp"

namespace plyscale {

/// The manual page, in roff.
std::string manual_of(const Synopsis& program);

}  // namespace plyscale
