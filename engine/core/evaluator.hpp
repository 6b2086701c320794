// The evaluations that are added to a catalog, and that an agent then names as its `eval`.
#pragma once

#include <algorithm>
#include <any>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "engine/core/position_of.hpp"
#include "engine/core/predictor.hpp"
#include "engine/spec/spec.hpp"

namespace plyscale::evaluations {

constexpr int in_range(int value) { return std::clamp(value, -largest_estimate, largest_estimate); }

struct Kind {
  std::string name;  ///< In lower case.
  std::string summary;
  std::vector<Parameter> parameters;
  /// It values finished games too, and whichever seat searches maximises it. Otherwise it is an
  /// estimate for seat 0, and its negative is the one for seat 1.
  bool is_objective = false;
  double (*reported)(int value) = [](int value) { return static_cast<double>(value); };
  double even_value = 0;  ///< What is reported of an even position.
};

/// An evaluation at work on one game. The threads of a search call it at once.
struct Evaluator {
  Kind kind;
  std::function<int(const Position&)> of_position;
  /// The same as a `std::function<int(const G::State&)>`, if it was written for a Game.
  std::any of_state;
  /// Set if it was learned. Its estimates are then scores, by `learning::estimate_of_score`.
  std::function<std::unique_ptr<learning::Predictor>()> make_predictor;
};

/// `value` is `int(state)`. It may own much, such as a network's weights, and is never copied.
template <Game G, class Value>
Evaluator evaluator_of(const Kind& kind, Value value) {
  using State = typename G::State;
  const auto of_state = [shared = std::make_shared<const Value>(std::move(value))](
                            const State& state) { return in_range((*shared)(state)); };
  const auto of_position = [of_state](const Position& position) {
    return of_state(static_cast<const PositionOf<G>&>(position).state());
  };
  return {kind, of_position, std::function<int(const State&)>(of_state)};
}

/// A search that is built without a catalog has been given no evaluator. It still finds one that
/// an overload of `attach_evaluator(ByType, game, agent)` offers for the game's type.
struct ByType {};

template <Game G>
Spec with_evaluator([[maybe_unused]] const G& game, Spec agent) {
  if constexpr (requires { attach_evaluator(ByType{}, game, agent); }) {
    if (!agent.evaluator && agent.has("eval")) attach_evaluator(ByType{}, game, agent);
  }
  return agent;
}

}  // namespace plyscale::evaluations
