#include "analysis/overall/overall.hpp"

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "analysis/text/wording.hpp"

namespace plyscale::analysis {
namespace {

/// The first setting's anchor that every setting rates, or else the first agent that they all do.
std::optional<int> anchor_of(const Tables& tables, const JointRatings& ratings) {
  std::vector<int> choices;
  for (const Setting& setting : tables.settings) {
    if (setting.anchor && std::ranges::count(choices, *setting.anchor) == 0)
      choices.push_back(*setting.anchor);
  }
  std::ranges::copy(ratings.agents(), std::back_inserter(choices));
  const auto found =
      std::ranges::find_if(choices, [&](int agent) { return ratings.connects(agent, agent); });
  return found == choices.end() ? std::nullopt : std::optional(*found);
}

void add_ratings(const JointRatings& ratings, Overall& overall) {
  for (const int agent : ratings.agents()) {
    if (ratings.connects(agent, overall.anchor)) {
      overall.ratings.push_back({agent, ratings.lead(agent, overall.anchor)});
    } else {
      ++overall.agents_left_out;
    }
  }
  std::ranges::sort(overall.ratings, {}, [](const OverallRating& rating) {
    return std::tuple(-*rating.elo.value, rating.agent);
  });
  if (overall.ratings.size() < 2) overall.ratings.clear();
}

/// The rated agents, the strongest first. In a file with one search for the best, its entrants.
std::vector<int> candidates_of(const Tables& tables, const Overall& overall) {
  std::vector<int> all;
  all.reserve(overall.ratings.size());
  for (const OverallRating& rating : overall.ratings) all.push_back(rating.agent);
  if (tables.fields.size() != 1 || tables.fields.front().goal != Goal::best) return all;
  const Field& field = tables.fields.front();
  std::vector<int> entrants = all;
  std::erase_if(entrants, [&](int agent) {
    return std::ranges::count(std::span(field.agents).first(field.entrants), agent) == 0;
  });
  return entrants.empty() ? all : entrants;
}

void add_best(const std::vector<int>& candidates, const JointRatings& ratings, Overall& overall) {
  overall.is_chosen = overall.winners.size() == 1 &&
                      std::ranges::count(candidates, overall.winners.front().agent) > 0;
  overall.best = overall.is_chosen ? overall.winners.front().agent : candidates.front();
  overall.candidates = candidates.size();
  // Any of the others could have come first by luck, so they share the risk.
  const double risk = default_risk / std::max(static_cast<double>(candidates.size()) - 1, 1.0);
  for (const int other : candidates) {
    if (other != overall.best && !ratings.lead(overall.best, other, risk).above(0))
      overall.as_good.push_back(other);
  }
}

void warn_if_games_prefer_others(const std::vector<int>& candidates,
                                 const std::vector<Agent>& agents, const JointRatings& ratings,
                                 Overall& overall) {
  if (ratings.games().size() < 2) return;
  const double risk =
      default_risk / static_cast<double>(ratings.games().size() * candidates.size());
  std::vector<std::string> dissents;
  for (const JointRatings::Game& game : ratings.games()) {
    std::pair<double, int> surest{0, overall.best};
    for (const int other : candidates) {
      if (other == overall.best) continue;
      const std::array<JointRatings::Term, 2> terms{{{other, 1}, {overall.best, -1}}};
      surest = std::max(surest, {game.contrast(terms, risk).low.value_or(-1), other});
    }
    if (surest.first > 0)
      dissents.push_back(fmt::format("{} in {}", agents[surest.second].label, game.name));
  }
  if (dissents.empty()) return;
  overall.warnings.push_back(
      fmt::format("The games disagree on the best agent. {} is significantly weaker than {}.",
                  agents[overall.best].label, listed(dissents)));
}

}  // namespace

std::optional<Overall> overall_of(const Tables& tables, const JointRatings& ratings,
                                  std::vector<Winner> winners) {
  const std::size_t searches = std::ranges::count(tables.fields, Goal::best, &Field::goal);
  if (ratings.settings() < (searches > 0 ? 1 : 2)) return std::nullopt;
  Overall overall{.games = ratings.games().size(),
                  .settings = ratings.settings(),
                  .winners = std::move(winners)};
  overall.open_searches = searches - overall.winners.size();
  if (ratings.is_overfull()) {
    overall.warnings.emplace_back(
        "The settings have too many agents for overall ratings. Choose some with --only.");
    return overall;
  }
  if (const std::optional<int> anchor = anchor_of(tables, ratings)) {
    overall.anchor = *anchor;
    add_ratings(ratings, overall);
  }
  if (overall.ratings.empty())
    return overall.winners.empty() ? std::nullopt : std::optional(overall);
  const std::vector<int> candidates = candidates_of(tables, overall);
  add_best(candidates, ratings, overall);
  warn_if_games_prefer_others(candidates, tables.agents, ratings, overall);
  add_effects(tables.agents, ratings, overall);
  return overall;
}

}  // namespace plyscale::analysis
