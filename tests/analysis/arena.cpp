#include "tests/analysis/arena.hpp"

#include <fmt/format.h>

namespace plyscale::analysis::testing {

Arena::Arena(std::vector<World> worlds, Dice& dice, int opponents)
    : worlds_(std::move(worlds)), dice_(dice), luck_(worlds_.size()) {
  const std::size_t agents = worlds_.front().elo.size();
  costs.resize(agents);
  field.entrants = static_cast<int>(agents) - opponents;
  for (std::size_t agent = 0; agent < agents; ++agent) {
    const std::string name = fmt::format("agent{}", agent);
    tables.agents.push_back({spec_of(name), name});
    field.agents.push_back(static_cast<int>(agent));
  }
  for (std::size_t game = 0; game < worlds_.size(); ++game) {
    tables.settings.push_back({.game = spec_of(fmt::format("game{}", game)),
                               .opening = "random(plies=4)",
                               .anchor = opponents > 0 ? field.entrants : 0});
    field.settings.push_back(static_cast<int>(game));
    field.weights.push_back(1 / static_cast<double>(worlds_.size()));
    field.costs.emplace_back(agents, 1);
  }
}

void Arena::play(const Bout& bout) {
  const World& world = worlds_[bout.setting];
  std::vector<double>& luck = luck_[bout.setting];
  while (luck.size() < bout.first + bout.count) luck.push_back(dice_.uniform());
  for (const int side : {0, 1}) {
    const int first = bout.agents[side], second = bout.agents[1 - side];
    const double expected = world.expected(first, second);
    std::vector<float>& block = scores[{bout.setting, first, second}][bout.first];
    for (auto index = bout.first; index < bout.first + bout.count; ++index) {
      const float score = world.score(expected, luck[index], dice_);
      block.insert(block.end(), {score, 1 - score});
    }
  }
  matches_ += 2 * bout.count;
}

void Arena::play_round_robin(std::uint64_t openings) {
  for (const int setting : field.settings) {
    for (const int a : field.agents) {
      for (int b = 0; b < a; ++b) play({setting, {a, b}, openings});
    }
  }
}

std::vector<Bout> Arena::play_contest(Goal goal, std::uint64_t budget, double precision) {
  field.goal = goal;
  field.budget = budget;
  field.precision = precision;
  tables.fields = {field};
  for (Setting& setting : tables.settings) setting.is_adaptive = true;
  Contest contest(field);
  std::vector<Bout> all;
  for (std::vector<Bout> due; !(due = contest.take_due()).empty();) {
    for (const Bout& bout : due) {
      play(all.emplace_back(bout));
      for (const auto& [a, b] : {bout.agents, {bout.agents[1], bout.agents[0]}})
        contest.add(bout.setting, std::array{a, b}, bout.first,
                    scores[{bout.setting, a, b}][bout.first]);
    }
  }
  winner_ = contest.winner();
  return all;
}

void Arena::for_each_block(const std::function<void(const Block&)>& visit) const {
  Match match{.scores = {0, 0}, .trace = 0};
  for (const auto& [key, blocks] : scores) {
    const std::vector seating{key[1], key[2]};
    for (const auto& [first, block] : blocks) {
      Columns columns;
      for (std::size_t at = 0; at < block.size(); at += 2) {
        match.scores = {block[at], block[at + 1]};
        ++*match.trace;
        columns.add(match, seating, costs);
      }
      visit(columns.block(key[0], seating, first));
    }
  }
}

Report Arena::report() const {
  Analysis analysis(tables);
  for_each_block([&](const Block& block) {
    analysis.add(block);
    if (!tables.runs.empty())
      analysis.add(Timings{block.setting, 0, block.agents, block.seconds, block.seconds});
  });
  return std::move(analysis).finish();
}

double Arena::elo(int agent) const {
  double sum = 0;
  for (const World& world : worlds_) sum += world.elo[agent];
  return sum / static_cast<double>(worlds_.size());
}

World field_of(int agents, double span, Dice& dice) {
  World world{.first_seat_elo = 30};
  for (int agent = 0; agent < agents; ++agent) {
    world.elo.push_back(span * agent / (agents - 1));
    std::swap(world.elo.back(), world.elo[static_cast<int>(dice.uniform() * (agent + 1))]);
  }
  return world;
}

}  // namespace plyscale::analysis::testing
