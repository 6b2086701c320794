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

  bool has_opponents() const { return has_opponents_; }
  bool is_adaptive() const { return kind_ == Kind::adaptive; }

  /// Throws BadInput, with the place of `node`, if the pairing does not suit the game.
  void check_seats(int seats, const std::string& game, const Node& node) const;

  /// Who meets whom in a game of `seats`, as places in one list: the agents, then the opponents.
  /// The pairing is not adaptive.
  std::vector<std::array<std::size_t, 2>> pairs(std::size_t agents, std::size_t opponents,
                                                int seats) const;

 private:
  enum class Kind { round_robin, ladder, self_play, gauntlet, adaptive };

  const Node& agents_;
  Kind kind_ = Kind::round_robin;
  std::size_t reach_ = 1;
  bool has_opponents_ = false;
};

}  // namespace plyscale
