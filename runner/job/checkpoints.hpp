#pragma once

#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "engine/core/position.hpp"
#include "runner/store/tables.hpp"

namespace plyscale {

/// The models that a job must train.
class CheckpointList {
 public:
  static constexpr std::size_t most = 2000;
  static constexpr double most_bytes = 16.0 * (1 << 30);

  /// `rules` are from a catalog. Throws BadInput if the learner cannot learn them, or past a limit.
  void add(const Spec& learner, const Rules& rules);

  std::vector<CheckpointRow> rows() && { return std::move(rows_); }

 private:
  using Name = std::pair<std::string, std::string>;

  std::vector<CheckpointRow> rows_;
  std::set<Name> listed_;
  std::map<Name, double> model_bytes_;  ///< By game and training.
  double bytes_ = 0;
};

}  // namespace plyscale
