#include "runner/cluster/fault_quarantine.hpp"

#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "runner/system/wording.hpp"

namespace plyscale {
namespace {

std::vector<std::uint64_t> forfeits_of(const MatchBlock& block, int seat) {
  const Rows& rows = block.rows;
  std::vector<std::uint64_t> indexes;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (endings::is_fault(rows.end[row]) && rows.score[row * rows.seats + seat] == 0)
      indexes.push_back(block.first + row);
  }
  return indexes;
}

}  // namespace

bool has_fault(std::span<const std::int32_t> faults) {
  return std::ranges::any_of(faults, [](std::int32_t count) { return count > 0; });
}

FaultQuarantine::FaultQuarantine(const Tables& tables, std::uint64_t limit, int cores)
    : tables_(tables), limit_(limit), cores_(cores) {}

void FaultQuarantine::recall(const SeatingKey& key, const IndexSet& stored) {
  stored_[key] = stored;
  for (int seat = 0; seat < std::ssize(key.agents); ++seat) record_of(key, seat).is_new = false;
}

void FaultQuarantine::note_finished(const SeatingKey& key) {
  for (int seat = 0; seat < std::ssize(key.agents); ++seat) {
    if (!std::exchange(record_of(key, seat).has_finished, true)) has_news_ = true;
  }
}

std::vector<MatchBlock> FaultQuarantine::admit(std::vector<MatchBlock> blocks, double now) {
  std::vector<MatchBlock> passed;
  for (MatchBlock& block : blocks) {
    const Rows& rows = block.rows;
    if (!std::ranges::all_of(rows.end, endings::is_fault)) note_finished(block.key);
    if (has_fault(rows.faults)) {
      recent_.push_back({std::move(block), now});
    } else {
      passed.push_back(std::move(block));
    }
  }
  return passed;
}

std::vector<MatchBlock> FaultQuarantine::release(double now, bool is_idle) {
  for (; !recent_.empty() && now - recent_.front().since >= seconds_to_hold_a_fault;
       recent_.pop_front()) {
    count_forfeits(doubted_.emplace_back(std::move(recent_.front().block)));
    has_news_ = true;
  }
  const bool is_last_word = is_idle && recent_.empty();
  if (doubted_.empty() || !(std::exchange(has_news_, false) || is_last_word)) return {};

  if (limit_ > 0) judge(is_last_word);
  const bool all_may_go = limit_ == 0 || (is_last_word && verdict_.empty());
  std::vector<MatchBlock> released;
  for (MatchBlock& block : std::exchange(doubted_, {})) {
    (all_may_go || !is_in_doubt(block) ? released : doubted_).push_back(std::move(block));
  }
  return released;
}

std::vector<MatchBlock> FaultQuarantine::salvage() {
  doubted_.clear();
  std::vector<MatchBlock> clean;
  for (const auto& [block, since] : std::exchange(recent_, {})) {
    const Rows& rows = block.rows;
    for (std::size_t row = 0; row < rows.size(); ++row) {
      if (has_fault(std::span(rows.faults).subspan(row * rows.seats, rows.seats))) continue;
      const std::uint64_t index = block.first + row;
      if (clean.empty() || clean.back().key != block.key || clean.back().indexes().end != index) {
        clean.push_back({block.key, block.run, index, {rows.seats}});
      }
      clean.back().rows.append(rows, row, 1);
    }
  }
  return clean;
}

FaultQuarantine::Record& FaultQuarantine::record_of(const SeatingKey& key, int seat) {
  return records_[{tables_.games[key.game].spec, key.agents[seat]}];
}

void FaultQuarantine::count_forfeits(const MatchBlock& block) {
  for (int seat = 0; seat < block.rows.seats; ++seat) {
    for (const std::uint64_t index : forfeits_of(block, seat)) {
      if (!is_played_again(block.key, index)) ++record_of(block.key, seat).forfeits;
    }
  }
  for (const IncidentRow& incident : block.rows.incidents) {
    std::string& remark = record_of(block.key, incident.seat).first_remark;
    if (remark.empty()) remark = incident.remark;
    if (!first_fault_.empty()) continue;
    first_fault_ = fmt::format("the first fault is by {}: {}",
                               printable(tables_.agents[block.key.agents[incident.seat]].label),
                               remark.substr(0, remark.find('\n')));
  }
}

bool FaultQuarantine::is_in_doubt(const MatchBlock& block) {
  for (int seat = 0; seat < block.rows.seats; ++seat) {
    if (!record_of(block.key, seat).has_finished && !forfeits_of(block, seat).empty()) return true;
  }
  return false;
}

/// A stop drops the latest forfeits, which leaves short gaps among the stored indexes. That these
/// are all forfeited again is no sign of a broken program.
bool FaultQuarantine::is_played_again(const SeatingKey& key, std::uint64_t index) const {
  constexpr std::uint64_t longest_gap = 16;
  const auto stored = stored_.find(key);
  if (stored == stored_.end()) return false;
  const auto gaps =
      stored->second.gaps({index - std::min(index, longest_gap), index + longest_gap + 1});
  return std::ranges::any_of(gaps, [&](const IndexRange& gap) {
    return gap.begin <= index && index < gap.end && gap.size() <= longest_gap;
  });
}

void FaultQuarantine::judge(bool is_last_word) {
  constexpr std::uint64_t grace_per_core = 2;
  for (const auto& [entrant, record] : records_) {
    const std::uint64_t last_limit = record.is_new ? 1 : limit_;
    const std::uint64_t limit = is_last_word ? last_limit : limit_ + grace_per_core * cores_;
    if (record.has_finished || record.forfeits < limit) continue;
    verdict_ = fmt::format(
        "{} forfeited {} of {} and finished none, so the run stops. Mend it and run again; "
        "or set forfeit_limit = 0 in the job, to store such forfeits. In one of them, {}",
        tables_.agents[entrant.second].spec, show_matches(record.forfeits), entrant.first,
        record.first_remark);
    return;
  }
}

}  // namespace plyscale
