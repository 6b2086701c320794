#include "engine/agents/puct/predictors.hpp"

#include <algorithm>
#include <cmath>

#include "engine/agents/evaluation.hpp"
#include "engine/agents/parameters.hpp"
#include "engine/core/opening.hpp"

namespace plyscale::puct {
namespace {

class PlayoutPredictor final : public learning::Predictor {
 public:
  PlayoutPredictor(const Rules& rules, int playouts)
      : scratch_(rules.start()), playouts_(playouts) {}

  void estimate(const Position& position, std::span<float> scores,
                const std::stop_token& stop) override {
    const Playouts batch{position.hash()};
    std::ranges::fill(scores, 0.0F);
    for (int nth = 0; nth < playouts_; ++nth) {
      Dice dice = batch.dice(nth);
      scratch_->assign(position);
      scratch_->play_out(dice, stop);
      for (int seat = 0; seat < position.seats(); ++seat) scores[seat] += scratch_->score(seat);
    }
    for (float& score : scores) score /= static_cast<float>(playouts_);
  }

 private:
  std::unique_ptr<Position> scratch_;
  int playouts_;
};

/// An estimate has no scale of its own. One as large as is usual in random play stands for 0.85.
class EstimatePredictor final : public learning::Predictor {
 public:
  EstimatePredictor(const Rules& rules, evaluations::Config config) : config_(std::move(config)) {
    constexpr int games = 16;
    constexpr int longest_game = 100;
    const auto position = rules.start();
    Random random(0);
    double squares = 0;
    int count = 0;
    for (int game = 0; game < games; ++game, position->restart()) {
      for (int ply = 1; ply < longest_game && play_randomly(*position, ply, random); ++ply) {
        const double estimate = config_.estimate(*position, 0);
        squares += estimate * estimate;
        ++count;
      }
    }
    if (squares > 0) usual_square_ = squares / count;
  }

  void estimate(const Position& position, std::span<float> scores,
                const std::stop_token& /*stop*/) override {
    const double lead = config_.estimate(position, 0);
    scores[0] = static_cast<float>(0.5 + 0.5 * lead / std::sqrt(lead * lead + usual_square_));
    scores[1] = 1 - scores[0];
  }

 private:
  evaluations::Config config_;
  double usual_square_ = 1;
};

}  // namespace

PredictorMaker predictor_maker(const Spec& agent, const Rules& rules) {
  if (evaluates_by_playouts(agent)) {
    return [&rules, playouts = agent.integer("playouts")] {
      return std::make_unique<PlayoutPredictor>(rules, playouts);
    };
  }
  const bool is_learned = agent.evaluator && agent.evaluator->make_predictor;
  if (!is_learned && rules.seats() != 2) {
    throw BadInput("unless a game has two seats, puct needs eval=playouts or a learned evaluation");
  }
  const evaluations::Config config(agent, 2, rules.start()->game_traits());
  if (is_learned) return agent.evaluator->make_predictor;
  if (config.is_objective) throw BadInput("puct cannot use eval={}", agent.word("eval"));
  return [&rules, config] { return std::make_unique<EstimatePredictor>(rules, config); };
}

}  // namespace plyscale::puct
