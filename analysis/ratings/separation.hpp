#pragma once

#include <cstddef>
#include <vector>

#include "analysis/ratings/bradley_terry.hpp"

namespace plyscale::analysis {

/// Which quantities shutouts leave without a limit: those that can grow for ever while the
/// likelihood never falls. Their fitted values come from the penalty, not from the data.
class Separation {
 public:
  explicit Separation(const Tournament& tournament);

  /// Whether agent `a`'s rating less agent `b`'s has no upper limit.
  bool lead_is_open(std::size_t a, std::size_t b) const { return open_[b * agents_ + a]; }
  bool seat_is_open_above() const { return seat_above_; }
  bool seat_is_open_below() const { return seat_below_; }

 private:
  std::size_t agents_;
  std::vector<bool> open_;
  bool seat_above_ = false;
  bool seat_below_ = false;
};

}  // namespace plyscale::analysis
