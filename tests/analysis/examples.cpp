// Writes made-up studies in every format, for the tests in Python and for looking at:
//   analysis_examples FOLDER
#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <iostream>

#include <fmt/format.h>

#include "analysis/render/render.hpp"
#include "tests/analysis/arena.hpp"
#include "tests/analysis/study.hpp"

namespace plyscale::analysis::testing {
namespace {

void add_run(Study& study, const std::string& name) {
  study.tables.runs.push_back({name, "name = \"" + name + "\"\nmatches = 200\n", "0.1.0", "0123abc",
                               "g++ 12", "A made-up CPU", "node1,node2", "", 2, 4, 1.7e9,
                               1.7e9 + 42});
}

/// Strength and cost as a search might have them.
Study searchers(const std::vector<std::string>& specs, int openings, int reach = 1000) {
  Study study(specs);
  World world{.first_seat_elo = 40};
  for (std::size_t agent = 0; agent < specs.size(); ++agent) {
    double elo = 0, nodes = 1, depth = 0;
    for (const auto& [name, text, number, is_written] :
         study.tables.agents[agent].spec.parameters) {
      if (name == "depth") nodes = 3 * std::pow(2.8, depth = *number);
      if (name == "simulations") nodes = *number * 8;
      if (name == "ms") depth = 6 + 0.7 * std::log2((nodes = *number * 1e4) / 1e4);
      if (name == "c") elo -= 60 * std::pow(std::log(*number), 2);
    }
    elo += depth > 0 ? 900 * (1 - std::exp(-depth / 4)) : 55 * std::log2(nodes);
    world.elo.push_back(elo);
    study.costs[agent] = {static_cast<float>(nodes * 1e-7), std::llround(nodes),
                          static_cast<float>(depth)};
  }
  Dice dice(1);
  study.play(world, openings, dice, reach);
  add_run(study, "made-up");
  return study;
}

Study three() { return searchers({"random", "alphabeta(depth=1)", "alphabeta(depth=2)"}, 100); }

Study ladder() {
  std::vector<std::string> specs{"random"};
  for (int depth = 1; depth <= 7; ++depth)
    specs.push_back(fmt::format("alphabeta(depth={})", depth));
  for (int n = 16; n <= 16384; n *= 4) specs.push_back(fmt::format("uct(simulations={})", n));
  Study study = searchers(specs, 300, 3);
  Dice dice(4);
  for (int i = 0; i < 600 * std::ssize(specs); ++i) {
    const int agent = i / 600;
    const bool is_solved = i % 2 == 0;
    const float best = is_solved && i % 5 == 0 ? 0.5F : 1;
    study.answers.push_back({agent, is_solved ? std::nullopt : std::optional(7), i % 3, best,
                             dice.uniform() < 1 / (2.0 + agent) ? 0 : best});
  }
  return study;
}

Study sixty() {
  std::vector<std::string> specs{"random"};
  for (int depth = 1; depth <= 11; ++depth)
    specs.push_back(fmt::format("alphabeta(depth={})", depth));
  for (int ms = 1; ms <= 128; ms *= 2) specs.push_back(fmt::format("alphabeta(ms={})", ms));
  for (const double c : {0.25, 0.5, 1.0, 2.0, 4.0}) {
    for (int n = 16; n <= 262'144; n *= 4)
      specs.push_back(fmt::format("uct(c={},simulations={})", c, n));
  }
  Study study = searchers(specs, 30);
  study.tables.agents[11].label = std::string(90, 'W') + " with a very long label indeed";
  return study;
}

/// Labels that some format would take for code, with shutouts, two groups and a cycle.
Study hostile() {
  const std::vector<std::string> labels{"<script>alert(1)</script>",
                                        "=1+1",
                                        "a_b & 50%",
                                        "Ōkami, \"v2\"",
                                        "[1] \\input{x} $^~#\x1b[31m\xff",
                                        std::string(120, 'M'),
                                        "x</svg>",
                                        "y"};
  Study study({"a(<b>=1)", "a(<b>=2)", "a(<b>=3)", "d", "e", "f", "g", "h"});
  for (std::size_t i = 0; i < labels.size(); ++i) {
    study.tables.agents[i].label = labels[i];
    study.costs[i].seconds *= static_cast<float>(i + 1);
  }
  study.setting().game = spec_of("../<i>game(file=/etc)");
  for (int a = 0; a < 3; ++a) study.add_pairs(a, (a + 1) % 3, {2, 5, 20, 30, 40});
  study.add_pairs(3, 0, {0, 0, 0, 0, 50});
  study.add_pairs(4, 1, {50, 0, 0, 0, 0});
  study.add_pairs(5, 2, {0, 0, 50, 0, 0});
  study.add_pairs(6, 7, {3, 5, 9, 7, 4});
  study.tables.plan = {{.a = 0, .b = 1, .target = 1000, .sprt = Sprt{-50, 0}}};
  study.incidents = {{.kind = 3, .remark = "</pre><script>\n\x1b[2J\xff" + labels[5]}};
  add_run(study, "</pre><script>");
  return study;
}

/// A swept game parameter, self-play, and games with one and three seats.
Study games() {
  Study study({"alphabeta(depth=2)", "alphabeta(depth=4)", "alphabeta(depth=6)"});
  study.tables.settings.clear();
  Dice dice(2);
  for (int stones = 3; stones <= 6; ++stones) {
    study.begin_setting(fmt::format("kalah(stones={})", stones));
    study.play({{0, 30.0 * stones, 60.0 * stones}, 20.0 * stones}, 200, dice);
  }
  for (const int seats : {1, 2, 3}) {
    study.begin_setting(fmt::format("seats{}", seats), seats);
    for (int i = 0; i < 50 * 3 * seats; ++i) {
      const int agent = i % 3, seat = i / 3 % seats;
      std::vector seating(seats, seats == 3 ? 0 : agent);
      seating[seat] = agent;
      const float score = dice.uniform() < 0.4 + 0.15 * agent ? 1 : 0;
      std::vector scores(seats, 1 - score);
      scores[seats == 2 ? 0 : seat] = score;
      study.add(seating, i / 3 / seats, {scores});
      if (seats == 3) {
        for (int& other : seating) other = agent - other;
        study.add(seating, i / 3 / seats, {scores});
      }
    }
  }
  return study;
}

/// Uneven and missing pairings, self-play, a half-played pair and a wrapped book.
Study uneven() {
  Study study({"a", "b", "c", "d", "e"});
  study.setting().anchor = 2;
  study.setting().book_lines = 150;
  Dice dice(3);
  study.play({{0, 80, 120, 260, 150}, 50}, 400, dice, 2);
  std::erase_if(study.matches[{0, {0, 1}}], [](const auto& match) { return match.first >= 90; });
  for (int index = 0; index < 120; ++index) {
    const float score = dice.uniform() < 0.6 ? 1 : 0;
    study.add({3, 3}, index, {{score, 1 - score}});
  }
  return study;
}

/// Each depth does better against the one before it than the ratings say.
Study cyclic() {
  Study study({"a(depth=1)", "a(depth=2)", "a(depth=3)", "a(depth=4)", "a(depth=5)"});
  Dice dice(5);
  for (int a = 1; a < 5; ++a) {
    for (int b = 0; b < a; ++b) {
      const double score = score_of_elo(30 * (a - b) + (a == b + 1 ? 70 : 0));
      const auto result = [&] { return dice.uniform() < score ? 1.F : 0.F; };
      for (int index = 0; index < 500; ++index) {
        const float as_first = result();
        study.add_pair(a, b, index, as_first, result());
      }
    }
  }
  return study;
}

Study empty() { return Study({}); }

/// A search for the best of some learners in two games, with all that a runner can add.
Report searched() {
  Dice dice(7);
  World world;
  for (int agent = 0; agent < 6; ++agent)
    world.elo.push_back(80 * (agent % 3) + (agent < 3 ? 0 : 50));
  Arena arena({world, world}, dice);
  arena.tables.runs.emplace_back();
  arena.tables.agents.clear();
  for (const int games : {100, 1000}) {
    const std::string learner = fmt::format("net(games={})", games);
    arena.tables.checkpoints.push_back({"game0", learner, "0123456789abcdef", games / 50.0});
    for (const int simulations : {1, 10, 100}) {
      const std::string spec =
          fmt::format("puct(eval.games={},eval.seed=0,simulations={})", games, simulations);
      arena.costs[arena.tables.agents.size()].seconds = 1e-5F * static_cast<float>(simulations);
      arena.tables.agents.push_back({spec_of(spec), spec, learner});
    }
  }
  arena.play_contest(Goal::best, 20'000);
  Report report = arena.report();
  SettingReport& first = report.settings.front();
  first.ply_profiles = {{0, {{0, 1, 40, 1e-3, 0.5, 0}, {2, 3, 30, 4e-4, 0.6, 0.1}}}};
  first.scaling.families = {first.scaling.trained_families.at(0)};
  first.scaling.comparisons.clear();
  first.changes = {{0, 100, {{1, 10, 30, {0.3, 0.2, 0.4}}}}};
  return report;
}

void write(const std::filesystem::path& folder, const Report& report) {
  std::filesystem::create_directories(folder);
  std::ofstream(folder / "report.txt") << to_text(report);
  std::ofstream(folder / "report.json") << to_json(report);
  std::ofstream(folder / "report.html") << to_html(report);
  for (const auto& [name, width] : {std::pair("figures", page_width), {"narrow", column_width}}) {
    const std::filesystem::path place = folder / name;
    std::filesystem::create_directories(place);
    write_figures(report, {width, {"*.svg", "*.csv", "*.tex"}}, [&](const Artifact& file) {
      std::ofstream(place / file.file_name) << file.content;
    });
  }
}

void write(const std::filesystem::path& folder, const Study& study) {
  write(folder, study.report());
  std::ofstream scores(folder / "scores.txt");
  for (const auto& [key, matches] : study.matches) {
    for (const auto& [index, match] : matches) {
      scores << key.second.front() << ' ' << key.second.back() << ' ' << index << ' '
             << match.scores[0] << '\n';
    }
  }
}

}  // namespace
}  // namespace plyscale::analysis::testing

int main(int argc, char** argv) {
  using namespace plyscale::analysis::testing;
  if (argc != 2) {
    std::cerr << "usage: analysis_examples FOLDER\n";
    return 2;
  }
  const std::map<std::string, Study (*)()> examples{
      {"three", three}, {"ladder", ladder}, {"sixty", sixty},   {"hostile", hostile},
      {"games", games}, {"uneven", uneven}, {"cyclic", cyclic}, {"empty", empty}};
  for (const auto& [name, make] : examples) write(std::filesystem::path(argv[1]) / name, make());
  write(std::filesystem::path(argv[1]) / "searched", searched());
}
