#pragma once

#include <map>
#include <optional>

#include "analysis/adaptive/contest.hpp"
#include "analysis/findings/overall.hpp"
#include "analysis/tally/tally.hpp"

namespace plyscale::analysis {

/// Goes through a contest for the best agent again, and measures its winner on the fresh openings.
class WinnerTally {
 public:
  WinnerTally(const Tables& tables, const Field& field);
  WinnerTally(WinnerTally&&) = delete;

  void add(const Block& block);
  void add(const OpeningHashes& random);

  /// Absent while some match is missing that the choice needs.
  std::optional<Winner> finish();

 private:
  SettingTally& tally_of(int setting);

  Tables tables_;  ///< With no plan.
  Contest contest_;
  std::map<int, SettingTally> fresh_;  ///< By setting.
};

}  // namespace plyscale::analysis
