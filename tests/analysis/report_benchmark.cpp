// From blocks in memory to a finished report. Peak memory is the process's, so run one at a time.
#include <cstdint>
#include <string>
#include <vector>

#include <benchmark/benchmark.h>
#include <sys/resource.h>

#include "analysis/render/render.hpp"
#include "tests/analysis/study.hpp"

namespace plyscale::analysis::testing {
namespace {

constexpr std::uint64_t block_size = 16'384;

/// Streams a round robin, or one agent's self-play, on 2,401 random openings. Every game is
/// distinct.
class RoundRobin {
 public:
  RoundRobin(int agents, std::uint64_t matches) : study_(specs(agents)) {
    const int seatings = std::max(agents * (agents - 1), 1);
    openings_ = (matches + seatings - 1) / seatings;
    for (int agent = 0; agent < agents; ++agent) {
      world_.elo.push_back(600.0 * agent / agents);
      study_.costs[agent].seconds *= static_cast<float>(agent + 1);
    }
  }

  Report analyse(benchmark::State& state) {
    Analysis analysis(study_.tables);
    std::vector<std::uint64_t> hashes(std::min(openings_, most_hashed_openings));
    for (std::uint64_t& hash : hashes) hash = static_cast<std::uint64_t>(2401 * dice_.uniform());
    analysis.add(OpeningHashes{0, 0, hashes});
    const int agents = static_cast<int>(world_.elo.size());
    for (int first = 0; first < agents; ++first) {
      for (int second = 0; second < agents; ++second) {
        if (first != second || agents == 1) add_seating(analysis, {first, second}, state);
      }
    }
    return std::move(analysis).finish();
  }

 private:
  /// Families of ten.
  static std::vector<std::string> specs(int agents) {
    std::vector<std::string> texts(agents);
    for (int i = 0; i < agents; ++i) {
      texts[i] = "engine" + std::to_string(i / 10) + "(depth=" + std::to_string(i % 10 + 1) + ')';
    }
    return texts;
  }

  void add_seating(Analysis& analysis, const std::vector<int>& seating, benchmark::State& state) {
    const double expected = world_.expected(seating[0], seating[1]);
    for (std::uint64_t first = 0; first < openings_; first += block_size) {
      state.PauseTiming();
      const std::uint64_t size = std::min(block_size, openings_ - first);
      if (columns_.plies.size() != size) {
        columns_ = {};
        const Match match{{1, 0}};
        for (std::uint64_t i = 0; i < size; ++i) columns_.add(match, seating, study_.costs);
      }
      for (std::uint64_t i = 0; i < size; ++i) {
        columns_.score[2 * i] = static_cast<float>(dice_.uniform() < expected);
        columns_.score[2 * i + 1] = 1 - columns_.score[2 * i];
        columns_.trace[i] = ++traces_;
      }
      state.ResumeTiming();
      analysis.add(columns_.block(0, seating, first));
    }
  }

  Study study_;
  World world_;
  Dice dice_{1};
  Columns columns_;
  std::uint64_t openings_ = 0;
  std::uint64_t traces_ = 0;
};

void run(benchmark::State& state, bool every_format) {
  const std::int64_t matches = state.range(1) * 1'000'000;
  while (state.KeepRunning()) {
    const Report report = RoundRobin(static_cast<int>(state.range(0)), matches).analyse(state);
    std::size_t bytes = to_text(report).size();
    if (every_format) {
      bytes += to_json(report).size() + to_html(report).size();
      write_figures(report, {}, [&](const Artifact& file) { bytes += file.content.size(); });
    }
    benchmark::DoNotOptimize(bytes);
  }
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  state.counters["peak_MiB"] = static_cast<double>(usage.ru_maxrss) / 1024;
  state.SetItemsProcessed(state.iterations() * matches);
}

void text_report(benchmark::State& state) { run(state, false); }
void every_format(benchmark::State& state) { run(state, true); }

BENCHMARK(text_report)
    ->ArgNames({"agents", "millions"})
    ->Args({100, 10})
    ->Args({500, 10})
    ->Args({1, 100})
    ->Args({2, 100})
    ->Args({100, 100})
    ->Unit(benchmark::kSecond);
BENCHMARK(every_format)
    ->ArgNames({"agents", "millions"})
    ->Args({100, 10})
    ->Unit(benchmark::kSecond);

}  // namespace
}  // namespace plyscale::analysis::testing
