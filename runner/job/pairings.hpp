#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "runner/job/experiments.hpp"

namespace plyscale {

inline constexpr std::size_t most_pairings = 100'000;

/// An experiment's `pairing` and `reach`.
class PairingScheme {
 public:
  explicit PairingScheme(const Experiment& experiment);

  bool is_gauntlet() const { return kind_ == Kind::gauntlet; }

  /// Who meets whom in a game of `seats`, as places in one list: the agents, then the opponents.
  std::vector<std::array<std::size_t, 2>> pairs(std::size_t agents, std::size_t opponents,
                                                int seats) const;

 private:
  enum class Kind { round_robin, ladder, self_play, gauntlet };

  const Node& agents_;
  Kind kind_ = Kind::round_robin;
  std::size_t reach_ = 1;
};

}  // namespace plyscale
