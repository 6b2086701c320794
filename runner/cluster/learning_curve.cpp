#include "runner/cluster/learning_curve.hpp"

#include <fmt/format.h>

#include "analysis/math/sample.hpp"
#include "runner/store/learned.hpp"
#include "runner/system/wording.hpp"

namespace plyscale {

std::string describe_curve_point(const CurvePoint& point, const GameRow& game,
                                 const std::string& learner) {
  analysis::Moments scores;
  for (const float score : point.scores) scores.add(score);
  return fmt::format(
      "{} in {}: after {} games it scores {}{}", training_of(learner), printable(game.name()),
      grouped(point.games),
      analysis::bracketed(analysis::mean_score(scores.sample()), analysis::percent),
      game.seats == 1 ? "" : fmt::format(" against itself at {}", grouped(point.earlier_games)));
}

}  // namespace plyscale
