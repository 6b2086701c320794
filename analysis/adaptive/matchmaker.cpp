#include "analysis/adaptive/matchmaker.hpp"

#include <utility>

namespace plyscale::analysis {

Matchmaker::Matchmaker(Field field)
    : field_(std::move(field)),
      standings_(field_.settings.size(), Standings(field_.agents.size())),
      planned_(field_.agents.size()),
      random_(field_.agents.size()) {}

void Matchmaker::add(const Bout& bout, const std::array<std::vector<std::uint8_t>, 2>& scores) {
  standings_[bout.setting].add(bout.agents, scores);
}

void Matchmaker::refit() {
  for (Standings& standings : standings_) standings.refit();
}

std::vector<Bout> Matchmaker::next_round(double pairs) {
  return field_.goal == Goal::best ? among_contenders(pairs) : among_neighbours(pairs);
}

}  // namespace plyscale::analysis
