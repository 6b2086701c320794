#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "analysis/adaptive/contest.hpp"
#include "runner/cluster/batch.hpp"
#include "runner/cluster/stopping_rule.hpp"
#include "runner/store/entries.hpp"
#include "runner/store/opening_hasher.hpp"
#include "runner/store/results.hpp"
#include "runner/store/shard.hpp"

namespace plyscale {

/// What a plan still needs: its shard of the matches, less those that are stored. A pairing with a
/// stopping rule needs no more than up to its next checkpoint, and an adaptive experiment no more
/// than its open rounds.
class Backlog {
 public:
  /// `stored` has taken in `tables`, whose rows went to `numbers`. The plan has its stand-ins.
  Backlog(const Tables& tables, const Results& stored, const Renumbering& numbers, Shard shard,
          const Pulse& pulse);

  /// Those of the plan, and then those that adaptive experiments have added so far.
  std::span<const PlanRow> pairings() const { return rows_; }

  /// The matches that have become due since the last call.
  std::vector<Piece> take_due();

  /// Lets stopping rules and adaptive experiments see newly played matches, which may make more
  /// due.
  void add(const MatchBlock& block);

  /// Whether `add` must see the matches of that pairing.
  bool follows(std::size_t pairing) const { return pairings_[pairing].rule || !adaptive_.empty(); }

  /// Whether a rule may yet decide how many matches become due.
  bool holds_back() const;

  /// The most matches that adaptive experiments have yet to plan.
  std::uint64_t unplanned() const;

  /// By row of the plan, the matches that are due and not taken, and those that may become due.
  /// Those of an adaptive experiment are spread over all its stand-ins.
  std::map<int, std::uint64_t> most_missing() const;

 private:
  struct Pairing {
    std::vector<IndexSet> covered;  ///< By seating: what is stored, or is due already.
    std::uint64_t due_below = 0;
    std::optional<StoppingRule> rule;
  };

  /// The openings of a setting that has a stopping rule.
  struct Openings {
    explicit Openings(const GameRow& game);

    OpeningHasher hasher;
    analysis::OpeningMap map;
  };

  struct Adaptive {
    AdaptiveExperiment experiment;
    analysis::Contest contest{experiment.field};
    std::vector<Piece> due;
  };

  using KeysByStoredKey = std::map<SeatingKey, SeatingKey>;

  void add_adaptive(const Results& stored, const Renumbering& numbers, Shard shard,
                    KeysByStoredKey& followed);
  void catch_up(const Results& stored, const KeysByStoredKey& followed, const Pulse& pulse);
  int number_of(const PlanRow& row);
  void add_missing(int number, IndexRange range, std::vector<Piece>& pieces) const;
  void make_due(int number, IndexRange range, std::vector<Piece>& pieces);
  std::vector<Piece> held_back() const;
  void release(int number);
  void plan_rounds();

  const Tables& tables_;
  std::vector<PlanRow> rows_;
  std::vector<Pairing> pairings_;                       ///< For each of those.
  std::map<std::array<std::int32_t, 3>, int> numbers_;  ///< By identity, if anything is adaptive.
  std::map<SeatingKey, int> ruled_;
  std::map<int, Openings> openings_;  ///< By setting.
  std::vector<Adaptive> adaptive_;
  std::vector<Piece> due_;
};

}  // namespace plyscale
