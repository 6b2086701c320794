#include "analysis/adaptive/standings.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace plyscale::analysis {

double portable_log(double x) {
  int exponent = 0;
  const double fraction = std::frexp(x, &exponent);
  const double z = (fraction - 1) / (fraction + 1);
  double series = 0;
  for (int power = 19; power > 0; power -= 2) series = series * z * z + 1.0 / power;
  return 2 * z * series + exponent * std::numbers::ln2;
}

void Standings::add(std::array<int, 2> agents,
                    const std::array<std::vector<std::uint8_t>, 2>& scores) {
  for (const int side : {0, 1}) {
    Agent& agent = agents_[agents[side]];
    auto link = std::ranges::find(agent.links, agents[1 - side], &Link::opponent);
    if (link == agent.links.end()) link = agent.links.insert(link, {agents[1 - side]});
    for (std::size_t pair = 0; pair < scores[side].size(); ++pair) {
      const double score = (100 + scores[side][pair] - scores[1 - side][pair]) / 200.0;
      ++agent.pairs;
      ++link->pairs;
      link->sum += score;
      link->squares += score * score;
      ++matches_;
      first_seat_score_ += scores[side][pair] / 100.0;
    }
  }
}

void Standings::refit() {
  constexpr int sweeps = 50;
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    for (Agent& agent : agents_) improve(agent);
  }
  const double scale = noise();
  for (int number = 0; Agent& agent : agents_) {
    double information = 0;
    for (const Link& link : agent.links)
      information += 2 * link.pairs * closeness(number, link.opponent);
    agent.rating = portable_log(agent.strength);
    agent.variance = 1 / (1 + information / scale);
    ++number;
  }
}

double Standings::closeness(int a, int b) const {
  const double total = agents_[a].strength + agents_[b].strength;
  return agents_[a].strength / total * (agents_[b].strength / total);
}

std::vector<std::array<int, 2>> Standings::upsets() const {
  constexpr double most_closeness = 0.2, least_chi_square = 8, enough_pairs = 50;
  std::vector<std::array<int, 2>> found;
  for (int number = 0; const Agent& agent : agents_) {
    for (const auto& [opponent, pairs, sum, squares] : agent.links) {
      const double variance = closeness(number, opponent);
      const double surprise =
          sum - pairs * agent.strength / (agent.strength + agents_[opponent].strength);
      if (number < opponent && variance < most_closeness && pairs < enough_pairs &&
          surprise * surprise > least_chi_square * (pairs * variance / 2 + 0.1))
        found.push_back({number, opponent});
    }
    ++number;
  }
  return found;
}

/// A step of Newman's iteration (2023). Each agent has about one more drawn pair, spread over its
/// opponents, which keeps a shutout finite.
void Standings::improve(Agent& agent) {
  constexpr double widest = 1e100;
  if (agent.links.empty()) return;
  double wins = 0, losses = 0;
  for (const Link& link : agent.links) {
    const Agent& other = agents_[link.opponent];
    const double half_draws = link.pairs * (1 / agent.pairs + 1 / other.pairs) / 4;
    const double total = agent.strength + other.strength;
    wins += (link.sum + half_draws) * other.strength / total;
    losses += (link.pairs - link.sum + half_draws) / total;
  }
  agent.strength = std::clamp(wins / losses, 1 / widest, widest);
}

/// The variance of a rating, over what it would be with independent wins and losses. Draws and
/// lopsided openings lower it, and an advantage of the first seat raises it.
double Standings::noise() const {
  double observed = 1, expected = 1;
  for (int number = 0; const Agent& agent : agents_) {
    for (const Link& link : agent.links) {
      const double score = agent.strength / (agent.strength + agents_[link.opponent].strength);
      observed += link.squares - 2 * score * link.sum + link.pairs * score * score;
      expected += link.pairs * closeness(number, link.opponent) / 2;
    }
    ++number;
  }
  const double first_seat = first_seat_score_ / matches_;
  const double sensitivity = 4 * first_seat * (1 - first_seat);
  return observed / expected / (sensitivity * sensitivity);
}

}  // namespace plyscale::analysis
