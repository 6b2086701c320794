#pragma once

#include <string>
#include <vector>

#include "runner/system/files.hpp"

namespace plyscale {

/// This process's environment, as a program in `folder` with `threads` cores should have it.
std::vector<std::string> program_environment(const fs::path& folder, int threads);

}  // namespace plyscale
