// The rounds of `goal = "best"`: they go to the leader, and to those that could yet overtake it.
#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <queue>
#include <utility>

#include "analysis/adaptive/matchmaker.hpp"
#include "analysis/math/estimate.hpp"

namespace plyscale::analysis {

std::vector<Matchmaker::Contender> Matchmaker::contenders() const {
  std::vector<Contender> all(field_.entrants);
  for (int agent = 0; Contender& contender : all) {
    for (std::size_t setting = 0; const Standings& standings : standings_) {
      const double weight = field_.weights[setting];
      contender.rating += weight * standings.rating(agent);
      contender.spread +=
          weight * weight * standings.variance(agent) * (standings.pairs(agent) + 1);
      contender.cost += field_.costs[setting++][agent];
    }
    contender.pairs = planned_[agent++] + 1;
  }
  return all;
}

int Matchmaker::winner(std::optional<int> apart_from) const {
  std::vector<Contender> all = contenders();
  if (apart_from) all[*apart_from].rating = -HUGE_VAL;
  const auto floor_of = [](const Contender& one) { return one.rating - std::sqrt(one.variance()); };
  return static_cast<int>(std::ranges::max_element(all, {}, floor_of) - all.begin());
}

/// Whether no entrant can be better than the winner by more than the field's `precision`.
bool Matchmaker::is_settled() const {
  constexpr double standard_errors = 3;
  const std::vector<Contender> all = contenders();
  const Contender& best = all[winner()];
  return std::ranges::all_of(all, [&](const Contender& other) {
    const double doubt = standard_errors * std::sqrt(best.variance() + other.variance());
    return &other == &best ||
           elo_per_logit * (other.rating - best.rating + doubt) < field_.precision;
  });
}

/// Each turn goes to the challenger that is least surely beaten, with a penalty on what it has cost
/// so far (Jourdan et al. 2022). The leader gets its due by the rule of Glynn and Juneja (2004).
std::vector<int> Matchmaker::turns_of(std::size_t turns, double pairs_per_turn) const {
  std::vector<Contender> all = contenders();
  const int leader = winner();
  const auto evidence_against = [&](int agent) {
    const Contender& one = all[agent];
    const double gap = std::max(all[leader].rating - one.rating, 0.0);
    return gap * gap / (2 * (all[leader].variance() + one.variance())) +
           portable_log(one.pairs * std::sqrt(one.cost));
  };
  using Rank = std::pair<double, int>;
  std::priority_queue<Rank, std::vector<Rank>, std::greater<>> challengers;
  double squares = 0;
  for (int agent = 0; agent < field_.entrants; ++agent) {
    if (agent == leader) continue;
    challengers.emplace(evidence_against(agent), agent);
    squares += all[agent].pairs * all[agent].pairs;
  }
  std::vector<int> chosen;
  while (chosen.size() < turns) {
    const int challenger = challengers.top().second;
    const double most = std::min(std::sqrt(squares), 2 * all[challenger].pairs);
    const bool is_leaders = all[leader].pairs < most && (chosen.empty() || chosen.back() != leader);
    Contender& one = all[chosen.emplace_back(is_leaders ? leader : challenger)];
    one.pairs += pairs_per_turn;
    if (is_leaders) continue;
    squares += pairs_per_turn * (2 * one.pairs - pairs_per_turn);
    challengers.pop();
    challengers.emplace(evidence_against(challenger), challenger);
  }
  return chosen;
}

std::vector<Bout> Matchmaker::among_contenders(double pairs) {
  if (field_.precision > 0 && is_settled()) return {};
  const int opponents = static_cast<int>(field_.agents.size()) - field_.entrants;
  // In a turn an entrant meets every opponent, or else shares a bout with another entrant.
  const double bouts_per_turn = opponents > 0 ? opponents : 0.5;
  const double single_turns = pairs / static_cast<double>(standings_.size()) / bouts_per_turn;
  const double count = std::max(std::floor(single_turns / (2 * field_.entrants)), 1.0);
  const auto wanted = static_cast<std::size_t>(std::max(single_turns / count, 2.0));
  std::vector<int> turns = turns_of(wanted, count * std::max(opponents, 1));

  std::map<std::array<int, 2>, double> meetings;
  for (std::size_t left = turns.size(); left > 1; --left)
    std::swap(turns[left - 1], turns[static_cast<std::size_t>(draw() * static_cast<double>(left))]);
  for (std::size_t turn = 0; turn < turns.size(); ++turn) {
    const int agent = turns[turn];
    for (int nth = 0; nth < opponents; ++nth) meetings[{agent, field_.entrants + nth}] += count;
    if (opponents > 0 || turn % 2 == 0) continue;
    int other = turns[turn - 1];
    for (std::size_t next = 0; other == agent && next < turns.size(); ++next) other = turns[next];
    if (other == agent) other = winner(agent);
    meetings[{std::min(agent, other), std::max(agent, other)}] += count;
  }

  std::vector<Bout> round;
  for (const auto& [agents, openings] : meetings) {
    for (const int agent : agents) planned_[agent] += openings;
    for (int setting = 0; setting < std::ssize(standings_); ++setting)
      round.push_back({setting, agents, static_cast<std::uint64_t>(openings)});
  }
  return round;
}

}  // namespace plyscale::analysis
