#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "analysis/findings/report.hpp"
#include "analysis/math/matrix.hpp"
#include "analysis/ratings/model.hpp"

namespace plyscale::analysis {

/// What misfit adds to the error of a contrast.
struct Allowance {
  double variance =
      0;  ///< As estimated, so it is below 0 where pairings fit better than by chance.
  double freedom = 0;
  double shift = 0;

  /// `estimate` is the fit's own, and has a value.
  Estimate widened(Estimate estimate, double risk) const;
};

/// The ratings of a `RatingModel`, with intervals that also carry what they fail to explain.
///
/// Each pairing is taken to depart from the ratings by an effect of its own, which no number of
/// matches averages away. The variance of these effects is estimated for each group by moments, as
/// DerSimonian and Laird (1986) do in a meta-analysis. Where it is 0, the intervals are the fit's.
/// Where the first seat's worth varies, they also take in the ratings that allow for that.
class RandomEffectsModel {
 public:
  using Term = RatingModel::Term;

  /// Both arguments must outlive the model.
  RandomEffectsModel(const SettingReport& report, const RatingModel& fit);

  const RatingModel& fit() const { return fit_; }
  std::size_t group_of(int agent) const { return fit_.group_of(agent); }

  /// Against the anchor of the agent's group.
  Estimate rating(int agent) const { return lead(agent, fit_.groups()[group_of(agent)].front()); }

  // These mean what they do in `RatingModel`.
  Estimate lead(int agent, int other, double risk = default_risk) const;
  Estimate contrast(std::span<const Term> terms, double risk = default_risk) const;
  double covariance(int agent, int other) const;
  Estimate first_seat() const;

  Allowance allowance(std::span<const Term> terms) const;

  /// The standard deviation of the pairings' effects in a group, in Elo.
  double spread(std::size_t group) const { return groups_[group].spread(); }

  /// The agent's score in its own pairing with the other. Empty if they did not meet.
  Estimate head_to_head(int agent, int other, double risk = default_risk) const;

  /// Whether the agent leads significantly, and their own pairing does not point the other way.
  bool outranks(int agent, int other, double risk) const;

  /// Whether the two met, and no other chain of pairings checks that result.
  bool is_only_link(int agent, int other) const;

 private:
  struct Link {
    const PairingReport* pairing = nullptr;
    double weight = 0;    ///< Its Fisher information about the lead, in logits.
    double leverage = 0;  ///< The share of the fitted lead that comes from the pairing itself.
  };

  struct Group {
    double variance = 0;              ///< Of the effects. See `Allowance`.
    double freedom = 0;               ///< Of that.
    Matrix response;                  ///< The ratings' covariance, were the effects of variance 1.
    std::vector<double> seat_shifts;  ///< The Elo that each agent gains if the seat is let vary.

    double spread() const { return std::sqrt(std::max(variance, 0.0)); }
  };

  Group measure(std::size_t agents, const std::vector<Link*>& links) const;
  std::vector<double> seat_shifts_of(const std::vector<Link*>& links, const Matrix& bread) const;
  double variance_of_effects(const std::vector<Link*>& links) const;
  double added_covariance(int agent, int other) const;

  const RatingModel& fit_;
  bool seat_varies_;
  std::map<int, std::size_t> places_;          ///< Of each agent in its group.
  std::map<std::pair<int, int>, Link> links_;  ///< By their agents, the lower row first.
  std::vector<Group> groups_;
};

}  // namespace plyscale::analysis
