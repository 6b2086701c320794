// What adaptive pairing saves, and how often its intervals hold. Tests take these at small sizes,
// and sweep_benchmark.cpp at large ones.
#pragma once

#include <cstdint>

namespace plyscale::analysis::testing {

struct Share {
  double hits = 0;
  double tries = 0;

  void add(bool is_hit) {
    hits += is_hit ? 1 : 0;
    ++tries;
  }
  double value() const { return hits / tries; }
};

struct RatingMeasures {
  double neighbour_width = 0;  ///< The mean width of the interval between true neighbours.
  double neighbour_error = 0;  ///< The root mean square of that difference's error.
  Share neighbours_covered;
  Share ratings_covered;
};

/// With the matches of a round robin of so many openings. With a `saving`, the pairing is adaptive,
/// and has that many times fewer.
RatingMeasures measure_ratings(int agents, double span, std::uint64_t openings, double saving,
                               int trials);

/// Of the overall ratings of three games, after adaptive play for ratings.
Share overall_coverage(int agents, std::uint64_t budget, int trials);

struct BestMeasures {
  Share errors;       ///< The choice was not the best.
  double regret = 0;  ///< Its mean loss in Elo.
  Share gains_covered;
  Share ratings_covered;
};

/// On four games, with the settings of a smooth hill of two parameters.
struct BestStudy {
  int side = 10;  ///< The values of each parameter.
  bool has_opponent = true;
  std::uint64_t budget = 0;
  int trials = 0;

  BestMeasures adaptive(bool with_reports) const;
  BestMeasures even() const;
};

}  // namespace plyscale::analysis::testing
