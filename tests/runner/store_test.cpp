#include "runner/store/store.hpp"

#include <set>
#include <tuple>

#include <fcntl.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "runner/cluster/protocol.hpp"
#include "runner/store/results_reader.hpp"
#include "runner/store/segments.hpp"
#include "runner/system/host.hpp"
#include "tests/runner/support.hpp"

namespace plyscale {
namespace {

TEST(IndexSet, AgreesWithAPlainSet) {
  EXPECT_TRUE(rc::check([](const std::vector<std::pair<std::uint8_t, std::uint8_t>>& ranges) {
    IndexSet set;
    std::set<std::uint64_t> plain;
    for (const auto& [begin, size] : ranges) {
      const IndexRange range{begin, begin + size % 16U};
      std::vector<IndexRange> expected;
      for (std::uint64_t index = range.begin; index < range.end; ++index) {
        if (!plain.insert(index).second) continue;
        if (expected.empty() || expected.back().end != index) expected.push_back({index, index});
        ++expected.back().end;
      }
      RC_ASSERT(bool{set.gaps(range) == expected});
      set.insert(range);
    }
  }));
}

/// Tables whose row numbers are not in the order of their content.
Tables unsorted_tables() {
  return {.games = {{.spec = "z", .seats = 2}, {.spec = "y", .seats = 3}},
          .agents = {{.spec = "b"}, {.spec = "a"}},
          .runs = {{.id = 1}}};
}

/// Every value follows from the key, so any copy of a match can be checked.
MatchBlock block_of(const SeatingKey& key, IndexRange indexes, std::size_t move_bytes = 40) {
  MatchBlock block{key, 0, indexes.begin, {static_cast<std::int32_t>(key.agents.size())}};
  for (std::uint64_t index = indexes.begin; index < indexes.end; ++index) {
    const std::uint64_t trace = derive(index, 2 * key.game + key.agents[0]);
    const std::string moves(trace % move_bytes, static_cast<char>('a' + index % 26));
    const SeatResult seat{.score = 0.5, .nodes = static_cast<std::int64_t>(trace >> 1)};
    block.rows.append(
        {static_cast<int>(index), End::rules, trace, moves, {key.agents.size(), seat}});
  }
  return block;
}

using Keys = std::vector<std::tuple<std::string, std::uint64_t>>;

Keys read_and_check(const Results& results, std::size_t move_bytes = 40) {
  Keys keys;
  ResultsReader reader(results, results.entries(), Moves::read);
  while (const MatchBlock* block = reader.next()) {
    const MatchBlock expected = block_of(block->key, block->indexes(), move_bytes);
    EXPECT_TRUE(pack(Update{.blocks = {*block}}) == pack(Update{.blocks = {expected}}));
    const std::string described = results.tables().describe(block->key);
    for (std::size_t row = 0; row < block->rows.size(); ++row)
      keys.emplace_back(described, block->first + row);
  }
  return keys;
}

TEST(Store, GivesEachKeyOnceAndInOrderThroughCompactionAndFolds) {
  const Scratch scratch;
  const Store store(scratch / "r.h5", std::nullopt, no_pulse);
  const Tables tables = unsorted_tables();
  const std::vector<SeatingKey> seatings{{0, {0, 1}}, {0, {1, 0}}, {1, {0, 1, 1}}};
  std::set<Keys::value_type> committed;
  Random random(1);
  for (int commit = 1; commit <= 60; ++commit) {
    std::vector<MatchBlock> blocks;
    for (const SeatingKey& key : seatings) {
      const std::uint64_t begin = random.below(3000);
      const IndexRange range{begin, begin + 1 + random.below(commit == 30 ? 20'000 : 100)};
      blocks.push_back(block_of(key, range));
      for (auto index = range.begin; index < range.end; ++index)
        committed.emplace(tables.describe(key), index);
    }
    store.commit(tables, std::move(blocks));
    while (store.compact(no_pulse)) continue;
    EXPECT_LT(segments_of(store.file()).size(), 16);
    if (commit % 20 != 0) continue;
    const Keys expected(committed.begin(), committed.end());
    EXPECT_EQ(read_and_check(store.load(no_pulse)), expected);
    store.rewrite(store.load(no_pulse));
    EXPECT_TRUE(segments_of(store.file()).empty());
    EXPECT_EQ(read_and_check(store.load(no_pulse)), expected);
  }
}

TEST(Store, ReadsVeryLongGamesAFewAtATime) {
  const Scratch scratch;
  const Store store(scratch / "r.h5", std::nullopt, no_pulse);
  constexpr std::size_t move_bytes = 1 << 20;
  store.commit(unsorted_tables(), {block_of({0, {0, 1}}, {0, 30}, move_bytes)});
  const Results results = store.load(no_pulse);
  EXPECT_EQ(read_and_check(results, move_bytes).size(), 30);
  EXPECT_LT(ResultsReader(results, results.entries(), Moves::read).next()->rows.size(), 30);
}

TEST(Store, KeepsTheFirstIncidentsOfEachKindThroughCompactionAndFolds) {
  const Scratch scratch;
  const Store store(scratch / "r.h5", std::nullopt, no_pulse);
  for (std::uint64_t first = 60; first > 0;) {
    MatchBlock block{{0, {0, 1}}, 0, first -= 3, {2}};
    for (std::uint64_t index = first; index < first + 3; ++index) {
      MatchResult match{.seats = std::vector<SeatResult>(2)};
      if (index % 2 == 0) match.incidents.push_back({1, End::timeout, std::to_string(index)});
      if (index == 41) match.incidents.push_back({0, End::crash, "a\xFF\x1B\nb\n"});
      block.rows.append(match);
    }
    store.commit(unsorted_tables(), {block, block_of({1, {0, 1, 1}}, {first, first + 3})});
    while (store.compact(no_pulse)) continue;
  }
  store.rewrite(store.load(no_pulse));

  std::vector<IncidentRow> expected;
  for (std::uint64_t index = 0; index / 2 < most_incidents; index += 2)
    expected.push_back({index, 1, End::timeout, std::to_string(index)});
  expected.push_back({41, 0, End::crash, "a??\nb"});
  const Results results = store.load(no_pulse);
  ResultsReader reader(results, results.entries(), Moves::skip);
  EXPECT_TRUE(reader.next()->rows.incidents.empty());
  EXPECT_EQ(reader.next()->rows.incidents, expected);
}

TEST(Store, ReadsAHurriedSegment) {
  const Scratch scratch;
  const Store store(scratch / "r.h5", std::nullopt, no_pulse);
  store.commit(unsorted_tables(), {block_of({0, {0, 1}}, {0, 70'000})});
  EXPECT_GT(fs::file_size(segments_of(store.file()).front()), 70'000 * 20);
  EXPECT_EQ(read_and_check(store.load(no_pulse)).size(), 70'000);
}

TEST(Store, CopiesTheUnchangedFrontOfAFileAndMovesTheRest) {
  const SeatingKey first{1, {1, 0, 0}};
  const SeatingKey last{0, {0, 1}};
  for (const std::uint64_t front : {chunk_rows - 1, chunk_rows, 2 * chunk_rows + 77}) {
    for (const int threads : {1, 2}) {
      const Scratch scratch;
      const Store store(scratch / "r.h5", std::nullopt, no_pulse);
      store.commit(unsorted_tables(), {block_of(first, {0, front}), block_of(last, {0, 20'000})});
      store.rewrite(store.load(no_pulse));
      store.commit(unsorted_tables(), {block_of(first, {front, front + 5})});
      std::uint64_t without_moves = 0;
      FoldOptions options{threads};
      if (threads > 1) {
        options.visit = [&](const MatchBlock& block) {
          EXPECT_EQ(block.rows.trace, block_of(block.key, block.indexes()).rows.trace);
          if (block.rows.move_ends.empty()) without_moves += block.rows.size();
        };
      }
      store.rewrite(store.load(no_pulse), options);
      EXPECT_EQ(read_and_check(store.load(no_pulse)).size(), front + 20'005);
      EXPECT_EQ(without_moves, threads > 1 && front >= chunk_rows ? front : 0);
    }
  }
}

TEST(Store, TakesSegmentsFromWriterRanksThatSeeItsFolder) {
  const Scratch scratch;
  for (const auto shard : {std::optional<Shard>(), std::optional(Shard{1, 2})}) {
    const fs::path file = scratch / (shard ? "shared.h5" : "sole.h5");
    std::optional<Store> run(std::in_place, file, shard, no_pulse);
    const Store::Address address = run->address();
    EXPECT_THROW(Store({scratch / "elsewhere.h5", address.writer}, 4), Failure);
    Store(address, 4).commit(unsorted_tables(), {block_of({0, {0, 1}}, {8, 9})});
    run->load(no_pulse);
    const Store writer(address, 4);
    for (std::uint64_t index = 0; index < 8; ++index)
      writer.commit(unsorted_tables(), {block_of({0, {0, 1}}, {index, index + 1})});
    EXPECT_FALSE(run->compact(no_pulse));
    EXPECT_TRUE(writer.compact(no_pulse));
    EXPECT_TRUE(run->lost().empty());
    EXPECT_EQ(read_and_check(run->load(no_pulse)).size(), 9);
    // A writer that outlives its rank 0 keeps the next run out.
    run.reset();
    EXPECT_THROW(Store(file, shard, no_pulse), BadInput);
  }
}

TEST(Store, KeepsEverythingWhenAFoldIsStopped) {
  const Scratch scratch;
  const Store store(scratch / "r.h5", std::nullopt, no_pulse);
  store.commit(unsorted_tables(), {block_of({0, {0, 1}}, {0, 30})});
  const Results before = store.load(no_pulse);
  EXPECT_THROW(store.rewrite(before, {.visit = [](const MatchBlock&) { throw Stopped(); }}),
               Stopped);
  EXPECT_EQ(store.load(no_pulse).matches(), 30);
  // A reader that opened the segment goes on after a merge has removed it.
  store.rewrite(store.load(no_pulse));
  EXPECT_EQ(read_and_check(before).size(), 30);
}

/// While these are open, a reader keeps no descriptor, and so loses a removed file as on NFS.
std::vector<Descriptor> many_descriptors() {
  allow_many_open_files();
  std::vector<Descriptor> taken;
  while (taken.size() < 1000) taken.emplace_back("/dev/null", O_RDONLY);
  return taken;
}

void commit_eight(const Store& store, std::uint64_t first) {
  for (std::uint64_t index = first; index < first + 8; ++index)
    store.commit(unsorted_tables(), {block_of({0, {0, 1}}, {index, index + 1})});
}

TEST(Results, MissNothingWheneverTheSegmentsAreJoined) {
  const auto taken = many_descriptors();
  // There is a pulse as each segment is checked, and another as it is added.
  for (const int moment : {1, 5, 9, 12, 16}) {
    const Scratch scratch;
    const Store store(scratch / "r.h5", std::nullopt, no_pulse);
    commit_eight(store, 0);
    int pulses = 0;
    Results results;
    results.add_with_segments(store.file(), [&] {
      if (++pulses == moment) store.compact(no_pulse);
    });
    EXPECT_EQ(segments_of(store.file()).size(), 1);
    EXPECT_TRUE(results.damaged().empty());
    EXPECT_EQ(read_and_check(results).size(), 8) << moment;
  }
}

TEST(ResultsReader, FollowsMatchesFromFileToFile) {
  const auto taken = many_descriptors();
  const Scratch scratch;
  const Store store(scratch / "r.h5", std::nullopt, no_pulse);
  commit_eight(store, 0);
  store.commit(unsorted_tables(), {block_of({0, {1, 0}}, {0, 3})});
  store.commit(unsorted_tables(), {block_of({1, {0, 1, 1}}, {0, 3})});
  const Results results = store.load(no_pulse);
  ResultsReader reader(results, results.entries(), Moves::read);
  std::size_t matches = 0;
  for (int step = 0; const MatchBlock* block = reader.next(); ++step) {
    EXPECT_TRUE(pack(Update{.blocks = {*block}}) ==
                pack(Update{.blocks = {block_of(block->key, block->indexes())}}));
    matches += block->rows.size();
    if (step == 0) store.compact(no_pulse);
    if (step == 1) store.rewrite(store.load(no_pulse));
  }
  EXPECT_EQ(matches, 14);
  fs::remove(store.file());
  EXPECT_THROW(read_and_check(results), Vanished);
}

TEST(Store, RemovesOnlyTheSegmentsThatItHasMerged) {
  const Scratch scratch;
  const Store store(scratch / "r.h5", std::nullopt, no_pulse);
  store.commit(unsorted_tables(), {block_of({0, {0, 1}}, {0, 3})});
  const Results early = store.load(no_pulse);
  store.commit(unsorted_tables(), {block_of({0, {0, 1}}, {3, 5})});
  store.rewrite(early);
  EXPECT_EQ(store.load(no_pulse).matches(), 5);
  EXPECT_TRUE(store.lost().empty());
}

TEST(Store, LeavesTheFileAloneOnceItsLockIsTakenOver) {
  const Scratch scratch;
  const Store store(scratch / "r.h5", std::nullopt, no_pulse);
  store.commit(unsorted_tables(), {block_of({0, {0, 1}}, {0, 3})});
  const auto take_over = [&](const MatchBlock&) {
    write_text(parts_folder(store.file()) / "run.lock", "far 1 0\n");
  };
  EXPECT_THROW(store.rewrite(store.load(no_pulse), {.visit = take_over}), Failure);
  EXPECT_FALSE(fs::exists(store.file()));
  EXPECT_EQ(store.load(no_pulse).matches(), 3);
}

TEST(Compaction, KeepsThreeDaysOfSegmentsFew) {
  constexpr int commits = 3 * 24 * 3600 / 3;
  constexpr std::uintmax_t empty_bytes = 60'000;
  // One match in a commit, a thousand a second, and ten thousand a second.
  for (const auto& [bytes, most_files] : {std::pair{40, 20}, {120'000, 540}, {1'200'000, 540}}) {
    std::vector<std::uintmax_t> sizes;
    std::size_t peak = 0;
    for (int commit = 0; commit < commits; ++commit) {
      sizes.push_back(empty_bytes + bytes);
      peak = std::max(peak, sizes.size());
      while (true) {
        const auto joined = segments_to_join(sizes);
        if (joined.empty()) break;
        for (const std::size_t i : std::span(joined).subspan(1))
          sizes[joined[0]] += std::exchange(sizes[i], 0) - empty_bytes;
        std::erase(sizes, 0);
      }
    }
    EXPECT_LE(peak, most_files) << bytes;
  }
}

TEST(Protocol, RefusesAMessageThatIsCutShort) {
  const std::string bytes = pack(Update{.blocks = {block_of({0, {0, 1}}, {5, 8})},
                                        .finished = {{2, {{1, 3, {5, 8}, 0.5}}}},
                                        .playing = "x"});
  EXPECT_EQ(pack(unpack(bytes)), bytes);
  for (std::size_t size = 0; size < bytes.size(); ++size)
    EXPECT_THROW(unpack(bytes.substr(0, size)), Failure);
}

}  // namespace
}  // namespace plyscale
