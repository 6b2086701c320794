#include "analysis/ratings/model.hpp"

#include <algorithm>
#include <array>
#include <bitset>
#include <cmath>
#include <limits>
#include <set>

#include "analysis/math/student.hpp"
#include "analysis/tally/openings.hpp"

namespace plyscale::analysis {
namespace {

/// Connected components, each starting with its anchor: the setting's, or else its first agent.
std::vector<std::vector<int>> groups_of(const SettingReport& report) {
  std::map<int, std::vector<int>> opponents;
  for (const PairingReport& pairing : report.pairings) {
    if (!pairing.is_rated()) continue;
    opponents[pairing.a].push_back(pairing.b);
    opponents[pairing.b].push_back(pairing.a);
  }
  std::vector<std::vector<int>> groups;
  std::set<int> seen;
  const auto grow_from = [&](int anchor) {
    if (!opponents.contains(anchor) || !seen.insert(anchor).second) return;
    std::vector<int>& group = groups.emplace_back(1, anchor);
    for (std::size_t next = 0; next < group.size(); ++next) {
      for (const int opponent : opponents.at(group[next])) {
        if (seen.insert(opponent).second) group.push_back(opponent);
      }
    }
    std::sort(group.begin() + 1, group.end());
  };
  if (report.setting.anchor) grow_from(*report.setting.anchor);
  for (const auto& entry : opponents) grow_from(entry.first);
  return groups;
}

/// A variance from fewer openings than this is too rough to be taken as known.
constexpr double few_openings = 30;

/// The fewest openings in a pairing that has a variance, if they are few and another has many.
/// Else 0.
double scarce_openings_of(const SettingReport& report) {
  if (report.setting.is_adaptive) return 0;
  double fewest = few_openings, most = 0;
  for (const PairingReport& pairing : report.pairings) {
    if (pairing.sample.count >= 2) fewest = std::min(fewest, pairing.sample.count);
    most = std::max(most, pairing.sample.count);
  }
  return fewest < few_openings && most >= few_openings ? fewest : 0;
}

/// Student's interval, from logits to Elo. One opening gives no limits.
Estimate elo_interval(double logit, double variance, double openings, double risk) {
  const double elo = elo_per_logit * logit;
  if (openings < 2) return {.value = elo};
  const double margin =
      student_quantile(risk / 2, openings - 1) * elo_per_logit * std::sqrt(std::max(variance, 0.0));
  return {elo, if_finite(elo - margin), if_finite(elo + margin)};
}

}  // namespace

std::vector<int> rated_agents(const SettingReport& report) {
  std::set<int> agents;
  for (const PairingReport& pairing : report.pairings) {
    if (pairing.is_rated()) agents.insert({pairing.a, pairing.b});
  }
  return {agents.begin(), agents.end()};
}

RatingModel::RatingModel(const SettingReport& report, const SettingTally& tally)
    : groups_(groups_of(report)), scarce_openings_(scarce_openings_of(report)) {
  for (std::size_t group = 0; group < groups_.size(); ++group) {
    for (const int agent : groups_[group]) {
      terms_.emplace(agent, group_of_.size());
      group_of_.push_back(group);
    }
  }
  const Tournament tournament = tournament_of(report);
  openings_.resize(tournament.terms());
  for (const SeatingScore& seating : tournament.seatings) {
    openings_.back() = std::max(openings_.back(), seating.openings);
    if (seating.first == seating.second) continue;
    openings_[seating.first] = std::max(openings_[seating.first], seating.openings);
  }
  if (report.setting.is_adaptive) count_openings_over_pairings(report, tally);
  fit_ = fit_bradley_terry(tournament);
  const auto covariance_below = [&](double openings) {
    return clustered_covariance(tournament, fit_.logits, residuals_of(report, tally, openings));
  };
  covariance_ = covariance_below(std::numeric_limits<double>::infinity());
  if (scarce_openings_ > 0) scarce_covariance_ = covariance_below(few_openings);
  if (report.setting.is_adaptive && std::ranges::min(openings_) < few_openings)
    guard_covariance_ =
        clustered_covariance(tournament, fit_.logits, Matrix(1, tournament.terms()));
  separation_.emplace(tournament);
}

/// For pairings that do not share their openings.
void RatingModel::count_openings_over_pairings(const SettingReport& report,
                                               const SettingTally& tally) {
  std::vector<std::bitset<most_clusters>> met(openings_.size());
  for (std::size_t row = 0; row < report.pairings.size(); ++row) {
    const PairingReport& pairing = report.pairings[row];
    if (!pairing.is_rated()) continue;
    const std::array terms{term_of(pairing.a), term_of(pairing.b), met.size() - 1};
    PairingOpenings(tally.pairings()[row].complete_seatings(), tally.opening_map())
        .for_each([&](const OpeningResult& result) {
          for (const std::size_t term : terms) met[term].set(cluster_of(result));
        });
  }
  for (std::size_t term = 0; term < met.size(); ++term)
    openings_[term] = std::max(openings_[term], static_cast<double>(met[term].count()));
}

Tournament RatingModel::tournament_of(const SettingReport& report) const {
  Tournament tournament{.agents = terms_.size()};
  for (const auto& group : groups_) tournament.anchors.push_back(term_of(group.front()));
  for (const PairingReport& pairing : report.pairings) {
    const double openings = pairing.sample.count;
    if (pairing.is_rated()) {
      const std::size_t a = term_of(pairing.a), b = term_of(pairing.b);
      const bool has_residuals = openings >= 2 || report.setting.is_adaptive;
      tournament.seatings.push_back({a, b, openings, pairing.focal_scores[0], has_residuals});
      tournament.seatings.push_back({b, a, openings, pairing.focal_scores[1], has_residuals});
    } else if (openings > 0) {
      // In self-play the agent cancels, so any term can stand for it.
      tournament.seatings.push_back({0, 0, openings, pairing.focal_scores[0], openings >= 2});
    }
  }
  return tournament;
}

Matrix RatingModel::residuals_of(const SettingReport& report, const SettingTally& tally,
                                 double openings_below) const {
  std::uint64_t clusters = 1;
  for (const PairingReport& pairing : report.pairings) {
    clusters = std::clamp(pairing.end_index, clusters, most_clusters);
  }
  const std::size_t seat = terms_.size();
  Matrix residuals(clusters, seat + 1);
  for (std::size_t row = 0; row < report.pairings.size(); ++row) {
    const PairingReport& pairing = report.pairings[row];
    const bool is_lone = pairing.sample.count < 2;
    if (is_lone && !(report.setting.is_adaptive && pairing.is_rated())) continue;
    if (pairing.sample.count >= openings_below) continue;
    const double bessel = is_lone ? 1 : pairing.sample.count / (pairing.sample.count - 1);
    // An adaptive study has many pairings of one opening. They can only deviate from the fit.
    std::array means = pairing.focal_scores;
    if (is_lone) {
      const double edge = lead(pairing.a, pairing.b), seat_elo = elo_per_logit * fit_.logits.back();
      means = {score_of_elo(seat_elo + edge), score_of_elo(seat_elo - edge)};
    }
    const double stopping = pairing.decided_by_sprt ? sprt_variance_factor : 1;
    const std::size_t a = pairing.duel ? term_of(pairing.a) : 0;
    const std::size_t b = pairing.duel ? term_of(pairing.b) : 0;
    const PairingOpenings openings(tally.pairings()[row].complete_seatings(), tally.opening_map());
    const double scale = std::sqrt(bessel * stopping) * openings.rms_weight();  // As in `Moments`.
    openings.for_each([&](const OpeningResult& result) {
      const double a_first = scale * (result.focal[0] - means[0]);
      const double b_first = scale * (result.focal[1] - means[1]);
      const std::size_t cluster = cluster_of(result);
      residuals(cluster, a) += a_first - b_first;
      residuals(cluster, b) -= a_first - b_first;
      residuals(cluster, seat) += pairing.duel ? a_first + b_first : a_first;
    });
  }
  return residuals;
}

/// One more than the degrees of freedom of `variance`, by Welch and Satterthwaite's formula. An
/// agent may have many openings against one opponent, and owe its rating to seven against another.
double RatingModel::effective_openings(double openings, double variance,
                                       double scarce_variance) const {
  if (openings <= scarce_openings_ || scarce_variance <= 0 || variance <= 0) return openings;
  const double share = std::min(scarce_variance / variance, 1.0);
  const double inverse =
      share * share / (scarce_openings_ - 1) + (1 - share) * (1 - share) / (openings - 1);
  return std::min(openings, 1 + 1 / inverse);
}

double RatingModel::lead(int agent, int other) const {
  return elo_per_logit * (fit_.logits[term_of(agent)] - fit_.logits[term_of(other)]);
}

RatingModel::Uncertainty RatingModel::uncertainty(std::span<const Term> terms) const {
  const auto variance_by = [&](const Matrix& covariance) {
    double variance = 0;
    if (covariance.rows() == 0) return variance;
    for (const Term& a : terms) {
      for (const Term& b : terms)
        variance += a.weight * b.weight * covariance(term_of(a.agent), term_of(b.agent));
    }
    return elo_per_logit * elo_per_logit * variance;
  };
  double openings = openings_.back();
  for (const auto& [agent, weight] : terms) {
    if (weight != 0) openings = std::min(openings, openings_[term_of(agent)]);
  }
  const double variance = variance_by(covariance_);
  return {variance, variance_by(guard_covariance_),
          effective_openings(openings, variance, variance_by(scarce_covariance_))};
}

Estimate RatingModel::contrast(std::span<const Term> terms, double risk) const {
  double logit = 0;
  bool open_above = false, open_below = false;
  for (const auto& [agent, weight] : terms) {
    const std::size_t i = term_of(agent);
    logit += weight * fit_.logits[i];
    for (const auto& [other, other_weight] : terms) {
      if (weight <= 0 || other_weight >= 0) continue;
      open_above = open_above || separation_->lead_is_open(i, term_of(other));
      open_below = open_below || separation_->lead_is_open(term_of(other), i);
    }
  }
  const auto [variance, guard, openings] = uncertainty(terms);
  Estimate estimate =
      elo_interval(logit, variance / (elo_per_logit * elo_per_logit), openings, risk);
  if (open_above) estimate.high.reset();
  if (open_below) estimate.low.reset();
  return estimate;
}

double RatingModel::covariance(int agent, int other) const {
  return elo_per_logit * elo_per_logit * covariance_(term_of(agent), term_of(other));
}

Estimate RatingModel::first_seat() const {
  const std::size_t seat = terms_.size();
  Estimate estimate =
      elo_interval(fit_.logits[seat], covariance_(seat, seat), openings_[seat], default_risk);
  if (separation_->seat_is_open_above()) estimate.high.reset();
  if (separation_->seat_is_open_below()) estimate.low.reset();
  return estimate;
}

double RatingModel::expected_score(double elo) const {
  return mean_over_seatings(elo, elo_per_logit * fit_.logits.back());
}

}  // namespace plyscale::analysis
