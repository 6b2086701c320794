#include "runner/cluster/scheduler.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "engine/base/random.hpp"
#include "runner/cluster/stopping_rule.hpp"
#include "runner/store/report_builder.hpp"
#include "runner/store/shard.hpp"
#include "tests/runner/adaptive_simulation.hpp"
#include "tests/runner/simulation.hpp"

namespace plyscale {
namespace {

TEST(Scheduler, HandsOutEachMatchOnceAndNeverMoreCoresThanAreFree) {
  for (int seed = 0; seed < 50; ++seed) {
    Random random(seed);
    std::vector<Scheduler::Pairing> pairings(1 + random.below(8));
    for (auto& pairing : pairings) pairing = {1 + random.below(4), 1e-6 * (1 << random.below(24))};
    Scheduler scheduler(pairings, 3);
    for (int pairing = 0; pairing < std::ssize(pairings); ++pairing) {
      scheduler.add({pairing, 1U + random.below(7), {0, 0U + random.below(300)}});
    }
    std::set<std::tuple<int, int, std::uint64_t>> played;
    while (!scheduler.is_done()) {
      const int free = 1 + random.below(3);
      auto batch = scheduler.next(free, 3);
      if (!batch) continue;
      ASSERT_LE(batch->cores, free);
      for (Piece& piece : batch->pieces) {
        ASSERT_EQ(batch->cores, std::min(pairings[piece.pairing].width, 3));
        piece.seconds = 1e-4 * random.below(1000);
        for (auto index = piece.indexes.begin; index < piece.indexes.end; ++index) {
          for (int seating = 0; seating < 3; ++seating) {
            ASSERT_TRUE((piece.seatings >> seating & 1) == 0 ||
                        played.emplace(piece.pairing, seating, index).second);
          }
        }
      }
      scheduler.finish(*batch);
    }
    EXPECT_EQ(played.size(), scheduler.matches());
    EXPECT_EQ(scheduler.fraction_done(), 1);
  }
}

TEST(Scheduler, LendsARemotePlayerToOneBatchAtATimeAndKeepsOtherWorkGoing) {
  const std::vector<Scheduler::Pairing> pairings{{1, 1e-5, {0}},    {2, 1e-3, {0}}, {1, 1e-2, {1}},
                                                 {1, 1e-4, {0, 1}}, {1, 1e-3},      {1, 1e-6}};
  for (int seed = 0; seed < 20; ++seed) {
    Random random(seed);
    Scheduler scheduler(pairings, 16);
    for (int pairing = 0; pairing < 6; ++pairing) scheduler.add({pairing, 3, {0, 100}});
    std::vector<std::uint64_t> waiting(6, 200);
    std::multiset<int> lent;
    std::vector<Batch> out;
    const auto remotes_of = [&](const Batch& batch) {
      return pairings[batch.pieces.front().pairing].remotes;
    };
    while (!scheduler.is_done()) {
      for (auto batch = scheduler.next(2, 2); batch; batch = scheduler.next(2, 2)) {
        for (Piece& piece : batch->pieces) {
          ASSERT_TRUE(pairings[piece.pairing].remotes.empty() || batch->pieces.size() == 1);
          waiting[piece.pairing] -= piece.matches();
          piece.seconds = 1e-3 * random.below(100);
        }
        for (const int remote : remotes_of(out.emplace_back(*batch))) lent.insert(remote);
      }
      ASSERT_LE(std::max(lent.count(0), lent.count(1)), 1);
      for (int pairing = 0; pairing < 6; ++pairing) {
        ASSERT_TRUE(waiting[pairing] == 0 ||
                    std::ranges::any_of(pairings[pairing].remotes,
                                        [&](int remote) { return lent.contains(remote); }));
      }
      std::swap(out[random.below(static_cast<int>(out.size()))], out.back());
      ASSERT_EQ(scheduler.finish(out.back()), !remotes_of(out.back()).empty());
      for (const int remote : remotes_of(out.back())) lent.erase(remote);
      out.pop_back();
    }
    EXPECT_EQ(waiting, std::vector<std::uint64_t>(6));
  }
}

TEST(Scheduler, StartsWithTheCostliestAndEndsWithSmallBatches) {
  const std::vector costs{1e-3, 1e-1, 1e-2};
  Scheduler scheduler({{1, costs[0]}, {1, costs[1]}, {1, costs[2]}}, 4);
  for (const int pairing : {0, 1, 2}) scheduler.add({pairing, 3, {0, 5000}});
  std::vector<Batch> batches;
  while (auto batch = scheduler.next(1, 1)) {
    for (Piece& piece : batch->pieces)
      piece.seconds = costs[piece.pairing] * static_cast<double>(piece.matches());
    scheduler.finish(batches.emplace_back(*batch));
  }
  EXPECT_EQ(batches.front().pieces.front().pairing, 1);
  EXPECT_EQ(batches.back().pieces.back().pairing, 0);
  EXPECT_GT(batches[10].pieces.front().seconds, 4);
  EXPECT_LT(batches.back().pieces.back().seconds, 0.02);
}

TEST(Scheduler, KeepsSimulatedRanksBusyThoughItsGuessesAreWrong) {
  Workload workload;
  for (const double cost : {1e-4, 1e-3, 1e-2, 1e-1, 1.0}) {
    workload.add({1, cost > 0.05 ? cost / 10 : cost * 10}, {0.2 * cost, 0.8 * cost, 2 * cost},
                 20'000);
  }
  EXPECT_GT(simulate(workload, 256).busy, 0.97);
}

TEST(Scheduler, IsNotMisledByTheMatchesThatEndFirst) {
  Workload workload;
  workload.add({1, 0.5}, {1e-5, 1, 1, 1}, 100'000);
  EXPECT_GT(simulate(workload, 1024).busy, 0.95);
}

TEST(Scheduler, SpreadsMatchesThatWouldSwampRankZero) {
  // Left to the end, the cheap ones would take rank 0 a tenth as long again as all the rest.
  Workload workload;
  workload.add({1, 1.0}, {1.0}, 200'000);
  workload.add({1, 1e-5}, {1e-5}, 20'000'000);
  EXPECT_GT(simulate(workload, 1024).busy, 0.97);
}

TEST(Scheduler, NamesAFewWritersOnlyWhenRankZeroWouldBeTheLimit) {
  const auto simulated = [](double cost, std::uint64_t matches, bool is_watched) {
    Workload workload;
    workload.add({.guess = cost, .is_watched = is_watched}, {cost}, matches);
    return simulate(workload, 512);
  };
  const Simulated cheap = simulated(1e-4, 50'000'000, false);
  EXPECT_GT(cheap.busy, 0.85);
  EXPECT_GE(cheap.writers, 8);
  EXPECT_LE(cheap.writers, 32);
  const Simulated watched = simulated(1e-4, 5'000'000, true);
  EXPECT_LT(watched.busy, 0.25);
  EXPECT_EQ(watched.writers, 0);
  EXPECT_EQ(simulated(1e-2, 2'000'000, false).writers, 0);
  EXPECT_EQ(simulated(1e-6, 100'000, false).writers, 0);
}

TEST(Scheduler, KeepsThousandsOfRanksBusyThroughAdaptiveRounds) {
  for (const analysis::Goal goal : {analysis::Goal::ratings, analysis::Goal::best})
    EXPECT_GT(simulate_contest(goal, 100, 4096 * 1000, 4096).busy, 0.9);
}

TEST(Shard, PartitionsIndexesEvenlyAndStably) {
  for (const int count : {2, 3, 7, 100}) {
    std::vector<int> owners(100'000, -1);
    for (int number = 0; number < count; ++number) {
      const Shard shard{number, count};
      std::uint64_t total = 0;
      for (const IndexRange range : shard.share(5, owners.size())) {
        total += range.size();
        for (auto index = range.begin; index < range.end; ++index)
          ASSERT_EQ(std::exchange(owners[index], number), -1);
      }
      EXPECT_NEAR(static_cast<double>(total * count), 1e5, 1e5 / 8);
      for (const IndexRange range : shard.share(5, 777)) {
        EXPECT_TRUE(owners[range.begin] == number && owners[range.end - 1] == number);
      }
    }
    EXPECT_EQ(std::ranges::count(owners, -1), 0);
  }
}

TEST(StoppingRule, JudgesOnlyACompletePrefix) {
  StoppingRule rule({.a = 0, .b = 1, .target = 1'000'000, .precision = analysis::Precision{900}});
  const auto add = [&](int first_agent, IndexRange indexes) {
    MatchBlock block{{0, {first_agent, 1 - first_agent}}, 0, indexes.begin, {2}};
    for (auto index = indexes.begin; index < indexes.end; ++index) {
      const auto score = static_cast<float>(derive(index, first_agent) % 2);
      block.rows.append({.trace = index, .seats = {{score}, {1 - score}}});
    }
    rule.add(block, analysis::OpeningMap(0, ""));
  };
  add(0, {0, 1000});
  add(1, {1, 1000});
  EXPECT_FALSE(rule.has_stopped());
  add(1, {0, 1});
  EXPECT_TRUE(rule.has_stopped());
  EXPECT_EQ(rule.limit(), 256);
}

/// A made-up pairing on a few random openings, whose scores are any hundredths.
std::vector<MatchBlock> blocks_of_duel(Random& random, std::uint64_t pairs) {
  const std::uint64_t seed = random.next();
  const std::uint64_t openings = 1 + random.below(1 << random.below(11));
  const std::uint64_t varied_percent = random.below(3) * random.below(50);
  std::vector<MatchBlock> blocks;
  for (const int first_agent : {0, 1}) {
    for (std::uint64_t index = 0; index < pairs; ++index) {
      if (index == 0 || random.below(20) == 0)
        blocks.push_back({{0, {first_agent, 1 - first_agent}}, 0, index, {2}});
      const std::uint64_t opening = derive(seed, index) % openings;
      const std::uint64_t luck = derive(seed + 1 + first_agent, index);
      const std::uint64_t game = luck % 100 < varied_percent ? luck : first_agent;
      const std::string moves = fmt::format("(o {}) b {}", opening, game);
      const float score = static_cast<float>(hash_text(moves) % 101) / 100;
      blocks.back().rows.append(
          {.trace = hash_text(moves), .moves = moves, .seats = {{score}, {1 - score}}});
    }
  }
  return blocks;
}

TEST(StoppingRule, StopsWhereTheReportDoesInWhateverOrderMatchesCome) {
  constexpr std::uint64_t pairs = 1000;
  const GameRow game{.spec = "game", .opening = "random(plies=2)", .parameters = "{}", .seats = 2};
  std::set<std::pair<analysis::Verdict, bool>> endings;
  for (int seed = 0; seed < 200; ++seed) {
    Random random(seed);
    const bool is_test = seed % 2 == 0;
    const int first_named = random.below(2);
    Results results;
    results.add(
        Tables{{game},
               {{"x", "x", 0, "{}"}, {"y", "y", 0, "{}"}},
               {{0,
                 {first_named, 1 - first_named},
                 2 * pairs,
                 is_test ? "sprt(alpha=0.2,beta=0.2,elo0=-10,elo1=10)" : "precision(elo=15)"}},
               {RunRow{}}});
    std::vector<MatchBlock> blocks = blocks_of_duel(random, pairs);
    ReportBuilder reporter(results);
    for (const MatchBlock& block : blocks) reporter.add(block);
    const analysis::Stop stop =
        std::move(reporter).finish().settings.at(0).pairings.at(0).duel->stops.at(0);
    endings.emplace(stop.verdict, stop.is_void);

    for (auto left = static_cast<int>(blocks.size()); left > 1; --left) {
      std::swap(blocks[left - 1], blocks[random.below(left)]);
    }
    StoppingRule rule(stop.rule);
    OpeningHasher hasher(game);
    analysis::OpeningMap openings(0, "");
    for (const MatchBlock& block : blocks) {
      openings.add(block.first, hasher.take(block));
      rule.add(block, openings);
    }
    ASSERT_EQ(rule.has_stopped(), stop.has_ended()) << seed;
    ASSERT_EQ(rule.limit(), stop.pairs) << seed;
  }
  EXPECT_GE(endings.size(), 4);
}

}  // namespace
}  // namespace plyscale
