#include "tests/analysis/study.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numeric>

namespace plyscale::analysis::testing {
namespace {

constexpr int moves_per_match = 10;

float first_seat_score(double expected, double draws, double luck) {
  const double half_draws = draws * 2 * expected * (1 - expected);
  if (luck < expected - half_draws) return 1;
  return luck < expected + half_draws ? 0.5 : 0;
}

}  // namespace

Spec spec_of(std::string_view text) {
  std::size_t at = text.find('(');
  Spec spec{.text = std::string(text), .name = std::string(text.substr(0, at))};
  while (at < text.size() - 1) {
    const std::size_t equals = text.find('=', at);
    const std::size_t end = text.find_first_of(",)", equals);
    Parameter parameter{.name = std::string(text.substr(at + 1, equals - at - 1)),
                        .text = std::string(text.substr(equals + 1, end - equals - 1))};
    char* rest = nullptr;
    const double number = std::strtod(parameter.text.c_str(), &rest);
    if (*rest == '\0') parameter.number = number;
    spec.parameters.push_back(parameter);
    at = end;
  }
  return spec;
}

Sample sample_of(const Pentanomial& counts) {
  Sample sample{.count = static_cast<double>(std::reduce(counts.begin(), counts.end()))};
  const auto moment = [&](double about, int power) {
    double sum = 0;
    for (int quarters = 0; quarters <= 4; ++quarters) {
      sum += static_cast<double>(counts[quarters]) * std::pow(quarters / 4.0 - about, power);
    }
    return sum / std::max(sample.count, 1.0);
  };
  sample.mean = moment(0, 1);
  sample.variance = moment(sample.mean, 2);
  sample.third = moment(sample.mean, 3);
  return sample;
}

PairScores scores_of(const Pentanomial& counts) {
  PairScores scores{sample_of(counts)};
  for (int quarters = 0; quarters <= 4; ++quarters) {
    scores.cells.push_back({quarters / 4.0, static_cast<double>(counts[quarters])});
  }
  return scores;
}

void Dice::draw_pairs(Pentanomial& counts, std::uint64_t total,
                      const std::array<double, 5>& chances) {
  for (auto pairs = std::reduce(counts.begin(), counts.end()); pairs < total; ++pairs) {
    std::size_t cell = 0;
    for (double luck = uniform(); cell < 4 && luck >= chances[cell]; ++cell) luck -= chances[cell];
    ++counts[cell];
  }
}

double World::expected(int first, int second) const {
  double lead = elo[first] - elo[second] + first_seat_elo;
  if (upsets.contains({first, second})) lead += upsets.at({first, second});
  if (upsets.contains({second, first})) lead -= upsets.at({second, first});
  return 1 / (1 + std::pow(10, -lead / 400));
}

float World::score(double expected, double luck_of_opening, Dice& dice) const {
  return first_seat_score(expected, draws,
                          dice.uniform() < shared_luck ? luck_of_opening : dice.uniform());
}

Study::Study(const std::vector<std::string>& agents, int seats) : costs(agents.size()) {
  for (const std::string& agent : agents) tables.agents.push_back({spec_of(agent), agent});
  begin_setting("connect4", seats);
}

void Study::begin_setting(std::string_view game, int seats) {
  tables.settings.push_back({.game = spec_of(game), .opening = "random(plies=4)", .seats = seats});
}

void Study::add(const std::vector<int>& seating, std::uint64_t index, Match match) {
  if (!match.trace) match.trace = ++traces_;
  matches[{static_cast<int>(tables.settings.size()) - 1, seating}][index] = std::move(match);
}

void Study::add_pair(int a, int b, std::uint64_t index, float as_first, float as_second) {
  add({a, b}, index, {{as_first, 1 - as_first}});
  add({b, a}, index, {{1 - as_second, as_second}});
}

void Study::add_pairs(int a, int b, const Pentanomial& counts) {
  std::uint64_t index = 0;
  for (int quarters = 0; quarters <= 4; ++quarters) {
    const int halves_as_second = quarters / 2;
    const float as_second = static_cast<float>(halves_as_second) / 2;
    const float as_first = static_cast<float>(quarters) / 2 - as_second;
    for (std::uint64_t i = 0; i < counts[quarters]; ++i) {
      // Taking turns leaves neither seat with an advantage.
      const bool swap = index % 2 == 1;
      add_pair(a, b, index++, swap ? as_second : as_first, swap ? as_first : as_second);
    }
  }
}

void Study::play(const World& world, int openings, Dice& dice, int reach) {
  std::vector<double> luck_of_opening(openings);
  for (double& luck : luck_of_opening) luck = dice.uniform();
  const int agents = static_cast<int>(world.elo.size());
  for (int first = 0; first < agents; ++first) {
    for (int second = 0; second < agents; ++second) {
      if (first == second || std::abs(first - second) > reach) continue;
      const std::vector seating{first, second};
      const double expected = world.expected(first, second);
      for (int index = 0; index < openings; ++index) {
        const double luck =
            dice.uniform() < world.shared_luck ? luck_of_opening[index] : dice.uniform();
        const float score = first_seat_score(expected, world.draws, luck);
        const int plies = 7 + static_cast<int>(18 * (luck + dice.uniform()));
        add(seating, index, {.scores = {score, 1 - score}, .plies = plies});
      }
    }
  }
}

Report Study::report() const {
  Analysis analysis(tables);
  if (!drawn_openings.empty()) analysis.add(OpeningHashes{0, 0, drawn_openings});
  for (const auto& [key, by_index] : matches) {
    for (auto match = by_index.begin(); match != by_index.end();) {
      const std::uint64_t first_index = match->first;
      Columns columns;
      for (auto index = first_index; match != by_index.end() && match->first == index; ++index) {
        columns.add((match++)->second, key.second, costs);
      }
      analysis.add(columns.block(key.first, key.second, first_index));
      if (!tables.runs.empty())
        analysis.add(Timings{key.first, 0, key.second, columns.seconds, columns.cpu_seconds});
    }
  }
  for (const auto& [agent, reference, phase, best, got] : answers) {
    const Cost& cost = costs[agent];
    analysis.add(Answers{0,
                         agent,
                         reference,
                         {&phase, 1},
                         {&best, 1},
                         {&got, 1},
                         {&cost.nodes, 1},
                         {&cost.depth, 1},
                         {&cost.seconds, 1}});
  }
  for (const Incident& incident : incidents) analysis.add(incident);
  return std::move(analysis).finish();
}

void Columns::add(const Match& match, const std::vector<int>& seating,
                  const std::vector<Cost>& costs) {
  plies.push_back(match.plies);
  end.push_back(match.end);
  trace.push_back(match.trace.value_or(0));
  for (std::size_t seat = 0; seat < seating.size(); ++seat) {
    const Cost& cost = costs[seating[seat]];
    score.push_back(match.scores[seat]);
    points.push_back(48 * match.scores[seat]);
    faults.push_back(match.end != 0 && seat == 0 ? 1 : 0);
    moves_made.push_back(moves_per_match);
    nodes.push_back(moves_per_match * cost.nodes);
    depth.push_back(cost.depth);
    seconds.push_back(moves_per_match * cost.seconds);
    cpu_seconds.push_back(seconds.back() * cost.cpu_share);
    slowest.push_back(cost.seconds);
  }
}

Block Columns::block(int setting, const std::vector<int>& seating,
                     std::uint64_t first_index) const {
  return {setting, seating, first_index, plies, end,   trace,   score,
          points,  faults,  moves_made,  nodes, depth, seconds, slowest};
}

}  // namespace plyscale::analysis::testing
