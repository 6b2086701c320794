#pragma once

#include <string>

#include "runner/cli/command.hpp"

namespace plyscale {

/// A bash script that completes commands, options, files, and the names of games and agents.
std::string completion_of(const Synopsis& program);

}  // namespace plyscale
