// Finds the sweeps in a list of specs.
#pragma once

#include <string>
#include <vector>

#include "analysis/findings/scaling.hpp"
#include "analysis/tables.hpp"

namespace plyscale::analysis {

struct SweepCandidate {
  const Spec* spec = nullptr;
  std::string context;  ///< Only candidates that agree on this belong together.
};

/// The spec with `*` for the values of some parameters, and without the one that is `left_out`.
std::string pattern_of(Spec spec, const std::vector<std::string>& starred,
                       const std::string& left_out = "");

/// All of them, in order of first appearance.
std::vector<Sweep> find_sweeps(const std::vector<SweepCandidate>& candidates);

/// Whether an agent's parameter is known to count how far it looks ahead.
bool counts_plies(const std::string& parameter);

/// Whether an agent's parameter is known to set how much it searches or trains.
bool is_budget(const std::string& parameter);

}  // namespace plyscale::analysis
