#include "analysis/ratings/random_effects.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "analysis/math/regression.hpp"
#include "analysis/math/student.hpp"
#include "analysis/stopping.hpp"

namespace plyscale::analysis {
namespace {

/// Student's t on one degree of freedom would stretch the intervals of three agents to many times
/// the disagreement that their pairings show.
constexpr double least_freedom = 5;

/// Keeps a foregone result from dividing by 0.
double binomial_variance(double score) { return std::max(score * (1 - score), 1e-9); }

void add_edge(Matrix& laplacian, std::size_t a, std::size_t b, double weight) {
  laplacian(a, a) += weight;
  laplacian(b, b) += weight;
  laplacian(a, b) -= weight;
  laplacian(b, a) -= weight;
}

/// The inverse of a graph's Laplacian, with its first vertex held at 0.
Matrix grounded_inverse(Matrix laplacian) {
  for (std::size_t i = 0; i < laplacian.rows(); ++i) laplacian(0, i) = laplacian(i, 0) = 0;
  laplacian(0, 0) = 1;
  Matrix result = inverse(laplacian);
  result(0, 0) = 0;
  return result;
}

/// Whether the first seat's scores differ from the fit's significantly, over all rated pairings.
bool seat_varies(const SettingReport& report, const RatingModel& fit) {
  const double seat = *fit.first_seat().value;
  double chi_square = 0, pairings = 0;
  for (const PairingReport& pairing : report.pairings) {
    const Estimate& score = pairing.first_seat_score;
    if (!pairing.is_rated() || !score.bounded()) continue;
    const double expected = mean_over_seatings(seat, fit.lead(pairing.a, pairing.b));
    chi_square += std::pow((*score.value - expected) / standard_error(score), 2);
    ++pairings;
  }
  return pairings > 0 && chi_square > chi_square_limit(pairings, known_variance);
}

/// How much more agent a would have scored, had the seat been worth what the fit says. The fit has
/// one first-seat term, though the seat may be worth more in some pairings than in others. The more
/// it is worth, the less a lead shows in the score, and the fit takes that for a smaller lead.
double score_hidden_by_seat(const PairingReport& pairing, const RatingModel& fit) {
  // Half a win and half a loss more keep a shutout finite.
  const auto elo_of = [n = pairing.sample.count](double score) {
    return elo_of_score((n * score + 0.5) / (n + 1));
  };
  const double a_first = elo_of(pairing.focal_scores[0]), b_first = elo_of(pairing.focal_scores[1]);
  const double own_lead = (a_first - b_first) / 2, own_seat = (a_first + b_first) / 2;
  return fit.expected_score(own_lead) - mean_over_seatings(own_lead, own_seat);
}

}  // namespace

RandomEffectsModel::RandomEffectsModel(const SettingReport& report, const RatingModel& fit)
    : fit_(fit), seat_varies_(seat_varies(report, fit)) {
  for (const std::vector<int>& group : fit.groups()) {
    for (std::size_t place = 0; place < group.size(); ++place) places_[group[place]] = place;
  }
  const double seat = *fit.first_seat().value;
  std::vector<std::vector<Link*>> by_group(fit.groups().size());
  for (const PairingReport& pairing : report.pairings) {
    if (!pairing.is_rated()) continue;
    const double lead = fit.lead(pairing.a, pairing.b);
    Link& link = links_[std::minmax(pairing.a, pairing.b)];
    link.pairing = &pairing;
    link.weight = pairing.sample.count * (binomial_variance(score_of_elo(lead + seat)) +
                                          binomial_variance(score_of_elo(lead - seat)));
    by_group[group_of(pairing.a)].push_back(&link);
  }
  for (std::size_t group = 0; group < by_group.size(); ++group) {
    groups_.push_back(measure(fit.groups()[group].size(), by_group[group]));
  }
}

RandomEffectsModel::Group RandomEffectsModel::measure(std::size_t agents,
                                                      const std::vector<Link*>& links) const {
  Matrix information(agents, agents), squares(agents, agents);
  for (const Link* link : links) {
    const std::size_t a = places_.at(link->pairing->a), b = places_.at(link->pairing->b);
    add_edge(information, a, b, link->weight);
    add_edge(squares, a, b, link->weight * link->weight);
  }
  const Matrix bread = grounded_inverse(information);
  for (Link* link : links) {
    const std::size_t a = places_.at(link->pairing->a), b = places_.at(link->pairing->b);
    link->leverage = link->weight * (bread(a, a) + bread(b, b) - 2 * bread(a, b));
  }
  Group group{.seat_shifts = seat_shifts_of(links, bread)};
  const std::size_t loops = links.size() + 1 - agents;
  if (loops == 0) return group;
  group.variance = elo_per_logit * elo_per_logit * variance_of_effects(links);
  group.freedom = std::max(static_cast<double>(loops), least_freedom);
  group.response = cross_product(bread, cross_product(squares, bread));
  return group;
}

/// One step of Newton's method, towards the scores that the pairings would have had.
std::vector<double> RandomEffectsModel::seat_shifts_of(const std::vector<Link*>& links,
                                                       const Matrix& bread) const {
  if (!seat_varies_) return std::vector<double>(bread.rows());
  Matrix gradient(bread.rows(), 1);
  for (const Link* link : links) {
    const PairingReport& pairing = *link->pairing;
    const double pull =
        elo_per_logit * 2 * pairing.sample.count * score_hidden_by_seat(pairing, fit_);
    gradient(places_.at(pairing.a), 0) += pull;
    gradient(places_.at(pairing.b), 0) -= pull;
  }
  const Matrix shifts = cross_product(bread, gradient);
  return {shifts.data(), shifts.data() + shifts.rows()};
}

/// In logits: what the weighted squares of the residuals have beyond their sampling error.
///
/// Lopsided pairings are left out. A few upsets move them by hundreds of Elo, which says nothing
/// about closer ones. If all loops run through them, the others have next to no residual to judge.
double RandomEffectsModel::variance_of_effects(const std::vector<Link*>& links) const {
  double excess = 0, weights = 0, loops = 0;
  for (const Link* link : links) {
    const Sample& sample = link->pairing->sample;
    const double unexplained = 1 - link->leverage;
    const double lead = fit_.lead(link->pairing->a, link->pairing->b);
    if (sample.count < 2 || unexplained < 1e-6 || std::abs(lead) > lopsided_elo) continue;
    loops += unexplained;
    const double expected = fit_.expected_score(lead);
    const double matches = 2 * sample.count;
    // A shutout shows no variance of its own, and Firth's penalty gives it a residual.
    const bool is_shutout = sample.mean == 0 || sample.mean == 1;
    const double noise =
        is_shutout ? binomial_variance(expected) / matches : sample.variance / (sample.count - 1);
    // Scores turn into logits at the slope halfway between the two. At the expected score, a few
    // upsets in a foregone pairing would count without limit.
    const double weight = link->weight * binomial_variance((expected + sample.mean) / 2) /
                          binomial_variance(expected);
    const double squares = std::pow(sample.mean - expected, 2) - unexplained * noise;
    excess += squares * matches * matches / weight;
    weights += unexplained * weight;
  }
  return loops > 0.25 ? excess / weights : 0;
}

double RandomEffectsModel::added_covariance(int agent, int other) const {
  const Group& group = groups_[group_of(agent)];
  if (group.variance <= 0) return 0;
  return group.variance * group.response(places_.at(agent), places_.at(other));
}

double RandomEffectsModel::covariance(int agent, int other) const {
  return fit_.covariance(agent, other) + added_covariance(agent, other);
}

Estimate RandomEffectsModel::lead(int agent, int other, double risk) const {
  if (agent == other) return {0, 0, 0};
  return contrast(std::array{Term{agent, 1}, Term{other, -1}}, risk);
}

Estimate RandomEffectsModel::contrast(std::span<const Term> terms, double risk) const {
  return allowance(terms).widened(fit_.contrast(terms, risk), risk);
}

Allowance RandomEffectsModel::allowance(std::span<const Term> terms) const {
  const Group& group = groups_[group_of(terms.front().agent)];
  Allowance found{.freedom = group.freedom};
  for (const Term& a : terms) {
    const std::size_t place = places_.at(a.agent);
    found.shift += a.weight * group.seat_shifts[place];
    if (group.variance == 0) continue;
    for (const Term& b : terms)
      found.variance +=
          a.weight * b.weight * group.variance * group.response(place, places_.at(b.agent));
  }
  return found;
}

Estimate Allowance::widened(Estimate estimate, double risk) const {
  if (variance <= 0 && shift == 0) return estimate;
  const double margin =
      variance > 0 ? student_quantile(risk / 2, freedom) * std::sqrt(variance) : 0;
  const double value = *estimate.value;
  std::optional<double>& low = estimate.low;
  std::optional<double>& high = estimate.high;
  if (low) low = if_finite(value - std::hypot(value - *low, margin) + std::min(shift, 0.0));
  if (high) high = if_finite(value + std::hypot(*high - value, margin) + std::max(shift, 0.0));
  return estimate;
}

/// Effects that a logistic fit leaves out shrink its other terms towards 0.
Estimate RandomEffectsModel::first_seat() const {
  const double widest = std::ranges::max_element(groups_, {}, &Group::spread)->spread();
  const double shrinkage = std::sqrt(1 + std::pow(widest / elo_per_logit, 2) / 2);
  Estimate estimate = fit_.first_seat();
  if (estimate.low) estimate.low = std::min(*estimate.low, *estimate.low * shrinkage);
  if (estimate.high) estimate.high = std::max(*estimate.high, *estimate.high * shrinkage);
  return estimate;
}

Estimate RandomEffectsModel::head_to_head(int agent, int other, double risk) const {
  const auto link = links_.find(std::minmax(agent, other));
  if (link == links_.end()) return {};
  const PairingReport& pairing = *link->second.pairing;
  const Estimate score = mean_score(pairing.sample, risk);
  return pairing.a == agent ? score : subtracted_from(1, score);
}

bool RandomEffectsModel::outranks(int agent, int other, double risk) const {
  return lead(agent, other, risk).above(0) && head_to_head(agent, other).value.value_or(1) > 0.5;
}

bool RandomEffectsModel::is_only_link(int agent, int other) const {
  const auto link = links_.find(std::minmax(agent, other));
  return link != links_.end() && link->second.leverage > 1 - 1e-6;
}

}  // namespace plyscale::analysis
