// The speed of rule sheets, as docs/performance.md reports it. Names are `SHEET/ready` and
// `SHEET/AGENT`. $PLYSCALE_SHEETS may list the files to measure, with colons between them.
#include <cstdlib>
#include <memory>
#include <sstream>
#include <string>

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "engine/gdl/game.hpp"
#include "tests/engine/sheets.hpp"
#include "tests/engine/support.hpp"

namespace plyscale::gdl {
namespace {

using Path = std::filesystem::path;

/// From the file to the first position.
void ready(benchmark::State& run, const Path& path) {
  for ([[maybe_unused]] auto iteration : run) {
    const SheetRules rules(sheet_at(path));
    benchmark::DoNotOptimize(rules.start()->over());
    if (!rules.notes().empty()) run.SetLabel("general reasoner");
  }
}

/// The first move of the first seat that has a choice. Items are simulations.
void search(benchmark::State& run, const Path& path, const char* agent) {
  const SheetRules rules(sheet_at(path));
  const auto position = rules.start();
  const auto player = catalog().make_player(catalog().agent(agent), rules);
  int seat = 0;
  while (seat + 1 < rules.seats() && !position->has_choice(seat)) ++seat;
  std::uint64_t seed = 0;
  std::int64_t nodes = 0;
  for ([[maybe_unused]] auto iteration : run) {
    player->begin_match({});
    nodes += player->decide(*position, {seat, ++seed, {}}).nodes;
  }
  run.SetItemsProcessed(nodes);
}

std::vector<Path> chosen_sheets() {
  std::vector<Path> paths;
  if (const char* const given = std::getenv("PLYSCALE_SHEETS")) {
    std::istringstream list(given);
    for (std::string path; std::getline(list, path, ':');) paths.emplace_back(path);
    return paths;
  }
  paths = sheets_in(own_sheets);
  if (!exists(reference_sheets)) return paths;
  for (const char* name : {"ticTacToe", "connectFour", "breakthrough", "checkers", "reversi"}) {
    paths.push_back(reference_sheets / fmt::format("{}.kif", name));
  }
  return paths;
}

[[maybe_unused]] const bool registered = [] {
  for (const Path& path : chosen_sheets()) {
    const auto add = [&](const char* variant, auto body, auto... arguments) {
      const std::string name = fmt::format("{}/{}", path.stem().string(), variant);
      benchmark::RegisterBenchmark(name.c_str(), body, path, arguments...)
          ->Unit(benchmark::kMillisecond);
    };
    add("ready", ready);
    for (const char* agent : {"montecarlo(simulations=10000)", "uct(simulations=10000)"}) {
      add(agent, search, agent);
    }
  }
  return true;
}();

}  // namespace
}  // namespace plyscale::gdl
