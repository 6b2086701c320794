#include "runner/cluster/backlog.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "runner/store/results_reader.hpp"
#include "runner/store/stored_spec.hpp"

namespace plyscale {
namespace {

/// The same whichever way round a job names the two agents.
std::uint64_t hash_of(const Tables& tables, const std::vector<SeatingKey>& seatings) {
  std::uint64_t hash = 0;
  for (const SeatingKey& key : seatings) hash += hash_text(tables.describe(key));
  return scramble(hash);
}

}  // namespace

Backlog::Openings::Openings(const GameRow& game)
    : hasher(game), map(std::ranges::count(game.book, '\n'), game.book) {}

Backlog::Backlog(const Tables& tables, const Results& stored, const Renumbering& numbers,
                 Shard shard, const Pulse& pulse)
    : tables_(tables), rows_(tables.plan), pairings_(tables.plan.size()) {
  KeysByStoredKey followed;
  for (int number = 0; number < std::ssize(pairings_); ++number) {
    pulse();
    const PlanRow& row = rows_[number];
    if (!tables.entries.empty()) numbers_[row.identity()] = number;
    const std::vector<SeatingKey> keys = tables.seatings(row);
    const std::uint64_t hash = shard.count > 1 ? hash_of(tables, keys) : 0;
    Pairing& pairing = pairings_[number];
    for (const SeatingKey& key : keys)
      pairing.covered.push_back(stored.seating(numbers(key)).indexes);
    if (row.stop.empty()) {
      for (const IndexRange range : shard.share(hash, row.target / keys.size()))
        make_due(number, range, due_);
    } else if (shard.owns(hash)) {
      pairing.rule.emplace(pairing_of(row));
      openings_.try_emplace(row.game, tables.games[row.game]);
      for (const SeatingKey& key : keys) {
        ruled_[key] = number;
        followed[numbers(key)] = key;
      }
      release(number);
    }
  }
  add_adaptive(stored, numbers, shard, followed);
  catch_up(stored, followed, pulse);
  plan_rounds();
}

/// A round needs all results before it, so an experiment belongs to one shard. They take turns.
void Backlog::add_adaptive(const Results& stored, const Renumbering& numbers, Shard shard,
                           KeysByStoredKey& followed) {
  for (std::uint64_t turn = 0; auto& experiment : adaptive_experiments(tables_, tables_.entries)) {
    if (shard.owns(turn++)) adaptive_.push_back({std::move(experiment)});
  }
  if (adaptive_.empty()) return;
  const auto inverse = [](const std::vector<std::int32_t>& places, std::size_t size) {
    std::vector<std::int32_t> rows(size, -1);
    for (std::int32_t row = 0; const std::int32_t place : places) rows[place] = row++;
    return rows;
  };
  const Renumbering back{inverse(numbers.games, stored.tables().games.size()),
                         inverse(numbers.agents, stored.tables().agents.size())};
  for (const Results::Entry* entry : stored.entries(TaskKind::match)) {
    const SeatingKey key = back(entry->first);
    const auto covers = [&](const Adaptive& one) {
      return one.contest.covers(key.game, key.agents);
    };
    if (std::ranges::none_of(adaptive_, covers)) continue;
    followed[entry->first] = key;
    const int number = number_of({key.game, {key.agents[0], key.agents[1]}});
    if (number >= std::ssize(tables_.plan))
      pairings_[number].covered[rows_[number].agents[0] == key.agents[0] ? 0 : 1] =
          entry->second.indexes;
  }
}

void Backlog::catch_up(const Results& stored, const KeysByStoredKey& followed, const Pulse& pulse) {
  auto entries = stored.entries();
  std::erase_if(entries, [&](const auto* entry) { return !followed.contains(entry->first); });
  ResultsReader reader(stored, std::move(entries), [&](const SeatingKey& key, IndexRange indexes) {
    const SeatingKey& own = followed.at(key);
    return ruled_.contains(own) && openings_.at(own.game).hasher.lacks(indexes);
  });
  while (const MatchBlock* found = reader.next()) {
    pulse();
    MatchBlock block = *found;
    block.key = followed.at(found->key);
    add(block);
  }
}

std::vector<Piece> Backlog::take_due() {
  plan_rounds();
  for (Adaptive& one : adaptive_)
    std::ranges::copy(std::exchange(one.due, {}), std::back_inserter(due_));
  return std::exchange(due_, {});
}

void Backlog::add(const MatchBlock& block) {
  for (Adaptive& one : adaptive_)
    one.contest.add(block.key.game, block.key.agents, block.first, block.rows.score);
  const auto found = ruled_.find(block.key);
  if (found == ruled_.end()) return;
  Openings& openings = openings_.at(block.key.game);
  openings.map.add(block.first, openings.hasher.take(block));
  pairings_[found->second].rule->add(block, openings.map);
  release(found->second);
}

bool Backlog::holds_back() const {
  return !held_back().empty() || std::ranges::any_of(adaptive_, [](const Adaptive& one) {
    return one.experiment.field.precision > 0 && one.contest.unplanned() > 0;
  });
}

std::uint64_t Backlog::unplanned() const {
  std::uint64_t matches = 0;
  for (const Adaptive& one : adaptive_) matches += one.contest.unplanned();
  return matches;
}

std::map<int, std::uint64_t> Backlog::most_missing() const {
  std::map<int, std::uint64_t> missing;
  for (const auto& pieces : {due_, held_back()}) {
    for (const Piece& piece : pieces) missing[piece.pairing] += piece.matches();
  }
  for (const auto& [experiment, contest, due] : adaptive_) {
    std::uint64_t left = contest.unplanned();
    for (const Piece& piece : due) left += piece.matches();
    if (left == 0) continue;
    const std::vector<PlanRow> stand_ins = experiment.stand_ins();
    for (std::size_t nth = 0; nth < stand_ins.size(); ++nth)
      missing[numbers_.at(stand_ins[nth].identity())] += (left + nth) / stand_ins.size();
  }
  return missing;
}

/// Adds the pairing if it is new.
int Backlog::number_of(const PlanRow& row) {
  const auto [entry, is_new] = numbers_.try_emplace(row.identity(), rows_.size());
  if (is_new) {
    rows_.push_back(row);
    pairings_.push_back({std::vector<IndexSet>(2)});
  }
  return entry->second;
}

void Backlog::plan_rounds() {
  for (auto& [experiment, contest, due] : adaptive_) {
    for (const auto& [setting, agents, count, first] : contest.take_due()) {
      const int number = number_of({setting, agents});
      if (experiment.is_recorded) rows_[number].record = 1;
      make_due(number, {first, first + count}, due);
    }
  }
}

std::vector<Piece> Backlog::held_back() const {
  std::vector<Piece> pieces;
  for (int number = 0; number < std::ssize(pairings_); ++number) {
    const Pairing& pairing = pairings_[number];
    if (pairing.rule && !pairing.rule->has_stopped()) {
      add_missing(number, {pairing.due_below, rows_[number].target / 2}, pieces);
    }
  }
  return pieces;
}

/// Cuts `range` wherever the set of seatings that lack an index changes.
void Backlog::add_missing(int number, IndexRange range, std::vector<Piece>& pieces) const {
  std::map<std::uint64_t, std::uint64_t> flips;
  std::uint64_t seating = 1;
  for (const IndexSet& covered : pairings_[number].covered) {
    for (const IndexRange gap : covered.gaps(range)) {
      flips[gap.begin] ^= seating;
      flips[gap.end] ^= seating;
    }
    seating <<= 1;
  }
  const PlanRow& row = rows_[number];
  Piece piece{.pairing = number, .game = row.game, .agents = row.agents, .record = row.record};
  for (const auto& [index, flipped] : flips) {
    piece.indexes = {piece.indexes.end, index};
    if (piece.seatings != 0) pieces.push_back(piece);
    piece.seatings ^= flipped;
  }
}

void Backlog::make_due(int number, IndexRange range, std::vector<Piece>& pieces) {
  add_missing(number, range, pieces);
  // Only an adaptive experiment could ask for them again.
  if (tables_.entries.empty() || range.size() == 0) return;
  for (IndexSet& covered : pairings_[number].covered) covered.insert(range);
}

void Backlog::release(int number) {
  Pairing& pairing = pairings_[number];
  const std::uint64_t limit = std::max(pairing.rule->limit(), rows_[number].least / 2);
  make_due(number, {std::exchange(pairing.due_below, limit), limit}, due_);
}

}  // namespace plyscale
