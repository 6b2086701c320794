#include "analysis/ratings/separation.hpp"

#include <algorithm>
#include <limits>
#include <optional>

namespace plyscale::analysis {
namespace {

constexpr float unlimited = std::numeric_limits<float>::infinity();

/// While the seat term moves by `seat`, entry (i, j) is the most that agent j's rating can gain on
/// agent i's without any result becoming less likely. Absent if the seat term cannot move so.
///
/// A seating's logit may not fall if its first seat scored at all, nor rise if its second did.
/// These are difference constraints, which the Floyd-Warshall algorithm solves.
std::optional<std::vector<float>> greatest_gains(const Tournament& tournament, float seat) {
  const std::size_t n = tournament.agents;
  std::vector<float> gain(n * n, unlimited);
  const auto limit = [&](std::size_t i, std::size_t j, float most) {
    gain[i * n + j] = std::min(gain[i * n + j], most);
  };
  for (std::size_t i = 0; i < n; ++i) limit(i, i, 0);
  for (const SeatingScore& seating : tournament.seatings) {
    if (seating.score > 0) limit(seating.first, seating.second, seat);
    if (seating.score < 1) limit(seating.second, seating.first, -seat);
  }
  for (std::size_t via = 0; via < n; ++via) {
    for (std::size_t i = 0; i < n; ++i) {
      const float first_leg = gain[i * n + via];
      if (first_leg == unlimited) continue;
      for (std::size_t j = 0; j < n; ++j) limit(i, j, first_leg + gain[via * n + j]);
      if (gain[i * n + i] < 0) return std::nullopt;
    }
  }
  return gain;
}

}  // namespace

Separation::Separation(const Tournament& tournament)
    : agents_(tournament.agents), open_(agents_ * agents_) {
  for (const float seat : {-1.F, 0.F, 1.F}) {
    const auto gains = greatest_gains(tournament, seat);
    if (!gains) continue;
    seat_above_ = seat_above_ || seat > 0;
    seat_below_ = seat_below_ || seat < 0;
    for (std::size_t i = 0; i < open_.size(); ++i) open_[i] = open_[i] || (*gains)[i] > 0;
  }
}

}  // namespace plyscale::analysis
