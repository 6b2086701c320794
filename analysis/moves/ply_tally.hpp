#pragma once

#include <map>
#include <vector>

#include "analysis/findings/moves.hpp"
#include "analysis/tables.hpp"

namespace plyscale::analysis {

/// Sums up one setting's recorded moves, by agent and ply.
class PlyTally {
 public:
  void add(const Decisions& decisions);

  std::vector<PlyProfile> summarise() const;

 private:
  struct Sums {
    double moves = 0;
    double seconds = 0;
    double estimates = 0;  ///< The moves with a value that is no proven result.
    double values = 0;
    double decided = 0;
  };

  std::map<int, std::vector<Sums>> by_agent_;
};

}  // namespace plyscale::analysis
