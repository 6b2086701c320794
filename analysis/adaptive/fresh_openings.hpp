// A contest for the best agent keeps half of all indexes fresh, to measure its winner on. They
// alternate with the others in stretches of 16, 32, 64 and so on, whatever the budget.
#pragma once

#include <bit>
#include <cstdint>

namespace plyscale::analysis {

inline constexpr std::uint64_t shortest_stretch = 16;

inline bool is_fresh(std::uint64_t index) {
  const std::uint64_t place = index + 2 * shortest_stretch;
  return (place & std::bit_floor(place) / 2) != 0;
}

/// Where the stretch that holds `index` ends.
inline std::uint64_t end_of_stretch(std::uint64_t index) {
  const std::uint64_t place = index + 2 * shortest_stretch;
  const std::uint64_t length = std::bit_floor(place) / 2;
  return index + length - place % length;
}

/// The nth of the indexes that are fresh, or of those that are not.
inline std::uint64_t nth_index(std::uint64_t nth, bool fresh) {
  return nth + (fresh ? 2 : 1) * std::bit_floor(nth + shortest_stretch) - shortest_stretch;
}

}  // namespace plyscale::analysis
