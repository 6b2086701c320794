#pragma once

#include <string>

#include "runner/system/files.hpp"

namespace plyscale {

/// Progress, rate and time left of the plan in `file`, from the files alone.
std::string status_of(const fs::path& file);

}  // namespace plyscale
