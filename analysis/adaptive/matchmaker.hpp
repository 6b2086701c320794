// Who should meet next, given the standings.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <random>
#include <vector>

#include "analysis/adaptive/standings.hpp"
#include "analysis/tables.hpp"

namespace plyscale::analysis {

/// Two agents on consecutive openings, each in both seatings.
struct Bout {
  int setting = 0;
  std::array<int, 2> agents{};
  std::uint64_t count = 0;
  std::uint64_t first = 0;  ///< The index of its first opening.
};

/// Chooses by the places of a field's settings and agents, and not by their rows. It leaves the
/// openings to its caller. Its choices are the same on every machine.
class Matchmaker {
 public:
  explicit Matchmaker(Field field);

  const Field& field() const { return field_; }

  void add(const Bout& bout, const std::array<std::vector<std::uint8_t>, 2>& scores);

  /// Takes in all that was added.
  void refit();

  /// Bouts with about so many pairs in all. None once the field's `precision` has been reached.
  std::vector<Bout> next_round(double pairs);

  /// The entrant that is most surely strong, over all settings.
  int winner(std::optional<int> apart_from = {}) const;

  /// A number from 0 up to 1.
  double draw() { return static_cast<double>(random_() >> 11) * 0x1p-53; }

 private:
  /// An entrant over all settings.
  struct Contender {
    double rating = 0;
    double spread = 0;  ///< The variance of that, times the pairs behind it.
    double pairs = 0;   ///< In each setting, played or planned.
    double cost = 0;

    double variance() const { return spread / pairs; }
  };

  struct Candidate {
    Bout bout;
    double share = 0;
  };

  // For `Goal::ratings`.
  std::vector<Bout> among_neighbours(double pairs);
  std::vector<Candidate> ladder_of(int setting);
  void add_far_pairings(double pairs, std::vector<Candidate>& candidates);

  // For `Goal::best`.
  std::vector<Bout> among_contenders(double pairs);
  std::vector<Contender> contenders() const;
  std::vector<int> turns_of(std::size_t turns, double pairs_per_turn) const;
  bool is_settled() const;

  Field field_;
  std::vector<Standings> standings_;  ///< By setting.
  std::vector<double> planned_;       ///< By agent: its pairs in each setting, played or not.
  std::mt19937_64 random_;
};

}  // namespace plyscale::analysis
