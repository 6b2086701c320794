#pragma once

#include <vector>

#include "runner/store/results.hpp"

namespace plyscale {

/// Writes the jobs of some results into `folder`, with the books, rule sheets and models that they
/// name, and returns the paths of all. It writes nothing outside the folder. Throws BadInput,
/// before it writes, if a file is in the way.
std::vector<fs::path> extract_jobs(const Results& results, const fs::path& folder,
                                   const Notices& notices);

}  // namespace plyscale
