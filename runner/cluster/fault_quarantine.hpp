#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "runner/store/rows.hpp"

namespace plyscale {

/// A stop that follows a fault within this time may have caused it: Slurm signals programs too.
inline constexpr double seconds_to_hold_a_fault = 1;

bool has_fault(std::span<const std::int32_t> faults);

/// Keeps matches with faults out of the store until it is clear that they belong there.
///
/// Each is held briefly. A forfeit is held on until its agent has finished a match of that game in
/// this run, so a program that is simply broken ends the run, and leaves nothing to undo.
class FaultQuarantine {
 public:
  /// An agent is broken after `limit` forfeits and no finished match; with 0, never. While play
  /// goes on it gets more for each of the `cores`, since forfeits come back before whole matches.
  /// `tables` must outlive it.
  FaultQuarantine(const Tables& tables, std::uint64_t limit, int cores);

  /// Tells of matches that earlier runs have stored.
  void recall(const SeatingKey& key, const IndexSet& stored);

  /// Tells that the agents have finished a match.
  void note_finished(const SeatingKey& key);

  /// Returns those that need not be held. `now` is in seconds.
  std::vector<MatchBlock> admit(std::vector<MatchBlock> blocks, double now);

  /// Returns those that have been held for long enough. `is_idle` says that no more will come.
  std::vector<MatchBlock> release(double now, bool is_idle);

  /// For a run that stops: returns the held matches that have no fault, and drops the rest.
  std::vector<MatchBlock> salvage();

  bool is_empty() const { return recent_.empty() && doubted_.empty(); }

  /// A line on the first fault that no stop has explained; empty until then.
  const std::string& first_fault() const { return first_fault_; }

  /// Why the run must end, once an agent has proved broken.
  const std::string& verdict() const { return verdict_; }

 private:
  using Entrant = std::pair<std::string, std::int32_t>;  ///< A game's spec, and an agent.

  struct Record {
    bool is_new = true;  ///< No earlier run has stored a match of it.
    bool has_finished = false;
    std::uint64_t forfeits = 0;
    std::string first_remark;
  };

  struct Held {
    MatchBlock block;
    double since = 0;
  };

  Record& record_of(const SeatingKey& key, int seat);
  void count_forfeits(const MatchBlock& block);
  bool is_in_doubt(const MatchBlock& block);
  bool is_played_again(const SeatingKey& key, std::uint64_t index) const;
  void judge(bool is_last_word);

  const Tables& tables_;
  std::uint64_t limit_;
  int cores_;
  std::map<Entrant, Record> records_;
  std::map<SeatingKey, IndexSet> stored_;
  std::deque<Held> recent_;
  std::vector<MatchBlock> doubted_;  ///< These hold nothing but forfeits.
  bool has_news_ = false;            ///< For `doubted_`.
  std::string first_fault_;
  std::string verdict_;
};

}  // namespace plyscale
