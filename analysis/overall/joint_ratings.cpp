#include "analysis/overall/joint_ratings.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "analysis/math/regression.hpp"
#include "analysis/math/student.hpp"

namespace plyscale::analysis {
namespace {

/// A weighted sum of independent estimates.
class EstimateSum {
 public:
  explicit EstimateSum(double risk) : risk_(risk) {}

  void add(const RandomEffectsModel& model, std::span<const JointRatings::Term> terms,
           double weight) {
    const auto [value, low, high] = model.fit().contrast(terms, risk_);
    double variance = 0;
    for (const auto& a : terms) {
      for (const auto& b : terms)
        variance += a.weight * b.weight * model.fit().covariance(a.agent, b.agent);
    }
    const double error = weight * std::sqrt(std::max(variance, 1e-12));
    value_ += weight * *value;
    variance_ += error * error;
    below_ += weight * (*value - low.value_or(-HUGE_VAL)) * error * error * error;
    above_ += weight * (high.value_or(HUGE_VAL) - *value) * error * error * error;
    // Settings that fit better than by chance offset those that fit worse.
    const Allowance allowance = model.allowance(terms);
    misfit_.variance += weight * weight * allowance.variance;
    misfit_.freedom += allowance.freedom;
    misfit_.shift += weight * allowance.shift;
    fourth_powers_ += error * error * error * error;
  }

  /// A part's limit lies more standard errors out than a normal one would, about in inverse
  /// proportion to its degrees of freedom. So those excesses add up as in Satterthwaite's formula.
  Estimate estimate() const {
    const double normal = student_quantile(risk_ / 2, known_variance);
    const auto margin = [&](double reaches) {
      const double excess = (reaches - normal * fourth_powers_) / (variance_ * variance_);
      return (normal + excess) * std::sqrt(variance_);
    };
    return misfit_.widened(
        {value_, if_finite(value_ - margin(below_)), if_finite(value_ + margin(above_))}, risk_);
  }

 private:
  double risk_;
  Allowance misfit_;
  double value_ = 0, variance_ = 0, fourth_powers_ = 0;
  double below_ = 0, above_ = 0;  ///< The parts' margins, times the cubes of their errors.
};

Estimate mean_over(std::span<const JointRatings::Game> games,
                   std::span<const JointRatings::Term> terms, double risk) {
  EstimateSum sum(risk);
  for (const JointRatings::Game& game : games) {
    for (const auto& setting : game.settings)
      sum.add(setting->model, terms, 1 / static_cast<double>(games.size() * game.settings.size()));
  }
  return sum.estimate();
}

}  // namespace

Estimate JointRatings::Game::contrast(std::span<const Term> terms, double risk) const {
  return mean_over({this, 1}, terms, risk);
}

void JointRatings::add(const Setting& setting, std::unique_ptr<SettingFit> fit) {
  std::size_t agents = 0;
  for (const std::vector<int>& group : fit->fit.groups()) agents += group.size();
  entries_ += agents * agents;
  ++settings_;
  if (is_overfull()) return games_.clear();
  const auto [place, is_new] = places_.try_emplace(setting.game.text, games_.size());
  if (is_new) games_.push_back({setting.name()});
  games_[place->second].settings.push_back(std::move(fit));
}

std::vector<int> JointRatings::agents() const {
  std::set<int> all;
  for (const Game& game : games_) {
    for (const auto& setting : game.settings) {
      for (const std::vector<int>& group : setting->fit.groups())
        all.insert(group.begin(), group.end());
    }
  }
  return {all.begin(), all.end()};
}

bool JointRatings::connects(int agent, int other) const {
  return !games_.empty() && std::ranges::all_of(games_, [&](const Game& game) {
    return std::ranges::all_of(game.settings, [&](const auto& setting) {
      const RatingModel& fit = setting->fit;
      return fit.rates(agent) && fit.rates(other) && fit.group_of(agent) == fit.group_of(other);
    });
  });
}

Estimate JointRatings::contrast(std::span<const Term> terms, double risk) const {
  return mean_over(games_, terms, risk);
}

Estimate JointRatings::lead(int agent, int other, double risk) const {
  if (agent == other) return {0, 0, 0};
  return contrast(std::array{Term{agent, 1}, Term{other, -1}}, risk);
}

}  // namespace plyscale::analysis
