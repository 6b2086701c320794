#include <algorithm>
#include <tuple>

#include "analysis/scaling/scaling.hpp"

namespace plyscale::analysis {

std::vector<int> frontier_of(const SettingReport& report) {
  const auto cost = [&](const Rating& rating) {
    return report.agent(rating.agent).effort.seconds_per_move();
  };
  std::vector<Rating> ratings = report.ratings.table;
  std::erase_if(ratings, [&](const Rating& rating) { return !cost(rating); });
  std::ranges::sort(ratings, {}, [&](const Rating& r) {
    return std::tuple(r.group, *cost(r), -*r.elo.value, r.agent);
  });
  std::vector<int> frontier;
  const Rating* best = nullptr;
  for (const Rating& rating : ratings) {
    if (best && best->group == rating.group && *rating.elo.value <= *best->elo.value) continue;
    best = &rating;
    frontier.push_back(rating.agent);
  }
  return frontier;
}

std::vector<int> outrated_in(const SettingReport& report, const RatingModel& model) {
  const auto cost = [&](int agent) { return report.agent(agent).effort.seconds_per_move(); };
  std::vector<int> outrated;
  for (const Rating& rating : report.ratings.table) {
    const auto outrates = [&](int other) {
      return model.group_of(other) == rating.group && cost(other) < cost(rating.agent) &&
             model.lead(other, rating.agent).above(0);
    };
    if (std::ranges::any_of(report.scaling.frontier, outrates)) outrated.push_back(rating.agent);
  }
  return outrated;
}

}  // namespace plyscale::analysis
