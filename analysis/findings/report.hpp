// Everything that the analysis found, as plain data. Agents are rows of `Report::agents`.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analysis/findings/accuracy.hpp"
#include "analysis/findings/moves.hpp"
#include "analysis/findings/overall.hpp"
#include "analysis/findings/pairings.hpp"
#include "analysis/findings/ratings.hpp"
#include "analysis/findings/scaling.hpp"
#include "analysis/findings/training.hpp"
#include "analysis/math/estimate.hpp"
#include "analysis/tables.hpp"
#include "analysis/tally/cpu_use.hpp"
#include "analysis/tally/totals.hpp"

namespace plyscale::analysis {

struct AgentReport {
  int agent = 0;
  std::uint64_t matches = 0;
  Effort effort;
  std::optional<Estimate> score;  ///< The mean score, unless the game has two seats.
};

struct AgentTiming {
  CpuUse cpu;
  std::uint64_t short_of_threads = 0;  ///< Matches from runs for which `lacked_threads` holds.
};

struct SettingReport {
  Setting setting;
  std::uint64_t matches = 0;
  std::uint64_t strays = 0;            ///< Matches whose seating belongs to no pairing.
  std::vector<std::uint64_t> lengths;  ///< The number of matches by plies.
  std::uint64_t book_openings = 0;     ///< The distinct lines of its book, if it has several.
  Estimate first_seat_score;
  std::vector<PairingReport> pairings;
  std::vector<AgentReport> agents;  ///< Those with matches, by rising row.
  Ratings ratings;
  Scaling scaling;
  std::vector<Accuracy> accuracies;
  std::map<int, AgentTiming> timings;  ///< By agent.
  std::vector<Incident> incidents;     ///< The first few of each agent and kind.
  std::vector<std::string> warnings;
  EarlyEnds early_ends;
  Training training;
  std::vector<PlyProfile> ply_profiles;
  std::vector<MoveChanges> changes;  ///< They take the agents, so only the runner can add them.

  /// `row` is an agent with matches here.
  const AgentReport& agent(int row) const {
    return *std::ranges::lower_bound(agents, row, {}, &AgentReport::agent);
  }
};

struct Report {
  std::vector<Agent> agents;
  std::vector<SettingReport> settings;
  std::vector<Trend> trends;
  std::vector<Run> runs;
  std::optional<Overall> overall;
};

}  // namespace plyscale::analysis
