#pragma once

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "analysis/analysis.hpp"
#include "runner/store/opening_hasher.hpp"
#include "runner/store/results_reader.hpp"

namespace plyscale {

using KeepsPairing = std::function<bool(const PlanRow&)>;

/// Hands stored matches to the analysis.
class ReportBuilder {
 public:
  /// Without `keeps`, the report has the whole plan.
  explicit ReportBuilder(const Results& results, const KeepsPairing& keeps = {},
                         std::optional<int> anchor = {});

  bool needs_moves(const SeatingKey& key, IndexRange indexes) const {
    return hashers_[key.game].lacks(indexes);
  }

  /// A reader that gives `add` the moves that it needs. The builder must outlive it.
  ResultsReader reader(const Results& results, std::vector<const Results::Entry*> entries) const;

  /// Blocks must come in the stored order, with the moves that it needs.
  void add(const MatchBlock& block);
  void add_all(const Results& results, std::vector<const Results::Entry*> entries,
               const Pulse& pulse);

  analysis::Report finish() && { return std::move(analysis_).finish(); }

 private:
  /// The setting of some graded positions, and who grades them.
  struct Grading {
    int setting = 0;
    std::optional<int> reference;
  };

  analysis::Analysis analysis_;
  std::map<int, Grading> gradings_;
  std::vector<OpeningHasher> hashers_;  ///< By setting.
};

}  // namespace plyscale
