#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <span>

#include "engine/gdl/reasoner.hpp"

namespace plyscale::gdl {

/// How nearly the goal and terminal conditions of a sheet of two seats hold in a state. The degree
/// of a condition is its chance of holding some plies later, if facts were independent.
class Forecast {
 public:
  /// In plies. A game that ends sooner stays as it ended.
  static constexpr std::array horizons{2, 8, std::numeric_limits<int>::max()};
  using Degrees = std::array<double, horizons.size()>;

  struct Outlook {
    Degrees lead{};       ///< The expected goal of seat 0, less that of seat 1.
    Degrees end{};        ///< Of `terminal`.
    double by_facts = 0;  ///< The result to expect, by a value for each fact that holds.
  };

  virtual ~Forecast() = default;

  /// Counts what becomes of each fact in one game, which is given from its start to its end.
  /// `result` is that of seat 0, from -1 to 1.
  virtual void learn(std::span<const State> game, double result) = 0;

  /// Threads may call it at once.
  virtual Outlook outlook(const State& state) const = 0;

  // The work of each for one state, in a reasoner's steps.
  virtual std::int64_t steps_to_learn() const = 0;
  virtual std::int64_t steps_for_outlook() const = 0;
};

}  // namespace plyscale::gdl
