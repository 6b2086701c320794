// The Bradley-Terry model with a first-seat term: logit(score) = first - second + seat.
#pragma once

#include <cstddef>
#include <vector>

#include "analysis/math/matrix.hpp"

namespace plyscale::analysis {

/// The results of one seating. Agents are numbered from 0, and the seat term comes after them.
struct SeatingScore {
  std::size_t first = 0;
  std::size_t second = 0;  ///< Equal to `first` in self-play.
  double openings = 0;
  double score = 0;  ///< The first seat's mean; a draw is half a win.
  bool has_residuals = true;
};

struct Tournament {
  std::size_t agents = 0;
  std::vector<SeatingScore> seatings;
  std::vector<std::size_t> anchors;  ///< One agent of each connected group, held at 0.

  std::size_t seat_term() const { return agents; }
  std::size_t terms() const { return agents + 1; }
};

struct BradleyTerryFit {
  std::vector<double> logits;  ///< By term.
  bool converged = false;
};

/// Maximises the likelihood under Firth's penalty, which keeps every term finite under shutouts.
BradleyTerryFit fit_bradley_terry(const Tournament& tournament);

/// The sandwich estimate of the terms' covariance. `residuals` has a row for each cluster of
/// openings: by term, what its matches scored beyond their seatings' means.
Matrix clustered_covariance(const Tournament& tournament, const std::vector<double>& logits,
                            const Matrix& residuals);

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
