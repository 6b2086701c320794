#include "runner/cluster/agenda.hpp"

#include <algorithm>
#include <utility>

#include "runner/job/stop_rule.hpp"
#include "runner/store/results_reader.hpp"

namespace plyscale {
namespace {

/// The same whichever way round a job names the two agents.
std::uint64_t hash_of(const Tables& tables, const std::vector<SeatingKey>& seatings) {
  std::uint64_t hash = 0;
  for (const SeatingKey& key : seatings) hash += hash_text(tables.describe(key));
  return scramble(hash);
}

}  // namespace

Agenda::Agenda(const Tables& tables, const Results& stored, const Renumbering& numbers, Shard shard,
               const Pulse& pulse)
    : tables_(tables), pairings_(tables.plan.size()) {
  std::map<SeatingKey, SeatingKey> refereed_by_stored_key;
  for (int number = 0; number < std::ssize(pairings_); ++number) {
    pulse();
    const PlanRow& row = tables.plan[number];
    const std::vector<SeatingKey> keys = tables.seatings(row);
    const std::uint64_t hash = shard.count > 1 ? hash_of(tables, keys) : 0;
    Pairing& pairing = pairings_[number];
    for (const SeatingKey& key : keys)
      pairing.stored.push_back(stored.holding(numbers(key)).indexes);
    if (row.stop.empty()) {
      for (const IndexRange range : shard.share(hash, row.target / keys.size())) {
        add_missing(number, range, due_);
      }
    } else if (shard.owns(hash)) {
      pairing.referee.emplace(pairing_of(row));
      for (const SeatingKey& key : keys) {
        refereed_[key] = number;
        refereed_by_stored_key[numbers(key)] = key;
      }
      release(number);
    }
  }

  auto entries = stored.entries();
  std::erase_if(entries,
                [&](const auto* entry) { return !refereed_by_stored_key.contains(entry->first); });
  ResultsReader reader(stored, std::move(entries), Moves::skip);
  while (const Stretch* found = reader.next()) {
    pulse();
    Stretch stretch = *found;
    stretch.key = refereed_by_stored_key.at(found->key);
    add(stretch);
  }
}

std::vector<Piece> Agenda::take_due() { return std::exchange(due_, {}); }

void Agenda::add(const Stretch& stretch) {
  const auto found = refereed_.find(stretch.key);
  if (found == refereed_.end()) return;
  pairings_[found->second].referee->add(stretch);
  release(found->second);
}

bool Agenda::holds_back() const { return !held_back().empty(); }

std::map<int, std::uint64_t> Agenda::most_missing() const {
  std::map<int, std::uint64_t> missing;
  for (const auto& pieces : {due_, held_back()}) {
    for (const Piece& piece : pieces) missing[piece.pairing] += piece.matches();
  }
  return missing;
}

std::vector<Piece> Agenda::held_back() const {
  std::vector<Piece> pieces;
  for (int number = 0; number < std::ssize(pairings_); ++number) {
    const Pairing& pairing = pairings_[number];
    if (pairing.referee && !pairing.referee->has_stopped()) {
      add_missing(number, {pairing.due_below, tables_.plan[number].target / 2}, pieces);
    }
  }
  return pieces;
}

/// Cuts `range` wherever the set of seatings that lack an index changes.
void Agenda::add_missing(int number, IndexRange range, std::vector<Piece>& pieces) const {
  std::map<std::uint64_t, std::uint64_t> flips;
  std::uint64_t seating = 1;
  for (const IndexSet& stored : pairings_[number].stored) {
    for (const IndexRange gap : stored.gaps(range)) {
      flips[gap.begin] ^= seating;
      flips[gap.end] ^= seating;
    }
    seating <<= 1;
  }
  Piece piece{number};
  for (const auto& [index, flipped] : flips) {
    piece.indexes = {piece.indexes.end, index};
    if (piece.seatings != 0) pieces.push_back(piece);
    piece.seatings ^= flipped;
  }
}

void Agenda::release(int number) {
  Pairing& pairing = pairings_[number];
  const std::uint64_t limit = std::max(pairing.referee->limit(), tables_.plan[number].least / 2);
  add_missing(number, {std::exchange(pairing.due_below, limit), limit}, due_);
}

}  // namespace plyscale
