// What the report says over all settings together.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/math/estimate.hpp"
#include "analysis/tables.hpp"

namespace plyscale::analysis {

struct OverallRating {
  int agent = 0;
  Estimate elo;
};

/// What one value of a swept parameter gains, on average over the values of the others.
struct Effect {
  Parameter value;
  Estimate gain;
  bool is_clear = false;  ///< It is not 0, at a risk that the parameter's values share.
};

struct SweptParameter {
  std::string family;  ///< The agents' spec, with `*` for each swept parameter.
  Parameter baseline;  ///< Its default if that was played, and else its lowest value.
  std::vector<Effect> effects;
};

/// The choice of an experiment with `goal = "best"`.
struct Winner {
  int agent = 0;
  std::vector<int> yardsticks;
  Estimate gain;              ///< Over their mean, on openings that took no part in the choice.
  std::uint64_t matches = 0;  ///< On those openings.
};

/// Every game counts equally, and its settings share its weight. Intervals hold for these games.
struct Overall {
  std::size_t games = 0;
  std::size_t settings = 0;
  std::size_t agents_left_out = 0;     ///< Some setting does not rate them against the anchor.
  std::vector<OverallRating> ratings;  ///< The strongest first. Empty if fewer than two are left.
  int anchor = 0;
  int best = 0;
  bool is_chosen =
      false;  ///< It is the one winner. Else it is the candidate that is rated highest.
  std::size_t candidates = 0;  ///< For `best`.
  std::vector<int> as_good;    ///< Those that cannot be told from it, the strongest first.
  std::vector<SweptParameter> parameters;
  std::vector<Winner> winners;
  std::size_t open_searches = 0;  ///< Those that lack some match, and so have no winner.
  std::vector<std::string> warnings;
};

}  // namespace plyscale::analysis
