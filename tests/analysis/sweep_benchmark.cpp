// The figures of docs/sweeps.md. They are counts, so only the last depends on the machine.
#include <benchmark/benchmark.h>

#include "tests/analysis/arena.hpp"
#include "tests/analysis/sweep_measures.hpp"

namespace plyscale::analysis::testing {
namespace {

/// Agents, their span in Elo, the round robin's openings, the saving, and trials.
void ratings(benchmark::State& state) {
  RatingMeasures found;
  for ([[maybe_unused]] auto once : state) {
    found = measure_ratings(static_cast<int>(state.range(0)), static_cast<double>(state.range(1)),
                            state.range(2), static_cast<double>(state.range(3)),
                            static_cast<int>(state.range(4)));
  }
  state.counters = {{"width", found.neighbour_width},
                    {"error", found.neighbour_error},
                    {"neighbours", found.neighbours_covered.value()},
                    {"ratings", found.ratings_covered.value()}};
}
BENCHMARK(ratings)
    ->ArgsProduct({{40}, {1500}, {50}, {0, 2}, {300}})
    ->Args({500, 4000, 20, 0, 3})
    ->Args({500, 4000, 20, 5, 60})
    ->Iterations(1)
    ->Unit(benchmark::kSecond);

/// Whether there is an opponent, and the budget.
void best(benchmark::State& state) {
  BestStudy study{.has_opponent = state.range(0) == 1, .trials = 300};
  BestMeasures adaptive, even;
  for ([[maybe_unused]] auto once : state) {
    study.budget = state.range(1);
    adaptive = study.adaptive(false);
    study.budget *= 5;
    even = study.even();
  }
  state.counters = {{"errors", adaptive.errors.value()},
                    {"even_errors", even.errors.value()},
                    {"regret", adaptive.regret},
                    {"even_regret", even.regret}};
}
BENCHMARK(best)->ArgsProduct({{0, 1}, {79'200}})->Iterations(1)->Unit(benchmark::kSecond);

/// Whether there is an opponent, the values of each parameter, the budget, and trials.
void coverage(benchmark::State& state) {
  BestMeasures found;
  for ([[maybe_unused]] auto once : state) {
    found = BestStudy{static_cast<int>(state.range(1)), state.range(0) == 1,
                      static_cast<std::uint64_t>(state.range(2)), static_cast<int>(state.range(3))}
                .adaptive(true);
  }
  state.counters = {{"gains", found.gains_covered.value()},
                    {"ratings", found.ratings_covered.value()}};
}
BENCHMARK(coverage)
    ->ArgsProduct({{0, 1}, {4}, {20'000}, {300}})
    ->ArgsProduct({{0, 1}, {10}, {79'200}, {100}})
    ->Iterations(1)
    ->Unit(benchmark::kSecond);

void overall(benchmark::State& state) {
  for ([[maybe_unused]] auto once : state)
    state.counters["ratings"] = overall_coverage(20, 40'000, 300).value();
}
BENCHMARK(overall)->Iterations(1)->Unit(benchmark::kSecond);

void thousands(benchmark::State& state) {
  Dice dice(1);
  Arena arena({field_of(static_cast<int>(state.range(0)), 4000, dice)}, dice);
  for ([[maybe_unused]] auto once : state) {
    arena.play_contest(Goal::ratings, 500 * state.range(0));
    state.counters["pairings"] = static_cast<double>(arena.report().settings.at(0).pairings.size());
  }
}
BENCHMARK(thousands)->Arg(1000)->Arg(3000)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace plyscale::analysis::testing
