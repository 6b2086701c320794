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
    const auto [variance, guard, openings] = model.fit().uncertainty(terms);
    const double observed = weight * weight * std::max(variance - guard, 0.0);
    ++parts_;
    value_ += weight * *value;
    observed_ += observed;
    guard_ = std::max(guard_, weight * weight * guard);
    roughness_ += observed * observed / std::max(openings - 1, 1.0);
    has_low_ = has_low_ && low;
    has_high_ = has_high_ && high;
    // Settings that fit better than by chance offset those that fit worse.
    const Allowance allowance = model.allowance(terms);
    misfit_.variance += weight * weight * allowance.variance;
    misfit_.freedom += allowance.freedom;
    misfit_.shift += weight * allowance.shift;
  }

  /// The degrees of freedom are Satterthwaite's. The settings' small samples do not all mislead
  /// together, so with more of them the guard against a shutout becomes a mere floor.
  Estimate estimate() const {
    const double variance = std::max({observed_ + guard_ / parts_, guard_, 1e-12});
    const double freedom = roughness_ > 0 ? variance * variance / roughness_ : known_variance;
    const double margin =
        student_quantile(risk_ / 2, std::min(freedom, known_variance)) * std::sqrt(variance);
    return misfit_.widened({value_, has_low_ ? if_finite(value_ - margin) : std::nullopt,
                            has_high_ ? if_finite(value_ + margin) : std::nullopt},
                           risk_);
  }

 private:
  double risk_;
  Allowance misfit_;
  double parts_ = 0, value_ = 0, observed_ = 0, guard_ = 0;
  double roughness_ = 0;  ///< The sum of each variance's square over its degrees of freedom.
  bool has_low_ = true, has_high_ = true;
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
