#include "analysis/overall/winner_tally.hpp"

#include <algorithm>
#include <deque>

#include "analysis/adaptive/fresh_openings.hpp"
#include "analysis/overall/joint_ratings.hpp"
#include "analysis/pairings/pairings.hpp"

namespace plyscale::analysis {
namespace {

Block part_of(Block block, std::size_t first, std::size_t count) {
  const auto cut = [&](std::size_t width, auto&... columns) {
    ((columns = columns.subspan(first * width, count * width)), ...);
  };
  block.first_index += first;
  cut(1, block.plies, block.end, block.trace);
  cut(block.agents.size(), block.score, block.points, block.faults, block.moves_made, block.nodes,
      block.depth, block.seconds, block.slowest);
  return block;
}

}  // namespace

WinnerTally::WinnerTally(const Tables& tables, const Field& field)
    : tables_{tables.settings, tables.agents}, contest_(field) {}

SettingTally& WinnerTally::tally_of(int setting) {
  return fresh_.try_emplace(setting, tables_, setting).first->second;
}

void WinnerTally::add(const Block& block) {
  if (!contest_.covers(block.setting, block.agents)) return;
  for (std::size_t first = 0, count = 0; first < block.plies.size(); first += count) {
    const std::uint64_t index = block.first_index + first;
    count = std::min(block.plies.size() - first, end_of_stretch(index) - index);
    const Block part = part_of(block, first, count);
    if (is_fresh(index)) {
      tally_of(block.setting).add(part);
    } else {
      contest_.add(block.setting, block.agents, index, part.score);
    }
  }
}

void WinnerTally::add(const OpeningHashes& random) {
  if (std::ranges::count(contest_.field().settings, random.setting) > 0)
    tally_of(random.setting).add(random);
}

std::optional<Winner> WinnerTally::finish() {
  contest_.take_due();
  if (!contest_.winner()) return std::nullopt;
  Winner winner{*contest_.winner(), contest_.yardsticks()};
  std::deque<SettingReport> reports;
  JointRatings ratings;
  for (const int setting : contest_.field().settings) {
    SettingReport& report = reports.emplace_back(summarise(tables_, setting, tally_of(setting)));
    report.setting.is_adaptive = false;
    for (PairingReport& pairing : report.pairings) {
      const int other = pairing.a == winner.agent ? pairing.b : pairing.a;
      if ((pairing.a == winner.agent || pairing.b == winner.agent) &&
          std::ranges::count(winner.yardsticks, other) > 0) {
        winner.matches += pairing.matches();
      } else {
        pairing.sample = {};  // It is of another experiment, or of an earlier winner.
      }
    }
    if (rated_agents(report).empty()) return winner;
    ratings.add(report.setting, std::make_unique<SettingFit>(report, tally_of(setting)));
  }
  std::vector<JointRatings::Term> terms{{winner.agent, 1}};
  for (const int other : winner.yardsticks) {
    if (!ratings.connects(winner.agent, other)) return winner;
    terms.push_back({other, -1 / static_cast<double>(winner.yardsticks.size())});
  }
  winner.gain = ratings.contrast(terms);
  return winner;
}

}  // namespace plyscale::analysis
