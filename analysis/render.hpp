// The report in each of its formats.
#pragma once

#include <string>

#include "analysis/report.hpp"

namespace plyscale::analysis {

/// For a terminal: at most 100 columns wide, and free of control characters but for newlines.
std::string to_text(const Report& report);

}  // namespace plyscale::analysis
