#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <vector>

#include "engine/core/catalog.hpp"

namespace plyscale {

/// A win `n` plies away is reported as `win_value - n`. Estimates stay within half of it.
inline constexpr int win_value = 1'000'000;

constexpr bool is_decided(int value) { return value > win_value / 2 || value < -win_value / 2; }

namespace evaluations {

/// Which evaluation an agent uses in a game, and the scale on which its values are reported.
struct Config {
  /// `added` stands for any that was added to the catalog.
  enum class Method { none, material, lines, playouts, added, features };

  /// Throws BadInput if the game lacks what the agent asks for.
  Config(const Spec& agent, int seats, const Position::Traits& game);

  /// The seat's value of an unfinished game, by any method but playouts.
  int estimate(const Position& position, int seat) const {
    if (method == Method::lines) return position.lines_estimate(seat);
    if (method != Method::material) return for_seat_0(position) * (seat == 0 ? 1 : -1);
    // A rule sheet may leave a goal open, and the other goal alone then says nothing.
    const float lead = std::trunc(position.points(seat)) - std::trunc(position.points(1 - seat));
    return std::isnan(lead) ? 0 : static_cast<int>(lead);
  }

  double reported(int value, int depth) const;
  bool is_learned() const { return evaluator && evaluator->make_predictor; }

  Method method;
  int playouts;
  bool is_objective;
  std::shared_ptr<const Evaluator> evaluator;
  std::vector<double> weights;  ///< By term, for `features`.

 private:
  int for_seat_0(const Position& position) const {
    if (method == Method::features) return position.terms_estimate(weights);
    return method == Method::added ? evaluator->of_position(position) : 0;
  }
};

/// The game is the run-time view of another, whose traits it knows.
template <class G>
concept ViewsPositions = requires(const G game) {
  { game.viewed_traits() } -> std::same_as<Position::Traits>;
};

template <Game G>
Position::Traits traits_of([[maybe_unused]] const G& game) {
  if constexpr (ViewsPositions<G>) return game.viewed_traits();
  return searches::traits_of_type<G>();
}

}  // namespace evaluations

/// The value that an agent gives an even position, if it values positions.
std::optional<double> even_value_of(const Catalog& catalog, const Spec& agent);

/// The `eval` of an agent for two-seat games, in whole numbers. Within a search, one seat's value
/// is the negative of the other's.
template <Game G>
class Evaluation {
 public:
  using State = typename G::State;

  Evaluation(const G& game, const Spec& agent)
      : game_(game),
        config_(evaluations::with_evaluator(game, agent), game.seats(),
                evaluations::traits_of(game)) {
    if (config_.evaluator) added_ = of_state(game, *config_.evaluator);
    // Where the terms are not the default, they take this way round, which costs the default
    // nothing.
    if constexpr (evaluations::HasTerms<G> && !evaluations::DefaultsToTerms<G>) {
      if (config_.method != Method::features) return;
      added_ = [&game, weights = config_.weights](const State& state) {
        return evaluations::weighted_sum(game.term_values(state), weights);
      };
    }
  }

  /// Comes before each search. Whichever seat searches maximises an objective, and `playouts` may
  /// take long enough to need the stop.
  void begin(const Turn& turn) {
    if (config_.is_objective) minimiser_ = 1 - turn.seat;
    stop_ = &turn.stop;
  }

  /// The value of a finished game, found with `depth` plies of the search left. A win gains for
  /// that depth, which does not depend on the path to it.
  int result(const State& state, int seat, int depth) const {
    if (config_.is_objective) [[unlikely]]
      return by_added(state, seat);
    const float score = game_.score(state, seat);
    if (score == 0.5F) return 0;
    return score > 0.5F ? win_value + depth : -win_value - depth;
  }

  /// The value of an unfinished game.
  int estimate(const State& state, int seat) const {
    if constexpr (evaluations::DefaultsToTerms<G>) {
      if (config_.method == Method::features) return by_terms(state, seat);
    }
    if constexpr (HasLines<G>) {
      if (config_.method == Method::lines)
        return seat == 0 ? game_.lines(state) : -game_.lines(state);
    }
    if constexpr (HasPoints<G>) {
      if (config_.method == Method::material) {
        return game_.points(state, seat) - game_.points(state, 1 - seat);
      }
    }
    if (added_) return by_added(state, seat);
    if (config_.method == Method::playouts) [[unlikely]]
      return by_playouts(state, seat);
    if constexpr (evaluations::ViewsPositions<G>) return config_.estimate(*state, seat);
    return 0;
  }

  /// What users see of a value at the root of a search of `depth`.
  double reported(int value, int depth) const { return config_.reported(value, depth); }

 private:
  using Method = evaluations::Config::Method;
  using Function = std::function<int(const State&)>;

  static inline const std::stop_token never;

  static Function of_state([[maybe_unused]] const G& game, const evaluations::Evaluator& added) {
    if constexpr (evaluations::ViewsPositions<G>) {
      return [&added](const State& state) { return added.of_position(*state); };
    } else {
      if (const auto* const direct = std::any_cast<Function>(&added.of_state)) return *direct;
      return [&](const State& state) {
        PositionOf<G> position(game);
        position.set_state(state);
        return added.of_position(position);
      };
    }
  }

  [[gnu::noinline]] int by_terms(const State& state, int seat) const {
    const int value = evaluations::weighted_sum(game_.term_values(state), config_.weights);
    return seat == 0 ? value : -value;
  }

  // These two take a copy, so that the usual evaluations can keep the state in registers.

  [[gnu::noinline]] int by_added(State state, int seat) const {  // NOLINT(*-value-param)
    return seat == minimiser_ ? -added_(state) : added_(state);
  }

  /// The seat's wins less its losses.
  [[gnu::noinline]] int by_playouts(State state, int seat) const {  // NOLINT(*-value-param)
    const std::uint64_t seed = game_.hash(state);
    double total = 0;
    for (int first = 0; first < config_.playouts; first += Playouts::most) {
      const Playouts batch{seed, first, std::min(config_.playouts - first, +Playouts::most)};
      total += total_score(game_, state, seat, batch, *stop_);
    }
    return static_cast<int>(2 * total) - config_.playouts;
  }

  const G& game_;
  evaluations::Config config_;
  Function added_;
  int minimiser_ = 1;
  const std::stop_token* stop_ = &never;
};

}  // namespace plyscale
