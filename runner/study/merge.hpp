#pragma once

#include <string>
#include <vector>

#include "runner/system/files.hpp"

namespace plyscale {

struct MergeOptions {
  std::vector<fs::path> files;
  fs::path output;
  std::string keep;  ///< `first`, `last`, or empty to refuse two games under one key.
  bool mix_hardware = false;
};

/// Joins files, with their segments, into the output. What that already holds is kept: it counts
/// as the first file, unless it is among the files.
void merge_results(const MergeOptions& options);

}  // namespace plyscale
