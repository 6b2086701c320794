// The rounds of `goal = "ratings"`: each agent meets those of about its own strength.
#include <algorithm>
#include <cmath>
#include <utility>

#include "analysis/adaptive/matchmaker.hpp"
#include "analysis/math/estimate.hpp"
#include "analysis/stopping.hpp"

namespace plyscale::analysis {
namespace {

/// In logits. Ratings are blurred by up to this much before they are sorted, so that neighbours
/// vary, and tie the scale together.
constexpr double blur = 0.5;

constexpr double far_share = 1.0 / 24;  ///< Of random pairings, which show cycles.

// A pairing's part in a round, against the usual one.
constexpr double least_share = 0.25, most_share = 2.5;

}  // namespace

/// Each agent against the next in strength. A pair is worth the variance that it would take away,
/// for its cost. That is nothing once both agents are known well enough.
std::vector<Matchmaker::Candidate> Matchmaker::ladder_of(int setting) {
  const Standings& standings = standings_[setting];
  std::vector<std::pair<double, int>> order;
  order.reserve(field_.agents.size());
  for (int agent = 0; agent < std::ssize(field_.agents); ++agent)
    order.emplace_back(standings.rating(agent) + blur * (2 * draw() - 1), agent);
  std::ranges::sort(order);

  const double standard_error = field_.precision / elo_per_logit / 1.96;
  const double enough = standard_error * standard_error / 2;
  std::vector<Candidate> ladder;
  for (std::size_t rung = 1; rung < order.size(); ++rung) {
    const int a = order[rung - 1].second, b = order[rung].second;
    const double of_a = standings.variance(a), of_b = standings.variance(b);
    const bool is_foregone =
        elo_per_logit * std::abs(standings.rating(a) - standings.rating(b)) > lopsided_elo;
    const double worth = standings.closeness(a, b) * (of_a * of_a + of_b * of_b) /
                         (field_.costs[setting][a] + field_.costs[setting][b]);
    if (std::max(of_a, of_b) > enough)
      ladder.push_back({{setting, {a, b}}, is_foregone ? 0 : std::sqrt(worth)});
  }
  return ladder;
}

/// Random pairings are many and short. One that shows an upset is then played until that is sure.
void Matchmaker::add_far_pairings(double pairs, std::vector<Candidate>& candidates) {
  const auto near = static_cast<double>(candidates.size());
  const auto one_of = [&](std::size_t count) {
    return static_cast<int>(draw() * static_cast<double>(count));
  };
  const std::size_t agents = field_.agents.size();
  const double wanted = std::min(far_share * pairs, near / 2);
  for (auto left = std::lround(wanted + draw() - 0.5); left > 0; --left) {
    const int setting = one_of(standings_.size()), a = one_of(agents), b = one_of(agents - 1);
    candidates.push_back(
        {{setting, {a, b < a ? b : b + 1}}, far_share * near / std::max(wanted, 1.0)});
  }
  for (int setting = 0; const Standings& standings : standings_) {
    for (const std::array<int, 2>& upset : standings.upsets())
      candidates.push_back({{setting, upset}, least_share});
    ++setting;
  }
}

std::vector<Bout> Matchmaker::among_neighbours(double pairs) {
  std::vector<Candidate> candidates;
  std::vector<double> shares;
  for (int setting = 0; setting < std::ssize(standings_); ++setting) {
    for (const Candidate& candidate : ladder_of(setting)) {
      candidates.push_back(candidate);
      if (candidate.share > 0) shares.push_back(candidate.share);
    }
  }
  if (shares.empty() && field_.precision > 0) return {};
  std::ranges::sort(shares);
  const double usual = shares.empty() ? 1 : shares[shares.size() / 2];
  for (Candidate& candidate : candidates)
    candidate.share = std::clamp(candidate.share / usual, least_share, most_share);

  add_far_pairings(pairs, candidates);

  double total = 0;
  for (const Candidate& candidate : candidates) total += candidate.share;
  std::vector<Bout> round;
  round.reserve(candidates.size());
  for (auto [bout, share] : candidates) {
    bout.count = std::max<std::uint64_t>(std::llround(pairs * share / total + draw() - 0.5), 1);
    round.push_back(bout);
  }
  return round;
}

}  // namespace plyscale::analysis
