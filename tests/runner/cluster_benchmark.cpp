// What rank 0 can keep up with, and how busy it keeps a large cluster.
#include <algorithm>
#include <numeric>

#include <benchmark/benchmark.h>

#include "engine/base/stopwatch.hpp"
#include "runner/cluster/protocol.hpp"
#include "runner/job/loaded_plan.hpp"
#include "runner/store/segments.hpp"
#include "runner/store/store.hpp"
#include "tests/runner/adaptive_simulation.hpp"
#include "tests/runner/simulation.hpp"
#include "tests/runner/support.hpp"

namespace plyscale {
namespace {

/// A depth ladder, with the times of real matches and the engine's own guesses.
const Workload& depth_sweep() {
  static const Workload workload = [] {
    const Job job = Scratch().job(R"x(
        games = "connect4"
        agents = "alphabeta(depth=1..15)"
        pairing = "ladder"
        opening_plies = 4
        matches = 1)x");
    const LoadedPlan plan(catalog(), job.tables);
    Workload measured;
    for (const Cost& guess : plan.guess_costs(plan.tables().plan)) {
      const auto runner =
          plan.runner(job.tables.seatings(job.tables.plan[measured.pairings.size()]).front());
      std::vector<double> times;
      for (int index = 0; index < 24; ++index) {
        const Stopwatch stopwatch;
        runner->run(index, {});
        times.push_back(stopwatch.seconds());
      }
      measured.add({1, guess.seconds}, std::move(times), 0);
    }
    return measured;
  }();
  return workload;
}

void simulate_4096_ranks(benchmark::State& state) {
  Workload workload = depth_sweep();
  std::ranges::fill(workload.matches, state.range());
  const auto mean = [](const std::vector<double>& times) {
    return std::reduce(times.begin(), times.end()) / static_cast<double>(times.size());
  };
  Simulated result;
  for ([[maybe_unused]] auto once : state) result = simulate(workload, 4096);
  state.counters["busy"] = result.busy;
  state.counters["simulated_s"] = result.seconds;
  state.counters["batches"] = static_cast<double>(result.batches);
  state.counters["cheapest_s"] = mean(workload.seconds.front());
  state.counters["costliest_s"] = mean(workload.seconds.back());
}
BENCHMARK(simulate_4096_ranks)->Arg(100'000)->Arg(1'000'000)->Arg(10'000'000)->Iterations(1);

/// Whether it seeks the best, the agents, and the matches for each rank.
void simulate_adaptive_4096_ranks(benchmark::State& state) {
  const auto goal = state.range(0) == 1 ? analysis::Goal::best : analysis::Goal::ratings;
  for ([[maybe_unused]] auto once : state) {
    state.counters["busy"] =
        simulate_contest(goal, static_cast<int>(state.range(1)), 4096 * state.range(2), 4096).busy;
  }
}
BENCHMARK(simulate_adaptive_4096_ranks)
    ->ArgsProduct({{0, 1}, {40, 500}, {600, 3600}})
    ->Iterations(1);

struct Played {
  explicit Played(std::uint64_t matches)
      : tables(
            scratch.job("games = 'connect4'\nagents = 'random'\npairing = 'self-play'\nmatches = 1")
                .tables),
        block{{0, {0, 0}}, 0, 0, {2}} {
    tables.runs.emplace_back();
    const LoadedPlan plan(catalog(), tables);
    const auto runner = plan.runner(block.key);
    for (std::uint64_t index = 0; index < matches; ++index)
      block.rows.append(runner->run(index, {}));
  }

  Scratch scratch;
  Store store{scratch / "r.h5", std::nullopt, no_pulse};
  Tables tables;
  MatchBlock block;
};

void commit_matches(benchmark::State& state) {
  const Played played(200'000);
  for ([[maybe_unused]] auto once : state) played.store.commit(played.tables, {played.block});
  state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(played.block.rows.size()));
}
BENCHMARK(commit_matches)->UseRealTime()->Iterations(10)->Unit(benchmark::kMillisecond);

/// Matches of 100 µs, for so many seconds of play. What a match costs its writer is timed first.
void simulate_cheap_4096_ranks(benchmark::State& state) {
  const Played played(200'000);
  constexpr int rounds = 10;
  const Stopwatch stopwatch;
  for (int round = 0; round < rounds; ++round) {
    Message received = unpack(pack(Update{.for_writer = {played.block}}));
    played.store.commit(played.tables, std::move(std::get<Update>(received).for_writer));
  }
  const double cost = stopwatch.seconds() / static_cast<double>(rounds * played.block.rows.size());
  Workload workload;
  workload.add({1, 1e-4}, {5e-5, 1e-4, 1.5e-4}, 4096 * 10'000 * state.range());
  Simulated result;
  for ([[maybe_unused]] auto once : state) result = simulate(workload, 4096, cost);
  state.counters["busy"] = result.busy;
  state.counters["writers"] = static_cast<double>(result.writers);
  state.counters["seconds_to_store_a_match"] = cost;
}
BENCHMARK(simulate_cheap_4096_ranks)->Arg(15)->Arg(60)->Iterations(1);

/// The argument is hours of a run that finishes ten matches a second.
void commit_for_hours(benchmark::State& state) {
  Played played(30);
  std::size_t most_files = 0;
  for ([[maybe_unused]] auto once : state) {
    for (int commit = 0; commit < state.range() * 3600 / 3; ++commit) {
      played.store.commit(played.tables, {played.block});
      played.block.first = played.block.indexes().end;
      most_files = std::max(most_files, segments_of(played.store.file()).size());
      while (played.store.compact(no_pulse)) continue;
    }
  }
  state.counters["most_files"] = static_cast<double>(most_files);
  state.counters["matches"] = static_cast<double>(played.store.load(no_pulse).matches());
}
BENCHMARK(commit_for_hours)->Arg(1)->Arg(72)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace plyscale
