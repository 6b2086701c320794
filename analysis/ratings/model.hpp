#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "analysis/findings/report.hpp"
#include "analysis/ratings/bradley_terry.hpp"
#include "analysis/tally/tally.hpp"

namespace plyscale::analysis {

/// The agents of a two-seat setting that have a complete pair against another, by rising row.
std::vector<int> rated_agents(const SettingReport& report);

/// The mean over both seatings, for a side that has `edge` in both and `either_way` in one.
inline double mean_over_seatings(double edge, double either_way) {
  return (score_of_elo(edge + either_way) + score_of_elo(edge - either_way)) / 2;
}

/// The joint fit of a setting, which gives any comparison of its agents an interval, in Elo.
class RatingModel {
 public:
  /// The fit takes time in the cube of the agents.
  static constexpr std::size_t most_agents = 3000;

  struct Term {
    int agent = 0;
    double weight = 0;
  };

  /// `report` is the summary of `tally`, and has rated agents.
  RatingModel(const SettingReport& report, const SettingTally& tally);

  /// The agents that pairings connect, each group's anchor first. The setting's anchor leads.
  const std::vector<std::vector<int>>& groups() const { return groups_; }
  bool rates(int agent) const { return terms_.contains(agent); }
  std::size_t group_of(int agent) const { return group_of_[term_of(agent)]; }
  double openings_of(int agent) const { return openings_[term_of(agent)]; }
  bool converged() const { return fit_.converged; }

  /// Without an interval, which `contrast` gives.
  double lead(int agent, int other) const;
  /// A weighted sum of ratings within one group. The weights sum to 0.
  Estimate contrast(std::span<const Term> terms, double risk) const;
  double covariance(int agent, int other) const;

  /// What a contrast's interval is made of, in Elo.
  struct Uncertainty {
    double variance = 0;
    double guard = 0;     ///< The part of that which only keeps a shutout from looking sure.
    double openings = 0;  ///< One more than its degrees of freedom.
  };
  Uncertainty uncertainty(std::span<const Term> terms) const;

  Estimate first_seat() const;
  /// Over both seatings, for an agent that leads by `elo`.
  double expected_score(double elo) const;

 private:
  std::size_t term_of(int agent) const { return terms_.at(agent); }
  void count_openings_over_pairings(const SettingReport& report, const SettingTally& tally);
  Tournament tournament_of(const SettingReport& report) const;
  /// Of the pairings with fewer than `openings_below` openings.
  Matrix residuals_of(const SettingReport& report, const SettingTally& tally,
                      double openings_below) const;
  double effective_openings(double openings, double variance, double scarce_variance) const;

  std::map<int, std::size_t> terms_;
  std::vector<std::vector<int>> groups_;
  std::vector<std::size_t> group_of_;  ///< By term.
  std::vector<double> openings_;       ///< By term: the distinct openings that it met, at least.
  BradleyTerryFit fit_;
  Matrix covariance_;
  /// Its part from the penalty. Empty unless adaptive play has left some agent few openings.
  Matrix guard_covariance_;
  /// Where pairings with few openings stand beside larger ones: their part of the covariance, and
  /// the fewest openings among them. Else empty and 0.
  Matrix scarce_covariance_;
  double scarce_openings_ = 0;
  std::optional<Separation> separation_;
};

}  // namespace plyscale::analysis
