// Joins a pairing's seatings into the units that its statistics count.
#pragma once

#include <array>
#include <cstdint>
#include <functional>

#include "analysis/tally/tally.hpp"

namespace plyscale::analysis {

/// What a pairing made of one opening, in all of its seatings.
struct OpeningResult {
  std::uint64_t opening = 0;
  /// Each side's mean score from the focal seat. In self-play both are seat 0's.
  std::array<double, 2> focal{};
  double first_seat = 0;
  std::uint64_t passes = 1;  ///< The number of indexes that these scores are means of.
  bool varied = false;       ///< Whether those passes differ in any game.

  /// Agent a's score over both seatings of a two-seat game.
  double pair_score() const { return (focal[0] + 1 - focal[1]) / 2; }
};

using OpeningVisitor = std::function<void(const OpeningResult&)>;

/// Visits each index that every seating has played, in rising order, as an opening of its own.
void for_each_index(const PairingTally& pairing, const OpeningVisitor& visit);

/// Visits the independent openings among those indexes: all passes over a book line make one, and
/// so do all indexes of a pairing that only ever repeats itself.
void for_each_opening(const PairingTally& pairing, std::uint64_t book_lines,
                      const OpeningVisitor& visit);

/// Sums over pairings are kept for this many clusters of openings, which bounds their memory.
/// Unions of independent openings are still independent, and a prime suits any shard's stride.
inline constexpr std::uint64_t most_clusters = 16'381;

inline std::size_t cluster_of(const OpeningResult& result) {
  return result.opening % most_clusters;
}

}  // namespace plyscale::analysis
