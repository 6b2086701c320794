#include "analysis/moves/ply_tally.hpp"

#include <algorithm>
#include <cmath>

namespace plyscale::analysis {
namespace {

constexpr int most_plies = 2000;  ///< Later ones are left out.
constexpr int most_stages = 25;
constexpr double least_proven_value = 900'000;

}  // namespace

void PlyTally::add(const Decisions& decisions) {
  std::vector<std::vector<Sums>*> by_seat;
  by_seat.reserve(decisions.agents.size());
  for (const int agent : decisions.agents) by_seat.push_back(&by_agent_[agent]);
  for (std::size_t nth = 0; nth < decisions.ply.size(); ++nth) {
    const int ply = decisions.ply[nth], seat = decisions.seat[nth];
    if (ply < 0 || ply >= most_plies || seat < 0 || seat >= std::ssize(by_seat)) continue;
    std::vector<Sums>& plies = *by_seat[seat];
    if (ply >= std::ssize(plies)) plies.resize(ply + 1);
    Sums& sums = plies[ply];
    ++sums.moves;
    sums.seconds += decisions.seconds[nth];
    const double value = decisions.value[nth];
    if (std::abs(value) >= least_proven_value) {
      ++sums.decided;
    } else if (!std::isnan(value)) {
      ++sums.estimates;
      sums.values += value;
    }
  }
}

std::vector<PlyProfile> PlyTally::summarise() const {
  int longest = 0;
  for (const auto& [agent, plies] : by_agent_)
    longest = std::max(longest, static_cast<int>(plies.size()));
  // Even, so that every stage has the moves of both seats.
  const int width = 2 * ((longest + 2 * most_stages - 1) / (2 * most_stages));
  std::vector<PlyProfile> profiles;
  for (const auto& [agent, plies] : by_agent_) {
    PlyProfile profile{agent};
    for (int first = 0; first < std::ssize(plies); first += width) {
      Sums total;
      for (int ply = first; ply < std::min<int>(first + width, static_cast<int>(plies.size()));
           ++ply) {
        for (const auto part :
             {&Sums::moves, &Sums::seconds, &Sums::estimates, &Sums::values, &Sums::decided})
          total.*part += plies[ply].*part;
      }
      if (total.moves == 0) continue;
      profile.stages.push_back({first, first + width - 1, static_cast<std::uint64_t>(total.moves),
                                total.seconds / total.moves,
                                if_finite(total.values / total.estimates),
                                total.decided / total.moves});
    }
    if (!profile.stages.empty()) profiles.push_back(std::move(profile));
  }
  return profiles;
}

}  // namespace plyscale::analysis
