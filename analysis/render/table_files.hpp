// A table as the content of a file.
#pragma once

#include <string>

#include "analysis/document/document.hpp"

namespace plyscale::analysis {

/// Unrounded, in seconds and fractions, with three columns for each estimate.
std::string csv_of(const ReportTable& table);

/// A `tabular` for a paper. Each column has one unit, which its head names, and an interval has a
/// column of its own. A column of estimates that repeats an earlier one is left out.
std::string latex_of(const ReportTable& table);

}  // namespace plyscale::analysis
