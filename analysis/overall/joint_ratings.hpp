#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "analysis/ratings/random_effects.hpp"

namespace plyscale::analysis {

/// The fit of one setting.
struct SettingFit {
  /// The report's pairings must outlive it.
  SettingFit(const SettingReport& report, const SettingTally& tally)
      : fit(report, tally), model(report, fit) {}

  RatingModel fit;
  RandomEffectsModel model;
};

/// The ratings of several settings as one scale: the mean over the games, of the mean over each
/// game's settings. No two settings share an opening, so their errors are independent.
class JointRatings {
 public:
  using Term = RatingModel::Term;

  struct Game {
    std::string name;
    std::vector<std::unique_ptr<SettingFit>> settings;

    Estimate contrast(std::span<const Term> terms, double risk) const;
  };

  void add(const Setting& setting, std::unique_ptr<SettingFit> fit);

  const std::vector<Game>& games() const { return games_; }
  std::size_t settings() const { return settings_; }

  /// Whether it has let go of the fits, because they were too large to keep.
  bool is_overfull() const { return entries_ > most_entries; }

  /// Those that some setting rates, by rising row.
  std::vector<int> agents() const;

  /// Whether every setting rates the two in one group.
  bool connects(int agent, int other) const;

  /// A weighted sum of the ratings of agents that it connects. The weights sum to 0.
  Estimate contrast(std::span<const Term> terms, double risk = default_risk) const;
  Estimate lead(int agent, int other, double risk = default_risk) const;

 private:
  /// Of the covariance matrices of all settings. Each takes about 20 bytes.
  static constexpr std::size_t most_entries = 40'000'000;

  std::vector<Game> games_;
  std::map<std::string, std::size_t> places_;  ///< Of the games, by spec.
  std::size_t settings_ = 0;
  std::size_t entries_ = 0;
};

}  // namespace plyscale::analysis
