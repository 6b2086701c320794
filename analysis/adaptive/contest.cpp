#include "analysis/adaptive/contest.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <tuple>
#include <utility>

#include "analysis/adaptive/fresh_openings.hpp"

namespace plyscale::analysis {
namespace {

constexpr std::size_t most_open_rounds = 2;
constexpr double growth = 0.15;  ///< A round, as a share of all before it.

/// The pairs that measure a winner, in an experiment of so many in all.
std::uint64_t measuring_pairs(const Field& field, std::uint64_t pairs, std::uint64_t least_each) {
  return std::max(pairs / 10, least_each * field.least_pairs() / field.entrants);
}

}  // namespace

Contest::Contest(Field given) : matchmaker_(std::move(given)) {
  for (const int row : field().settings) settings_.emplace(row, settings_.size());
  for (const int row : field().agents) agents_.emplace(row, agents_.size());
}

bool Contest::covers(int setting, std::span<const int> agents) const {
  return settings_.contains(setting) && agents.size() == 2 && agents[0] != agents[1] &&
         agents_.contains(agents[0]) && agents_.contains(agents[1]);
}

void Contest::add(int setting, std::span<const int> agents, std::uint64_t first_index,
                  std::span<const float> scores) {
  if (is_over_ || !covers(setting, agents)) return;
  Scores& kept =
      waiting_[{settings_[setting], agents_[agents[0]], agents_[agents[1]]}][first_index];
  kept.resize(scores.size() / 2);
  for (std::size_t match = 0; match < kept.size(); ++match)
    kept[match] = static_cast<std::uint8_t>(std::lround(100 * scores[2 * match]));
}

std::vector<Bout> Contest::take_due() {
  while (!is_over_) {
    while (!is_last_planned_ && open_.size() < most_open_rounds) plan_round();
    if (open_.empty()) {
      conclude();
      break;
    }
    std::deque<Bout>& round = open_.front();
    for (; !round.empty() && gather(round.front()); round.pop_front())
      matchmaker_.add(round.front(), std::exchange(gathered_, {}));
    if (!round.empty()) break;
    open_.pop_front();
    matchmaker_.refit();
  }
  for (Bout& bout : due_) {
    bout.setting = field().settings[bout.setting];
    for (int& agent : bout.agents) agent = field().agents[agent];
  }
  return std::exchange(due_, {});
}

void Contest::plan_round() {
  const std::uint64_t all = field().budget / 2;
  const std::uint64_t most =
      all - (field().goal == Goal::best ? std::min(measuring_pairs(field(), all, 2), all) : 0);
  const std::vector<Bout> chosen = matchmaker_.next_round(
      std::max(static_cast<double>(field().least_pairs()), growth * static_cast<double>(pairs_)));
  is_last_planned_ = chosen.empty();
  // In two passes, or each rung of a ladder would start after the openings of the one before.
  std::vector<Bout> round;
  round.reserve(chosen.size());
  for (std::size_t parity = 0; parity < 2; ++parity) {
    for (std::size_t nth = parity; nth < chosen.size(); nth += 2)
      choose_openings(round.emplace_back(chosen[nth]));
  }
  cut_to(most - pairs_, round);
  std::deque<Bout> bouts;
  for (const Bout& bout : round) add_stretches(bout, false, bouts);
  is_last_planned_ = is_last_planned_ || pairs_ == most;
  if (bouts.empty()) return;
  open_.push_back(std::move(bouts));
}

/// Entrants meet each opening once, but they all meet an opponent on the same ones.
void Contest::choose_openings(Bout& bout) {
  const auto [a, b] = bout.agents;
  const bool is_opponent = b >= field().entrants;
  std::uint64_t& of_a = next_opening_[{bout.setting, a, is_opponent ? b : a}];
  std::uint64_t& of_b = is_opponent ? of_a : next_opening_[{bout.setting, b, b}];
  bout.first = std::max(of_a, of_b);
  of_a = of_b = bout.first + bout.count;
}

/// Shortens all bouts alike, if they have more pairs than these. More pairs shorten none.
void Contest::cut_to(std::uint64_t pairs, std::vector<Bout>& round) {
  // As in Sainte-Laguë's method, but each bout has a threshold of its own for rounding.
  std::vector<double> thresholds(round.size());
  for (double& threshold : thresholds) threshold = matchmaker_.draw();
  const auto count_at = [&](double share, std::size_t nth) {
    return static_cast<std::uint64_t>(share * static_cast<double>(round[nth].count) +
                                      thresholds[nth]);
  };
  const auto fits = [&](double share) {
    std::uint64_t total = 0;
    for (std::size_t nth = 0; nth < round.size(); ++nth) total += count_at(share, nth);
    return total <= pairs;
  };
  if (fits(1)) return;
  double share = 0;
  for (int halvings = 1; halvings < 53; ++halvings) {
    const double more = share + std::ldexp(1, -halvings);
    if (fits(more)) share = more;
  }
  for (std::size_t nth = 0; nth < round.size(); ++nth) round[nth].count = count_at(share, nth);
  is_last_planned_ = true;
}

/// Makes the bout due. Under `Goal::best`, its `first` counts only the indexes that are fresh, or
/// those that are not.
void Contest::add_stretches(Bout bout, bool fresh, std::deque<Bout>& bouts) {
  pairs_ += bout.count;
  while (bout.count > 0) {
    Bout stretch = bout;
    if (field().goal == Goal::best) {
      stretch.first = nth_index(bout.first, fresh);
      stretch.count = std::min(bout.count, end_of_stretch(stretch.first) - stretch.first);
    }
    bouts.push_back(stretch);
    due_.push_back(stretch);
    bout.first += stretch.count;
    bout.count -= stretch.count;
  }
}

/// Adds what has come of the bout to `gathered_`, and tells whether that is all of it. A
/// pairing's bouts come by rising index, so a block that has been read to its end is done with.
bool Contest::gather(const Bout& bout) {
  for (const int side : {0, 1}) {
    auto& blocks = waiting_[{bout.setting, bout.agents[side], bout.agents[1 - side]}];
    for (Scores& scores = gathered_[side]; scores.size() < bout.count;) {
      const std::uint64_t index = bout.first + scores.size();
      const auto after = blocks.upper_bound(index);
      if (after == blocks.begin()) return false;
      const auto& [first, block] = *std::prev(after);
      if (first + block.size() <= index) return false;
      const std::span rest = std::span(block).subspan(index - first);
      const std::span taken = rest.first(std::min(rest.size(), bout.count - scores.size()));
      scores.insert(scores.end(), taken.begin(), taken.end());
      if (taken.size() == rest.size()) blocks.erase(std::prev(after));
    }
  }
  return true;
}

void Contest::conclude() {
  is_over_ = true;
  waiting_.clear();
  if (field().goal != Goal::best) return;
  const int winner = matchmaker_.winner();
  std::vector<int> others;
  for (int agent = field().entrants; agent < std::ssize(field().agents); ++agent)
    others.push_back(agent);
  if (others.empty())
    others = {winner == field().first_named ? matchmaker_.winner(winner) : field().first_named};
  // A search that its precision has cut short leaves room for a measurement that says something.
  constexpr std::uint64_t telling_pairs = 200;
  const std::uint64_t pairs = std::min(
      field().budget / 2 - pairs_, measuring_pairs(field(), pairs_ / 9 * 10 + 20, telling_pairs));
  const std::uint64_t each = pairs / others.size() / field().settings.size();
  std::deque<Bout> bouts;
  for (const int other : others) {
    yardsticks_.push_back(field().agents[other]);
    for (int setting = 0; setting < std::ssize(field().settings); ++setting)
      add_stretches({setting, {winner, other}, each}, true, bouts);
  }
  winner_ = field().agents[winner];
}

}  // namespace plyscale::analysis
