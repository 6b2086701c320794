#include "engine/gdl/rules_evaluation.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "engine/base/error.hpp"
#include "engine/core/evaluator.hpp"

namespace plyscale::gdl {
namespace {

// A change of any of these is a change of play.
constexpr int most_trial_games = 10'000;
constexpr std::int64_t most_forecast_steps = 100'000'000;
constexpr std::int64_t most_fitting_steps = 400'000'000;
constexpr double least_t = 3.5;
constexpr double sure_win = 100'000;
constexpr int grain = 2000;

/// The last two have an entry for each horizon.
enum TermPlace : std::uint8_t {
  goal_lead,
  seat_0_chooses,
  mobility,
  by_facts,
  forecast_lead,
  lead_at_end = forecast_lead + Forecast::horizons.size(),
  term_count = lead_at_end + Forecast::horizons.size(),
};

using TermValues = std::array<double, term_count>;

/// From -1 to 1. A seat that waits its turn has only one move, so the next ply counts too.
double mobility_lead(const SheetPosition& position) {
  const std::array now{position.move_count(0), position.move_count(1)};
  const std::array<int, 2> next = position.next_move_counts();
  const double first = std::max(now[0], next[0]), second = std::max(now[1], next[1]);
  return (first - second) / (first + second);
}

TermValues terms_of(const SheetPosition& position, bool counts_moves, const Forecast* forecast) {
  TermValues terms{};
  const float lead = position.points(0) - position.points(1);
  terms[goal_lead] = std::isnan(lead) ? 0 : lead;
  if (counts_moves) {
    terms[seat_0_chooses] = position.has_choice(0) ? 1 : 0;
    terms[mobility] = mobility_lead(position);
  }
  if (forecast == nullptr) return terms;
  const Forecast::Outlook outlook = forecast->outlook(position.state());
  terms[by_facts] = outlook.by_facts;
  for (std::size_t h = 0; h < Forecast::horizons.size(); ++h) {
    terms[forecast_lead + h] = outlook.lead[h];
    terms[lead_at_end + h] = outlook.lead[h] * outlook.end[h];
  }
  return terms;
}

/// Plays random games within the trial's limits, but at least one. `on_game` is given all the
/// states of each and a position at its end, and says how many steps of its own it took.
template <class OnGame>
void play_trial(const SheetRules& rules, Dice& dice, std::int64_t most_steps,
                const OnGame& on_game) {
  SheetPosition position(rules);
  std::vector<State> game{position.state()};
  std::vector<int> moves(position.ply_width());
  std::int64_t steps = 0;
  for (int nth = 0; nth < most_trial_games && steps + position.steps() < most_steps; ++nth) {
    game.resize(1);
    for (position.go_to_words(game.front()); !position.over(); game.push_back(position.state())) {
      for (int seat = 0; seat < position.ply_width(); ++seat)
        moves[seat] = dice.below(position.move_count(seat));
      position.set_after(position, moves);
    }
    steps += on_game(game, position);
  }
}

}  // namespace

/// The weights are fit to other games than the forecast has seen, and to one state of each, so that
/// the test for a term has independent cases.
RulesEvaluation::RulesEvaluation(const SheetRules& rules) {
  if (rules.seats() != 2) throw BadInput("eval=rules needs a game of two seats");
  fit_.weights.resize(term_count);
  if (rules.start()->over()) return;
  Dice dice(0);
  forecast_ = rules.logic().forecast();
  if (forecast_) {
    play_trial(rules, dice, most_forecast_steps,
               [&](const std::vector<State>& game, SheetPosition& end) {
                 forecast_->learn(game, 2 * end.score(0) - 1);
                 return std::ssize(game) * forecast_->steps_to_learn();
               });
  }
  std::vector<std::vector<double>> rows;
  play_trial(rules, dice, most_fitting_steps,
             [&](const std::vector<State>& game, SheetPosition& position) {
               const double result = sure_win * (2 * position.score(0) - 1);
               position.go_to_words(game[dice.below(length_of(game) - 1)]);
               const TermValues terms = terms_of(position, counts_moves_, forecast_.get());
               rows.emplace_back(terms.begin(), terms.end()).push_back(result);
               return forecast_ ? forecast_->steps_for_outlook() : 0;
             });
  fit_ = stepwise_fit(rows, least_t, by_facts);

  const auto uses_any = [&](TermPlace first, TermPlace last) {
    return std::any_of(fit_.weights.begin() + first, fit_.weights.begin() + last,
                       [](double weight) { return weight != 0; });
  };
  counts_moves_ = uses_any(seat_0_chooses, by_facts);
  if (!uses_any(by_facts, term_count)) forecast_.reset();
}

/// The fit cannot tell positions apart that are within about a `grain`. Whole steps make them ties,
/// so that a seat wanders among them, where it would otherwise stay on some accidental peak. The
/// goals still break those ties.
int RulesEvaluation::estimate(const SheetPosition& position) const {
  const TermValues terms = terms_of(position, counts_moves_, forecast_.get());
  const int steps = evaluations::weighted_sum(terms, fit_.weights) / grain;
  return evaluations::in_range(static_cast<int>(std::round(fit_.intercept + terms[goal_lead])) +
                               steps * grain);
}

void add_rules_evaluation(Catalog& catalog) {
  catalog.add_evaluation_maker(
      {.name = "rules", .summary = "gdl: how nearly the sheet's goals hold, and mobility"},
      [](const Rules& rules, const Spec& /*evaluation*/) -> Catalog::PositionValue {
        const auto* const sheet = dynamic_cast<const SheetRules*>(&rules);
        if (sheet == nullptr)
          throw BadInput("eval=rules is only for rule sheets, as in gdl(file=PATH)");
        return [&evaluation = sheet->evaluation()](const Position& position) {
          return evaluation.estimate(static_cast<const SheetPosition&>(position));
        };
      });
}

}  // namespace plyscale::gdl
