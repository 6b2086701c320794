#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "engine/core/catalog.hpp"
#include "runner/system/files.hpp"
#include "runner/system/notices.hpp"

namespace plyscale {

struct Verification {
  std::uint64_t stored = 0;
  std::uint64_t checked = 0;   ///< Against the rules.
  std::uint64_t replayed = 0;  ///< By their agents, too.
  /// Resigned or adjudicated by value and not played again, so that only their moves are checked.
  std::uint64_t on_trust = 0;
  std::size_t models = 0;
  std::size_t models_trained_again = 0;
  std::uint64_t differences = 0;
  std::vector<std::string> first_differences;
  /// The number of checked matches that were not played again, by the agent in the way and why.
  std::map<std::string, std::uint64_t> obstacles;

  /// The differences, and then what was checked and what could not be.
  std::string text() const;
};

/// Checks stored matches against the rules, plays the reproducible ones again, and trains the
/// models again. With a `sample` above 0, it takes that many matches, evenly spread, and trains
/// nothing.
Verification verify_results(const fs::path& file, std::uint64_t sample, const Catalog& catalog,
                            const Notices& notices);

}  // namespace plyscale
